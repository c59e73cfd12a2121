// What a step sounds like, as plain data.

import type { Vector } from "../../base/vector.ts";
import { isShape, type Shape } from "../../scene/kinds/shapes.ts";
import type { WorldEvent } from "../../world/events.ts";
import { reachOf } from "../../world/probes.ts";
import type { World } from "../../world/world.ts";

export type Timbre =
  "metal" | "glass" | "wood" | "stone" | "rubber" | "soft" | "water" | "snap" | "explosion";

export interface Noise {
  readonly type: "impact" | "snap" | "explosion";
  readonly timbre: Timbre;
  /** The first step after which its cause can be seen. */
  readonly step: number;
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

const ELEMENT_TIMBRES = new Map<string, Timbre>([
  ["Metal", "metal"],
  ["Glass", "glass"],
  ["Ice", "glass"],
  ["Wood", "wood"],
  ["Stone", "stone"],
]);

/** A shape with no element sounds like the material that it resembles. Densities are on the scale on which water is 1. */
function timbreOf({ element, density, restitution, friction, color }: Shape): Timbre {
  const named = ELEMENT_TIMBRES.get(element);
  if (named) return named;
  if (density >= 5) return "metal";
  if ((restitution ?? 0) >= 0.7 && (friction ?? 0) >= 1) return "rubber";
  if (color[3] < 0.7) return "glass";
  return density < 1 ? "wood" : "stone";
}

/** Water and soft things muffle whatever hits them. Of two shapes, the smaller rings. */
function ringOf(ids: readonly number[], world: World): Pick<Noise, "timbre" | "size"> {
  const entities = ids.flatMap((id) => world.entities.get(id) ?? []);
  const [smallest] = entities
    .filter(isShape)
    .filter(({ kind }) => kind !== "plane")
    .map((shape) => ({ timbre: timbreOf(shape), size: 2 * (reachOf(world, shape.id) ?? SMALL / 2) }))
    .sort((a, b) => a.size - b.size);
  const size = smallest?.size ?? SMALL;
  if (entities.some(({ kind }) => kind === "water")) return { timbre: "water", size };
  return smallest && entities.every(isShape) ? smallest : { timbre: "soft", size };
}

function noiseOf(event: WorldEvent, world: World): Noise | undefined {
  const step = world.stepCount;
  if (event.type === "explosion")
    return { type: "explosion", timbre: "explosion", step, point: event.point, loudness: 1, size: 1 };
  if (event.type === "break")
    return { type: "snap", timbre: "snap", step, point: event.point, loudness: 0.6, size: SMALL };
  if (event.type !== "collision" || event.speed < QUIETEST_SPEED) return undefined;
  const { id, other, point, speed } = event;
  const loudness = Math.min(1, speed / LOUDEST_SPEED);
  // Things that have met in one step are found to touch as the next begins.
  return {
    type: "impact",
    step: step - 1,
    point,
    loudness,
    ...ringOf(other === null ? [id] : [id, other], world),
  };
}

/** The loudest of the noises so far and those of these events. */
export function withNoisesOf(noises: readonly Noise[], events: readonly WorldEvent[], world: World): Noise[] {
  return [...noises, ...events.flatMap((event) => noiseOf(event, world) ?? [])]
    .sort((a, b) => b.loudness - a.loudness)
    .slice(0, MOST_AT_ONCE);
}
