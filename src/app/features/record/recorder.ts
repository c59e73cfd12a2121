// The world plays in lockstep, and takes a frame's steps only when the encoder is ready for that frame. So none is
// dropped, however slow either of them is, and the user can still take part.
import { effect, signal } from "@preact/signals";
import { TextureCache } from "../../../render/textures.ts";
import type { Settings } from "../../../scene/settings.ts";
import { rangeInSteps } from "../../../scene/time-settings.ts";
import type { Frame } from "../../../world/frame.ts";
import { view } from "../../camera.ts";
import { notify } from "../../notices.tsx";
import { canvasHost } from "../../shell/stage.tsx";
import { client, isPlaying, settings } from "../../state.ts";
import { isPaceBorrowed, lockstep } from "../timeline/lockstep.ts";
import { paintShot } from "./picture.ts";
import { type Ending, openSink } from "./sinks.ts";

export interface Choices {
  readonly ending: Ending;
  /** "window", or such as "1280x720". */
  readonly size: string;
  /** These three follow the scene unless they are given. */
  readonly frameRate?: number;
  readonly stepsPerFrame?: number;
  readonly frames?: number;
  readonly fromStart: boolean;
  readonly hasOverlays: boolean;
  readonly hasPointer: boolean;
}

export const choices = signal<Choices>({
  ending: ".mp4",
  size: "window",
  fromStart: false,
  hasOverlays: false,
  hasPointer: false,
});

/** While recording. `total` is infinite if it goes on until it is stopped. */
export const progress = signal<
  { readonly done: number; readonly total: number; readonly frameRate: number } | undefined
>(undefined);

/** How the user has asked for the recording to end. */
export const ending = signal<"save" | "discard" | undefined>(undefined);

/** Unless told otherwise, a film runs at the world's true speed, to the end of the frame range. */
export function planOf(chosen: Choices, world: Settings, step: number) {
  const frameRate = chosen.frameRate ?? world.frameRate;
  const trueSteps = Math.max(1, Math.round((world.frameRate * (world.substeps + 1)) / frameRate));
  const stepsPerFrame = chosen.stepsPerFrame ?? (lockstep.value || trueSteps);
  const [first, last] = rangeInSteps(world) ?? [0, Infinity];
  const stepsLeft = last - (chosen.fromStart ? first : step);
  const total = chosen.frames ?? (stepsLeft > 0 ? Math.ceil(stepsLeft / stepsPerFrame) : Infinity);
  return { frameRate, stepsPerFrame, total, first };
}

/** Video encoders want sides of even length. */
function sizeOf({ size }: Choices): number[] {
  if (size !== "window") return size.split("x").map(Number);
  return [view.value.width, view.value.height].map((side) => 2 * Math.round((side * devicePixelRatio) / 2));
}

const playedFrames = (): number => client.status.peek()?.playedFrames ?? 0;

/** The frame that follows this many played ones, or nothing if the user ends the recording first. */
async function frameAfter(played: number): Promise<Frame | undefined> {
  let stopWatching = (): void => {};
  const frame = await new Promise<Frame | undefined>((resolve) => {
    stopWatching = effect(() => {
      const latest = client.frame.value;
      if (ending.value) resolve(undefined);
      else if (playedFrames() > played) resolve(latest);
    });
  });
  stopWatching();
  return frame;
}

async function goToStep(step: number): Promise<void> {
  await client.execute({ type: "seek", step });
  await client.execute({ type: "step", count: step - (client.frame.peek()?.step ?? 0) });
}

async function film(chosen: Choices): Promise<void> {
  await client.execute({ type: "pace", lockstep: 0, frames: 0 });
  const { frameRate, stepsPerFrame, total, first } = planOf(
    chosen,
    settings.value as Settings,
    client.frame.peek()?.step ?? 0,
  );
  const [width, height] = sizeOf(chosen);
  const [context, textures] = [canvasHost.createContext(width, height), new TextureCache(canvasHost)];
  const sink = await openSink(context, chosen.ending, frameRate);
  const askForFrame = () => client.execute({ type: "pace", lockstep: stepsPerFrame, frames: 1 });
  let [done, loaded] = [0, undefined as unknown];
  try {
    if (chosen.fromStart) await goToStep(first);
    const before = playedFrames();
    await Promise.all([askForFrame(), client.execute({ type: "play" })]);
    for (; done < total; done++) {
      progress.value = { done, total, frameRate };
      const frame = await frameAfter(before + done);
      if (!frame) break;
      // The world works on the next frame while this one is encoded.
      if (done + 1 < total) await askForFrame();
      if (loaded !== frame.scene.layout.textures) await textures.load(frame.scene.layout.textures);
      loaded = frame.scene.layout.textures;
      paintShot(context, frame, textures, chosen);
      await sink.add(done);
    }
  } catch (error) {
    await sink.discard();
    throw error;
  }
  if (ending.value === "discard" || done === 0) return sink.discard();
  ending.value = "save";
  await sink.save();
  notify("note", `Recorded ${done} frames, ${(done / frameRate).toFixed(2)} s at ${frameRate} a second.`);
}

export async function record(): Promise<void> {
  if (progress.value) return;
  const wasPlaying = isPlaying.value;
  progress.value = { done: 0, total: Infinity, frameRate: 1 };
  isPaceBorrowed.value = true;
  try {
    await film(choices.value);
  } finally {
    if (!wasPlaying) void client.execute({ type: "pause" });
    [isPaceBorrowed.value, progress.value, ending.value] = [false, undefined, undefined];
  }
}
