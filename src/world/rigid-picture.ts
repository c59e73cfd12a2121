import type { Joint } from "../scene/kinds/joints.ts";
import type { Shape } from "../scene/kinds/shapes.ts";
import type { Pull } from "./frame.ts";

/** For a shape: x, y, angle and 0. For a joint: x and y of its first anchor, then of its second. */
export const PLACE_NUMBERS = 4;

export interface RigidPicture {
  /** From back to front. */
  readonly layout: readonly (Shape | Joint)[];
  readonly places: Float32Array;
  readonly pull: Pull | undefined;
}
