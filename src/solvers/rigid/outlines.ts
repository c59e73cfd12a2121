import { difference, EndType, FillRule, inflatePaths, JoinType, type Paths64 } from "clipper2-ts";
import { containsPoint, type Ring, signedArea } from "../../base/polygon.ts";
import { add, scale, type Vector } from "../../base/vector.ts";

/** Per metre. Clipping works on whole numbers. */
const SCALE = 1e6;

const toPaths = (rings: readonly Ring[]): Paths64 =>
  rings.map((ring) => ring.map(([x, y]) => ({ x: Math.round(x * SCALE), y: Math.round(y * SCALE) })));

const toRings = (paths: Paths64): Ring[] =>
  paths.map((path) => path.map(({ x, y }): Vector => [x / SCALE, y / SCALE]));

/** Moves each edge of tidy rings inward. */
export function shrinkRings(rings: readonly Ring[], metres: number): Ring[] {
  return toRings(inflatePaths(toPaths(rings), -metres * SCALE, JoinType.Miter, EndType.Polygon));
}

/** The connected pieces that are left of tidy rings when `cut` is taken away, largest first. */
export function piecesWithout(rings: readonly Ring[], cut: readonly Ring[]): Ring[][] {
  const rest = toRings(difference(toPaths(rings), toPaths(cut), FillRule.EvenOdd));
  const pieces = rest
    .filter((ring) => signedArea(ring) > 0)
    .sort((a, b) => signedArea(b) - signedArea(a))
    .map((ring) => [ring]);
  for (const hole of rest.filter((ring) => signedArea(ring) < 0))
    pieces.findLast(([outer]) => containsPoint([outer], scale(add(hole[0], hole[1]), 0.5)))?.push(hole);
  return pieces;
}
