import { ORIGIN, type Vector } from "../base/vector.ts";
import { boolean, color, integer, number, text, texts, type ValuesOf, vector } from "./property.ts";
import { scriptSettings } from "./script-settings.ts";
import { vertexSettings } from "./vertex-settings.ts";

export const worldProperties = {
  frameRate: number(60, { unit: "1/s", range: [1, 10_000], help: "Frames in a second of world time." }),
  substeps: integer(1, { range: [0, 1000], help: "Extra steps in each frame." }),
  gravity: vector([0, -9.81], { unit: "m/s²", help: "The acceleration of everything that falls freely." }),
  groundPlane: boolean(true, { help: "Whether there is solid ground below y = 0." }),
  air: boolean(false, { help: "Whether air slows and lifts things." }),
  seed: integer(1, {
    range: [0, 0xffff_ffff],
    help: "Decides every chance event. The same seed gives the same run.",
  }),
  ...vertexSettings,
  ...scriptSettings,
  skyColor: color([0.85, 0.92, 0.98, 1], { help: "The colour behind everything." }),
  title: text("", { help: "What the scene is called." }),
  author: text("", { help: "Who made it." }),
  description: text("", { help: "What it shows, and how to use it." }),
  imported: texts({ help: "Settings of the original file that have no effect here, kept as written." }),
};

export type Settings = ValuesOf<typeof worldProperties>;

export const cameraProperties = {
  center: vector(ORIGIN, { unit: "m", help: "The point in the middle of the view." }),
  zoom: number(100, { unit: "px/m", range: [1e-4, 1e6], help: "How large a metre is drawn." }),
};

export type Camera = ValuesOf<typeof cameraProperties>;

/** The acceleration of free fall, in m/s². */
export function gravityOf(settings: Settings): Vector {
  return settings.gravity;
}

/** The length of one step, in seconds. */
export function stepSeconds(settings: Settings): number {
  return 1 / (settings.frameRate * (settings.substeps + 1));
}
