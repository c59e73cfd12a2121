import { type Bounds, boundsOf, isEmpty, unite } from "../../base/bounds.ts";
import { cos, sin, TAU } from "../../base/math.ts";
import type { Ring } from "../../base/polygon.ts";
import { ORIGIN, type Pose, toWorld, type Vector } from "../../base/vector.ts";
import { type Entity, kindOf } from "../../scene/kinds/index.ts";
import { isShape, polygon, type Shape } from "../../scene/kinds/shapes.ts";
import { geometryOf, shapeBounds } from "../../scene/shape-geometry.ts";

/** With this many corners, a polygon has 99.8% of its ellipse's area. */
const ELLIPSE_CORNERS = 64;

export function ellipseRing([x, y]: Vector, [width, height]: Vector): Ring {
  return Array.from({ length: ELLIPSE_CORNERS }, (_, corner): Vector => {
    const angle = (TAU * corner) / ELLIPSE_CORNERS;
    return [x + (width / 2) * cos(angle), y + (height / 2) * sin(angle)];
  });
}

/** In the world. */
export function outlineOf(shape: Shape, pose: Pose = shape): Ring[] {
  const rings =
    shape.kind === "circle"
      ? [ellipseRing(ORIGIN, [2 * shape.radius, 2 * shape.radius])]
      : geometryOf(shape).rings;
  return rings.map((ring) => ring.map((corner) => toWorld(pose, corner)));
}

/** An entity lies at the points that moving it would carry. */
export function pointsOf(entity: Entity): Vector[] {
  const points: Vector[] = [];
  const carry = (point: Vector): Vector => {
    points.push(point);
    return point;
  };
  kindOf(entity).move?.(entity, { angle: 0, carry });
  return points;
}

function boundsOfEntity(entity: Entity): Bounds {
  return isShape(entity) && entity.kind !== "plane" ? shapeBounds(entity) : boundsOf(pointsOf(entity));
}

export const centerOf = ([left, bottom, right, top]: Bounds): Vector => [
  (left + right) / 2,
  (bottom + top) / 2,
];

export function middleOf(entities: readonly Entity[]): Vector | undefined {
  const bounds = entities.map(boundsOfEntity).reduce(unite, boundsOf([]));
  return isEmpty(bounds) ? undefined : centerOf(bounds);
}

/** The same shape with another outline, which is in its own frame. */
export function asPolygon(shape: Shape, rings: readonly Ring[]): object {
  const kept = Object.entries(shape).filter(([name]) => name in polygon.properties);
  return { ...Object.fromEntries(kept), id: shape.id, kind: "polygon", rings };
}
