import { cos, hypot, sin } from "./math.ts";

/** A point or direction in the plane: x to the right, y up. */
export type Vector = readonly [x: number, y: number];

/** Where something is and how it is turned, in metres and radians counter-clockwise. */
export interface Pose {
  readonly position: Vector;
  readonly angle: number;
}

export const ORIGIN: Vector = [0, 0];

export const add = (a: Vector, b: Vector): Vector => [a[0] + b[0], a[1] + b[1]];
export const subtract = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1]];
export const scale = (a: Vector, factor: number): Vector => [a[0] * factor, a[1] * factor];
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1];
export const cross = (a: Vector, b: Vector): number => a[0] * b[1] - a[1] * b[0];
export const length = (a: Vector): number => hypot(a[0], a[1]);
export const distance = (a: Vector, b: Vector): number => hypot(a[0] - b[0], a[1] - b[1]);

/** Turned a quarter counter-clockwise. The velocity of a point at r on a body spinning at ω is ω·perpendicular(r). */
export const perpendicular = (a: Vector): Vector => [-a[1], a[0]];

/** Of length 1, or zero for zero. */
export function normalize(a: Vector): Vector {
  const size = length(a);
  return size > 0 ? scale(a, 1 / size) : ORIGIN;
}

export function rotate(a: Vector, angle: number): Vector {
  if (angle === 0) return a;
  const [c, s] = [cos(angle), sin(angle)];
  return [c * a[0] - s * a[1], s * a[0] + c * a[1]];
}

export const toWorld = (pose: Pose, local: Vector): Vector => add(pose.position, rotate(local, pose.angle));
export const toLocal = (pose: Pose, point: Vector): Vector =>
  rotate(subtract(point, pose.position), -pose.angle);

/** One pair out of x, y, x, y, … */
export const pointAt = (flat: ArrayLike<number>, place: number): Vector => [
  flat[2 * place],
  flat[2 * place + 1],
];

export function distanceToSegment(point: Vector, from: Vector, to: Vector): number {
  const span = subtract(to, from);
  const share = Math.max(0, Math.min(dot(subtract(point, from), span) / (dot(span, span) || 1), 1));
  return distance(point, add(from, scale(span, share)));
}

/** Whether the segment from a to b crosses that from p to q: the ends of each are on the two sides of the other's line. */
export function segmentsCross(a: Vector, b: Vector, p: Vector, q: Vector): boolean {
  const isLeft = (from: Vector, to: Vector, point: Vector): boolean =>
    cross(subtract(to, from), subtract(point, from)) > 0;
  return isLeft(p, q, a) !== isLeft(p, q, b) && isLeft(a, b, p) !== isLeft(a, b, q);
}
