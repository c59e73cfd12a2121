// How far one convex piece can slide before it meets another.
import type { Ring } from "./polygon.ts";
import { add, distance, dot, normalize, perpendicular, scale, subtract, type Vector } from "./vector.ts";

/** Convex, counter-clockwise corners, grown by `radius` metres. A disc has one corner. */
export interface Hull {
  readonly corners: Ring;
  readonly radius: number;
}

/** Each advance at least halves what is left, so this is reached only by a near miss. */
const MOST_ADVANCES = 20;

/** The distance between two convex sets is their widest gap along a side's normal, or between their nearest corners. */
export function gapBetween(a: Hull, b: Hull, shift: Vector): { gap: number; axis: Vector } {
  const moved = a.corners.map((corner) => add(corner, shift));
  const normalsOf = (corners: Ring, sign: number): Vector[] =>
    corners.map((corner, index) =>
      scale(perpendicular(subtract(corners[(index + 1) % corners.length], corner)), sign),
    );
  let [from, to] = [moved[0], b.corners[0]];
  for (const own of moved)
    for (const other of b.corners) if (distance(own, other) < distance(from, to)) [from, to] = [own, other];
  let widest = { gap: -Infinity, axis: shift };
  for (const axis of [subtract(to, from), ...normalsOf(moved, -1), ...normalsOf(b.corners, 1)].map(
    normalize,
  )) {
    if (dot(axis, axis) === 0) continue;
    const along = (corner: Vector): number => dot(corner, axis);
    const gap = Math.min(...b.corners.map(along)) - Math.max(...moved.map(along)) - a.radius - b.radius;
    if (gap > widest.gap) widest = { gap, axis };
  }
  return widest;
}

/**
 * The share of `way` after which `a` is within `nearness` metres of `b`, and still clear of it. It is 0 if they
 * begin so near, and infinite if they never come so near. No point can close a gap d along its axis n in less than
 *   d / (way · n)
 * so `a` is safely advanced by that, again and again.
 */
export function castHull(a: Hull, way: Vector, b: Hull, nearness: number): number {
  for (let share = 0, advances = 0; share <= 1 && advances < MOST_ADVANCES; advances++) {
    const { gap, axis } = gapBetween(a, b, scale(way, share));
    if (gap < nearness) return share;
    const closing = dot(way, axis);
    if (closing <= 0) break;
    share += (gap - nearness / 2) / closing;
  }
  return Infinity;
}
