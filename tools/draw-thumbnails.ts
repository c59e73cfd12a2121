// `npm run gallery [-- NAME…]` draws the thumbnails of the named scenes, or of all, into examples/thumbnails/.
import { readFileSync, writeFileSync } from "node:fs";
import { type Canvas, createCanvas } from "@napi-rs/canvas";
import { gallery } from "#generated/gallery";
import { canvasHost } from "../src/cli/canvas.ts";
import { openFile } from "../src/formats/index.ts";
import { magnificationOf, openingView, steeredView } from "../src/render/framing.ts";
import { paintFrame } from "../src/render/painter.ts";
import { TextureCache } from "../src/render/textures.ts";
import { stepSeconds } from "../src/scene/settings.ts";
import { createSimulation } from "../src/script/simulation.ts";

/** Pixels. A scene is drawn as a small window shows it, and then shrunk. */
const [WIDTH, HEIGHT, SHRINK] = [1120, 700, 0.4];
const QUALITY = 88;

const names = process.argv.slice(2);
for (const { name, seconds } of gallery) {
  if (names.length > 0 && !names.includes(name)) continue;
  const { scene } = openFile(readFileSync(`examples/${name}.jostle`));
  const simulation = await createSimulation(scene);
  const view = openingView(scene.camera, simulation.world.frame(), WIDTH, HEIGHT);
  simulation.step(Math.round(seconds / stepSeconds(scene.world)));
  const textures = new TextureCache(canvasHost);
  await textures.load(scene.textures);
  const context = canvasHost.createContext(WIDTH, HEIGHT);
  const frame = simulation.world.frame();
  const shown = steeredView(view, magnificationOf(view, scene.camera), frame, simulation.camera);
  paintFrame(context, frame, shown, textures);
  simulation.dispose();

  const thumbnail = createCanvas(WIDTH * SHRINK, HEIGHT * SHRINK);
  const shrinker = thumbnail.getContext("2d");
  shrinker.imageSmoothingQuality = "high";
  shrinker.drawImage(context.canvas as unknown as Canvas, 0, 0, thumbnail.width, thumbnail.height);
  writeFileSync(`examples/thumbnails/${name}.webp`, thumbnail.encodeSync("webp", QUALITY));
}
