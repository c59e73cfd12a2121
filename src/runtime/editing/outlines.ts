import { type Bounds, boundsOf, isEmpty, unite } from "../../base/bounds.ts";
import type { Vector } from "../../base/vector.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import { isShape } from "../../scene/kinds/shapes.ts";
import { mappingOf } from "../../scene/mapping.ts";
import { shapeBounds } from "../../scene/shape-geometry.ts";
import { carried } from "../../scene/transform.ts";

/** An entity lies at the points that moving it would carry. */
export function pointsOf(entity: Entity): Vector[] {
  const points: Vector[] = [];
  const carry = (point: Vector): Vector => {
    points.push(point);
    return point;
  };
  carried(entity, { ...mappingOf({}), carry });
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
