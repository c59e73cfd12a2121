import { type Bounds, boundsOf, isEmpty, unite } from "../../base/bounds.ts";
import { add, ORIGIN, scale, subtract, type Vector } from "../../base/vector.ts";
import type { Editable } from "../../scene/change.ts";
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

type Finder = Pick<Editable, "find">;

/** How far some entities lie, on the whole, from where they do in another version of the scene. */
export function shiftBetween(from: Finder, to: Finder, ids: readonly number[]): Vector {
  const inBoth = ids.filter((id) => from.find(id) && to.find(id));
  const meanIn = (scene: Finder): Vector => {
    const points = inBoth.flatMap((id) => pointsOf(scene.find(id) as Entity));
    return points.length > 0 ? scale(points.reduce(add), 1 / points.length) : ORIGIN;
  };
  return subtract(meanIn(to), meanIn(from));
}

function boundsOfEntity(entity: Entity): Bounds {
  return isShape(entity) && entity.kind !== "plane" ? shapeBounds(entity) : boundsOf(pointsOf(entity));
}

export const centerOf = ([left, bottom, right, top]: Bounds): Vector => [
  (left + right) / 2,
  (bottom + top) / 2,
];

export const boundsOfAll = (entities: readonly Entity[]): Bounds =>
  entities.map(boundsOfEntity).reduce(unite, boundsOf([]));

export function middleOf(entities: readonly Entity[]): Vector | undefined {
  const bounds = boundsOfAll(entities);
  return isEmpty(bounds) ? undefined : centerOf(bounds);
}
