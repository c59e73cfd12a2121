import { TAU } from "../../../base/math.ts";
import { rotate, type Vector } from "../../../base/vector.ts";

const COUNT = 16;

/** Evenly all round, beginning with straight up. */
export const DIRECTIONS: readonly Vector[] = Array.from({ length: COUNT }, (_, index) =>
  rotate([0, 1], (TAU * index) / COUNT),
);
