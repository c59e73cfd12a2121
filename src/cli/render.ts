import { type Command, InvalidArgumentError } from "commander";
import { paintFrame } from "../render/painter.ts";
import { TextureCache } from "../render/textures.ts";
import { fitView } from "../render/view.ts";
import { createSimulation } from "../script/simulation.ts";
import { printingTo, printWarnings, writeWhole } from "./files.ts";
import {
  type Duration,
  pathEndingIn,
  secondsOption,
  stepsIn,
  stepsOption,
  threadsOption,
} from "./options.ts";
import { openScene, withSceneOptions } from "./scene-source.ts";

type Size = readonly [width: number, height: number];

const DEFAULT_SIZE: Size = [1280, 720];
/** Pixels. */
const LONGEST_SIDE = 16_384;
const PICTURE_ENDINGS = [".png", ".jpg", ".jpeg", ".bmp"];

interface RenderOptions extends Duration {
  readonly output: string;
  readonly size?: Size;
  readonly camera?: boolean;
  readonly threads?: number;
}

function size(text: string): Size {
  const [width, height] = (/^(\d+)x(\d+)$/i.exec(text) ?? []).slice(1).map(Number);
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= LONGEST_SIDE) return [width, height];
  throw new InvalidArgumentError(`Expected a size such as 1280x720, with sides up to ${LONGEST_SIDE}.`);
}

export function addRender(program: Command): void {
  withSceneOptions(program.command("render"))
    .description("draw a picture of a scene")
    .argument("<file>")
    .requiredOption(
      "-o, --output <out>",
      `a name that ends in ${PICTURE_ENDINGS.join(", ")}`,
      pathEndingIn(PICTURE_ENDINGS),
    )
    .addOption(stepsOption())
    .addOption(secondsOption())
    .addOption(threadsOption())
    .option("--size <WxH>", `in pixels (default: ${DEFAULT_SIZE.join("x")})`, size)
    .option("--camera", "use the scene's saved camera instead of fitting the scene")
    .action(render);
}

async function render(path: string, options: RenderOptions): Promise<void> {
  const { scene, warnings } = openScene(path, options);
  // Loaded only here, so that the other commands start quickly and work without the native canvas.
  const { canvasHost, encodePicture } = await import("./canvas.ts");
  const simulation = await createSimulation(scene, {
    threads: options.threads,
    onLog: printingTo(console.error),
  });
  const { world } = simulation;
  try {
    const textures = new TextureCache(canvasHost);
    const unreadable = (await textures.load(scene.textures)).map(
      (name) => `texture "${name}" cannot be read`,
    );
    const [width, height] = options.size ?? DEFAULT_SIZE;
    // The view is that of the start, so that pictures taken after different numbers of steps can be compared.
    // Only a script or a tracked group moves it.
    const view =
      options.camera && scene.camera
        ? { ...scene.camera, width, height }
        : fitView(world.frame(), width, height);
    simulation.step(stepsIn(options, world.settings));
    printWarnings(path, [...warnings, ...world.warnings, ...unreadable]);
    const context = canvasHost.createContext(width, height);
    const frame = world.frame();
    paintFrame(
      context,
      frame,
      { ...view, center: frame.rigid.focus ?? view.center, ...simulation.camera },
      textures,
    );
    writeWhole(options.output, encodePicture(context, options.output));
  } finally {
    simulation.dispose();
  }
}
