// What a step sounds like, as plain data. Making the sound is the host's business.

import type { Vector } from "../base/vector.ts";
import type { WorldEvent } from "../world/events.ts";
import { reachOf } from "../world/probes.ts";
import type { World } from "../world/world.ts";

export interface Noise {
  readonly type: "impact" | "snap" | "explosion";
  readonly point: Vector;
  /** From 0 to 1. */
  readonly loudness: number;
  /** Metres across what rings. Larger things sound lower. */
  readonly size: number;
}

/** m/s. Slower impacts are silent. */
const QUIETEST_SPEED = 0.3;
/** m/s. Faster ones are no louder. */
const LOUDEST_SPEED = 10;
/** The size that stands for what is not a shape. */
const SMALL = 0.15;
/** An ear tells no more apart within one frame. */
const MOST_AT_ONCE = 4;

function noiseOf(event: WorldEvent, world: World): Noise | undefined {
  if (event.type === "explosion") return { type: "explosion", point: event.point, loudness: 1, size: 1 };
  if (event.type === "break") return { type: "snap", point: event.point, loudness: 0.6, size: SMALL };
  if (event.type !== "collision" || event.speed < QUIETEST_SPEED) return undefined;
  const sizeOf = (id: number | null): number =>
    id === null ? Infinity : 2 * (reachOf(world, id) ?? SMALL / 2);
  const loudness = Math.min(1, event.speed / LOUDEST_SPEED);
  return {
    type: "impact",
    point: event.point,
    loudness,
    size: Math.min(sizeOf(event.id), sizeOf(event.other)),
  };
}

/** The loudest of the noises so far and those of these events. */
export function withNoisesOf(noises: readonly Noise[], events: readonly WorldEvent[], world: World): Noise[] {
  return [...noises, ...events.flatMap((event) => noiseOf(event, world) ?? [])]
    .sort((a, b) => b.loudness - a.loudness)
    .slice(0, MOST_AT_ONCE);
}
