import { boundsOf, isEmpty, unite } from "../base/bounds.ts";
import { add, ORIGIN, subtract, type Vector } from "../base/vector.ts";
import type { Edit } from "../scene/edits.ts";
import { type Entity, kindOf } from "../scene/kinds/index.ts";
import { isShape } from "../scene/kinds/shapes.ts";
import type { Scene } from "../scene/scene.ts";
import { shapeBounds } from "../scene/shape-geometry.ts";

/** The edit that adds a scene's entities to a world, with their middle at a point. Planes are scenery, and stay behind. */
export function insertion(scene: Scene, at: Vector): Edit {
  const planes = new Set<unknown>(scene.entities.filter(({ kind }) => kind === "plane").map(({ id }) => id));
  const entities = scene.entities.filter(
    (entity) =>
      !planes.has(entity.id) &&
      !("a" in entity && planes.has(entity.a)) &&
      !("b" in entity && planes.has(entity.b)),
  );
  const offset = subtract(at, middleOf(entities));
  const carry = (point: Vector): Vector => add(point, offset);
  const moved = entities.map((entity) => ({
    ...entity,
    ...kindOf(entity).move?.(entity, { angle: 0, carry }),
  }));
  return { type: "add", entities: moved, textures: scene.textures };
}

/** Apart from a shape, an entity lies at the points that moving it would carry. */
function middleOf(entities: readonly Entity[]): Vector {
  const points: Vector[] = [];
  const carry = (point: Vector): Vector => {
    points.push(point);
    return point;
  };
  for (const entity of entities) kindOf(entity).move?.(entity, { angle: 0, carry });
  const bounds = entities
    .filter(isShape)
    .reduce((all, shape) => unite(all, shapeBounds(shape)), boundsOf(points));
  return isEmpty(bounds) ? ORIGIN : [(bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2];
}
