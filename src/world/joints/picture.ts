import { pointAt, type Vector } from "../../base/vector.ts";
import type { Fitting } from "./routing.ts";

/** The most sites that a kind has. */
export const SITES_OF_FITTING = 4;

/** In newtons. */
export interface Loads {
  /** What each one bears. A push is negative. */
  readonly forces: Float32Array;
  /** The load at which each one breaks, which may be infinite. */
  readonly limits: Float32Array;
}

/** What is attached to vertices and masses. The joints that hold only shapes lie among those, in the rigid picture. */
export interface JointPicture {
  readonly layout: readonly Fitting[];
  /** x, y of each one's sites, in the order in which its kind declares them. A site that it lacks is not a number. */
  readonly points: Float32Array;
  /** The ids of the rockets that wait for their key. */
  readonly idleRockets: readonly number[];
  /** Of all joints, those on shapes too, while the setting `showLoads` is on. */
  readonly loads: (Loads & { readonly ids: readonly number[] }) | undefined;
}

/** The sites of the fitting at a place in the layout. */
export function pointsOfFitting({ points }: JointPicture, place: number): Vector[] {
  return Array.from({ length: SITES_OF_FITTING }, (_, site) =>
    pointAt(points, SITES_OF_FITTING * place + site),
  );
}
