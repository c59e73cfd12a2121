import type { Vector } from "../base/vector.ts";
import { GROUND_ID } from "../world/matter/rigid/roster.ts";
import { readPoint } from "./inputs.ts";

export interface RayHit {
  /** `null` for the ground, as in a collision. */
  readonly id: number | null;
  readonly point: Vector;
  readonly normal: Vector;
  /** Metres from the ray's start. */
  readonly distance: number;
}

/** For another program, whose points are unchecked and which never sees the ground's id. */
export function castRayFromOutside(
  world: { castRay(from: Vector, to: Vector): RayHit | undefined },
  from: Vector,
  to: Vector,
): RayHit | undefined {
  const hit = world.castRay(readPoint(from, "from"), readPoint(to, "to"));
  return hit && { ...hit, id: hit.id === GROUND_ID ? null : hit.id };
}
