// Where a thing that may be tangled is, at one moment.
import type { Vector } from "../../../base/vector.ts";

export interface Disc {
  readonly position: Vector;
  readonly radius: number;
  readonly mass: number;
}

/** A rod, a stick or a spring, by the positions of its two discs. */
export type Link = readonly [from: Vector, to: Vector];

/** Metres. A longer link catches nothing, for a vertex can pass between its ends. */
export const LONGEST_LINK = 0.2;

export interface Form {
  /** Kilograms, of what can move. */
  readonly mass: number;
  /** A circle around it. */
  readonly center: Vector;
  readonly reach: number;
  /** Its vertices or masses. Shapes and cells have none. */
  readonly discs: readonly Disc[];
  /** Each gives all that are within `reach` of a point, and may give more. */
  discsNear(point: Vector, reach: number): Disc[];
  linksNear(point: Vector, reach: number): Link[];
  /** From its surface to a point, and negative inside. Past `reach` it may be too short. */
  distanceTo(point: Vector, reach: number): number;
}

export const movable = (kilograms: number): number => (kilograms < Infinity ? kilograms : 0);
