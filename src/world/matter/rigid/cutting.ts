import { limits } from "../../../base/limits.ts";
import { cos, sin, TAU } from "../../../base/math.ts";
import { areaMoments, containsPoint, type Ring } from "../../../base/polygon.ts";
import {
  add,
  distance,
  perpendicular,
  rotate,
  scale,
  subtract,
  toLocal,
  type Vector,
} from "../../../base/vector.ts";
import { readEntity } from "../../../scene/entities.ts";
import { isAttachment } from "../../../scene/kinds/attachments.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { isJoint } from "../../../scene/kinds/joints.ts";
import { polygon, type Shape } from "../../../scene/kinds/shapes.ts";
import { geometryOf } from "../../../scene/shape-geometry.ts";
import { piecesWithout } from "../../../solvers/rigid/outlines.ts";
import type { Ray } from "../../../solvers/rigid/rays.ts";
import type { StepContext } from "../matter.ts";

/** Metres: the width that a cut burns away, so that the beam then passes between the pieces. */
const KERF = 0.002;
/** Metres. No thinner piece is cut off, or a shape that drifts through a beam would turn to dust. */
const THINNEST_PIECE = 0.01;
const CIRCLE_CORNERS = 48;

function outlineOf(shape: Shape): readonly Ring[] {
  if (shape.kind !== "circle") return geometryOf(shape).rings;
  const corner = (angle: number): Vector => [shape.radius * cos(angle), shape.radius * sin(angle)];
  return [Array.from({ length: CIRCLE_CORNERS }, (_, index) => corner((TAU * index) / CIRCLE_CORNERS))];
}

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
  const outline = outlineOf(shape);
  const pieces = piecesWithout(outline, [
    [subtract(from, side), subtract(to, side), add(to, side), add(from, side)],
  ]);
  if (pieces.length <= piecesWithout(outline, []).length || pieces.some(isSliver)) return;
  if (pieces.some((rings) => rings.flat().length > limits.cornersOfPolygon)) return;

  const idOf = (index: number): number => (index <= 0 ? shape.id : context.nextId + index - 1);
  const shared = Object.fromEntries(Object.entries(shape).filter(([name]) => name in polygon.properties));
  const put: Entity[] = pieces.map((rings, index) =>
    readEntity(
      { ...shared, kind: "polygon", rings, body: index === 0 ? shape.body : null },
      idOf(index),
      () => {},
    ),
  );
  const holder = (id: number | null, anchor: Vector): number | null =>
    id === shape.id ? idOf(pieces.findIndex((rings) => containsPoint(rings, anchor))) : id;
  for (const declared of context.declared()) {
    const isHeld = isJoint(declared)
      ? declared.a === shape.id || declared.b === shape.id
      : isAttachment(declared) && declared.shape === shape.id;
    const item = isHeld ? context.find(declared.id) : undefined;
    if (item && isJoint(item))
      put.push({ ...item, a: holder(item.a, item.anchorA), b: holder(item.b, item.anchorB) });
    if (item && isAttachment(item)) put.push({ ...item, shape: holder(item.shape, item.anchor) });
  }
  for (let index = 1; index < pieces.length; index++) context.emit({ type: "spawn", id: idOf(index) });
  context.commit({ put, removed: [], nextId: idOf(pieces.length) });
}
