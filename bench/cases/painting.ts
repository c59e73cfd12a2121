import { readFileSync } from "node:fs";
import { gallery } from "#generated/gallery";
import { canvasHost } from "../../src/cli/canvas.ts";
import { openFile } from "../../src/formats/index.ts";
import { paintFrame } from "../../src/render/painter.ts";
import { TextureCache } from "../../src/render/textures.ts";
import { fitView } from "../../src/render/view.ts";
import { stepSeconds } from "../../src/scene/settings.ts";
import { createSimulation } from "../../src/script/simulation.ts";
import type { BenchCase, Contender, Duel } from "../harness.ts";

const SCENES = ["sand-garden", "burning-bridge", "dynamite", "cannon", "prism"];
/** Pixels. */
const WIDTH = 1280;
const HEIGHT = 720;

/** A scene at the moment of its thumbnail. Each side paints a new frame of it, in software. */
const duelOf = (name: string): Duel => ({
  name: `painting-${name}`,
  peer: "the plain look",
  warmUp: 6,
  turnLength: 3,
  turns: 8,
  async prepare() {
    const { scene } = openFile(readFileSync(`examples/${name}.jostle`));
    const simulation = await createSimulation(scene);
    const view = fitView(simulation.world.frame(), WIDTH, HEIGHT);
    simulation.step(
      Math.round((gallery.find((each) => each.name === name)?.seconds ?? 0) / stepSeconds(scene.world)),
    );
    const textures = new TextureCache(canvasHost);
    await textures.load(scene.textures);
    const sideOf = (isPlain: boolean): Contender => ({
      run() {
        const context = canvasHost.createContext(WIDTH, HEIGHT);
        paintFrame(context, simulation.world.frame(), view, textures, 1, isPlain);
        // The canvas puts off its work until a pixel is asked for.
        context.getImageData(0, 0, 1, 1);
      },
    });
    return { ours: { ...sideOf(false), dispose: () => simulation.dispose() }, peer: sideOf(true) };
  },
});

export const cases: BenchCase[] = [{ name: "painting", worstOf: SCENES.map(duelOf) }];
