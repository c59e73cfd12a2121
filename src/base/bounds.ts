import type { Vector } from "./vector.ts";

/** An upright rectangle, in metres. */
export type Bounds = readonly [left: number, bottom: number, right: number, top: number];

/** Contains nothing, and adds nothing to a union. */
export const NO_BOUNDS: Bounds = [Infinity, Infinity, -Infinity, -Infinity];

export function boundsOf(points: Iterable<Vector>, margin = 0): Bounds {
  let [left, bottom, right, top] = NO_BOUNDS;
  for (const [x, y] of points) {
    left = Math.min(left, x);
    bottom = Math.min(bottom, y);
    right = Math.max(right, x);
    top = Math.max(top, y);
  }
  return [left - margin, bottom - margin, right + margin, top + margin];
}

export function unite(a: Bounds, b: Bounds): Bounds {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

export function grown([left, bottom, right, top]: Bounds, margin: number): Bounds {
  return [left - margin, bottom - margin, right + margin, top + margin];
}

export function overlap(a: Bounds, b: Bounds): boolean {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

export function isEmpty(bounds: Bounds): boolean {
  return !(bounds[0] <= bounds[2] && bounds[1] <= bounds[3]);
}
