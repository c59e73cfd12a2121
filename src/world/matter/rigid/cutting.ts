import { limits } from "../../../base/limits.ts";
import { areaMoments, type Ring } from "../../../base/polygon.ts";
import { add, distance, perpendicular, rotate, scale, subtract, toLocal } from "../../../base/vector.ts";
import { IdCounter } from "../../../scene/entities.ts";
import type { Shape } from "../../../scene/kinds/shapes.ts";
import { geometryOf, ringsOf } from "../../../scene/shape-geometry.ts";
import { planReplace, shapePieces } from "../../../scene/topology.ts";
import { piecesWithout } from "../../../solvers/rigid/outlines.ts";
import type { Ray } from "../../../solvers/rigid/rays.ts";
import type { StepContext } from "../../context.ts";
import { commitWithEvents } from "../../context.ts";

/** Metres: the width that a cut burns away, so that the beam then passes between the pieces. */
const KERF = 0.002;
/** Metres. No thinner piece is cut off, or a shape that drifts through a beam would turn to dust. */
const THINNEST_PIECE = 0.01;

function isSliver(rings: readonly Ring[]): boolean {
  const { area, centroid } = areaMoments(rings);
  return area < 2 * THINNEST_PIECE * Math.max(...rings[0].map((corner) => distance(corner, centroid)));
}

/** Slices a shape along a ray into polygons. The largest keeps the id, and joints stay with their piece. */
export function cut(shape: Shape, ray: Ray, context: StepContext): void {
  const direction = rotate(ray.direction, -shape.angle);
  const from = subtract(toLocal(shape, ray.origin), scale(direction, KERF));
  const to = add(from, scale(direction, 2 * (geometryOf(shape).reach + KERF)));
  const side = scale(perpendicular(direction), KERF / 2);
  const outline = ringsOf(shape);
  const pieces = piecesWithout(outline, [
    [subtract(from, side), subtract(to, side), add(to, side), add(from, side)],
  ]);
  if (pieces.length <= piecesWithout(outline, []).length || pieces.some(isSliver)) return;
  if (pieces.some((rings) => rings.flat().length > limits.cornersOfPolygon)) return;

  const ids = new IdCounter(context.nextId);
  commitWithEvents(
    planReplace([{ old: shape, pieces: shapePieces(shape, pieces, ids) }], context, ids),
    context,
  );
}
