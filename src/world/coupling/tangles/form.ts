// Where a thing that may be tangled is, at one moment.
import type { Vector } from "../../../base/vector.ts";

export interface Disc {
  readonly position: Vector;
  readonly radius: number;
  readonly mass: number;
}

/** The way out of a surface, and the distance from it, which is negative inside. */
export interface Face {
  readonly normal: Vector;
  readonly distance: number;
}

export interface Form {
  /** Kilograms, of what can move. */
  readonly mass: number;
  /** A circle around it. */
  readonly center: Vector;
  readonly reach: number;
  /** Whether it is made of vertices or masses. */
  readonly isOfDiscs: boolean;
  /** Its vertices, its masses, or points of a shape. Cells have none. */
  readonly discs: readonly Disc[];
  /** The faces within `reach` of a point. */
  facesNear(point: Vector, reach: number): Face[];
  /** From its surface to a point. Past `reach` it may be too short. */
  distanceTo(point: Vector, reach: number): number;
}

export const movable = (kilograms: number): number => (kilograms < Infinity ? kilograms : 0);
