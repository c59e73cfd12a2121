import { hypot } from "../../base/math.ts";
import type { Vector } from "../../base/vector.ts";
import type { Pen } from "../../scene/kinds/attachments.ts";

/** x, y and time. */
export const TRAIL_NUMBERS = 3;
/** A longer trail loses its oldest points. */
const MOST_POINTS = 20_000;
/** A pen marks a point each time that it has moved this share of its width. */
const SPACING = 0.25;

/** Adds the pen's present point to its trail, and drops what has faded. */
export function extendTrail(trail: number[], pen: Pen, [x, y]: Vector, time: number): void {
  const last = trail.length - TRAIL_NUMBERS;
  if (last < 0 || hypot(x - trail[last], y - trail[last + 1]) > SPACING * pen.size) trail.push(x, y, time);
  let faded = Math.max(0, trail.length - MOST_POINTS * TRAIL_NUMBERS);
  while (trail[faded + TRAIL_NUMBERS + 2] < time - pen.fadeTime) faded += TRAIL_NUMBERS;
  if (faded > 0) trail.splice(0, faded);
}
