// Figures of how soft a result is, taken from positions alone, so that every engine is judged alike. All are in %.
import type { Vector } from "../src/base/vector.ts";

/** x, y, x, y, … in metres. */
type Points = ArrayLike<number>;

export interface BoxPose {
  readonly position: Vector;
  readonly angle: number;
}

/** Visits each two points that are nearer than `reach`, once. */
function forEachNear(
  points: Points,
  reach: number,
  visit: (a: number, b: number, span: number) => void,
): void {
  const order = Array.from({ length: points.length / 2 }, (_, index) => index);
  order.sort((a, b) => points[2 * a] - points[2 * b]);
  order.forEach((a, place) => {
    for (let next = place + 1; points[2 * order[next]] - points[2 * a] < reach; next++) {
      const b = order[next];
      const y = points[2 * b + 1] - points[2 * a + 1];
      if (Math.abs(y) >= reach) continue;
      const span = Math.hypot(points[2 * b] - points[2 * a], y);
      if (span < reach) visit(a, b, span);
    }
  });
}

const meanOf = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** The mean depth of the overlaps between discs, as a share of their diameter. */
export function discOverlap(points: Points, diameter: number): number {
  const depths: number[] = [];
  forEachNear(points, diameter, (_a, _b, span) => depths.push(1 - span / diameter));
  return 100 * meanOf(depths);
}

/** The same for squares. Two that are turned by δ overlap along an axis n by  side·(1 + |cos δ| + |sin δ|)/2 − |s·n|. */
export function boxOverlap(poses: readonly BoxPose[], side: number): number {
  const depths: number[] = [];
  forEachNear(
    poses.flatMap(({ position }) => position),
    Math.SQRT2 * side,
    (first, second) => {
      const [a, b] = [poses[first], poses[second]];
      const [x, y] = [b.position[0] - a.position[0], b.position[1] - a.position[1]];
      const axes = [a.angle, a.angle + Math.PI / 2, b.angle, b.angle + Math.PI / 2];
      const apart = Math.max(...axes.map((axis) => Math.abs(x * Math.cos(axis) + y * Math.sin(axis))));
      const depth =
        (1 + Math.abs(Math.cos(b.angle - a.angle)) + Math.abs(Math.sin(b.angle - a.angle))) / 2 -
        apart / side;
      if (depth > 0) depths.push(depth);
    },
  );
  return 100 * meanOf(depths);
}

/** The root mean square of the rods' changes in length since `start`. `ends` holds two vertices for each rod. */
export function rodStrain(points: Points, start: Points, ends: ArrayLike<number>): number {
  const spanIn = (all: Points, a: number, b: number): number =>
    Math.hypot(all[2 * b] - all[2 * a], all[2 * b + 1] - all[2 * a + 1]);
  const squares = Array.from({ length: ends.length / 2 }, (_, rod) => {
    const [a, b] = [ends[2 * rod], ends[2 * rod + 1]];
    return (spanIn(points, a, b) / spanIn(start, a, b) - 1) ** 2;
  });
  return 100 * Math.sqrt(meanOf(squares));
}

/** How much denser than at rest the median particle lies. The weight (1 − r²/R²)³ integrates to π·R²/4. */
export function waterCompression(points: Points, spacing: number): number {
  const reach = 4 * spacing;
  const sums = new Float64Array(points.length / 2).fill(1);
  forEachNear(points, reach, (a, b, span) => {
    const weight = (1 - (span / reach) ** 2) ** 3;
    sums[a] += weight;
    sums[b] += weight;
  });
  const atRest = (Math.PI * (reach / spacing) ** 2) / 4;
  return 100 * (sums.sort()[sums.length >> 1] / atRest - 1);
}
