import type { Vector } from "../../../base/vector.ts";
import type { Pull } from "../matter.ts";
import type { RigidItem } from "./roster.ts";

/**
 * For a shape: x, y, angle and 0. For a joint: x and y of its first anchor, then of its second. For an
 * attachment: x, y, angle, and 1 if it is on.
 */
export const PLACE_NUMBERS = 4;

/** For each stretch of a laser's light: x, y and opacity at its start, then at its end. For a pen: x, y and opacity. */
export const STROKE_NUMBERS = 3;

export interface RigidPicture {
  /** From back to front. */
  readonly layout: readonly RigidItem[];
  readonly places: Float32Array;
  /** Trails and beams, by the id of their pen or laser. */
  readonly strokes: Readonly<Record<number, Float32Array>>;
  /** For each white laser: the beams of each band from red to violet, from where they part. */
  readonly spectra: Readonly<Record<number, readonly Float32Array[]>>;
  /** The middle of the group that the camera follows. */
  readonly focus: Vector | undefined;
  readonly pull: Pull | undefined;
}
