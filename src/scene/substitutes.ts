// What holds a shape that turns into vertices. A vertex cannot turn, so some kinds give way to others.
import { atan2 } from "../base/math.ts";
import { distance, pointAt, subtract, toLocal, type Vector } from "../base/vector.ts";
import { type IdCounter, readEntity, valuesOf } from "./entities.ts";
import type { End } from "./kind.ts";
import { ANY_A, ANY_B } from "./kinds/ends.ts";
import { type Entity, kinds } from "./kinds/index.ts";
import { isShape, type Shape } from "./kinds/shapes.ts";
import type { VertexObject } from "./kinds/vertex-object.ts";
import { holderAt, pointOfSite, type Site, valuesAt } from "./site.ts";

/** Pins that stand for glue. Any four vertices that are next to each other hold a lattice against turning. */
const PINS_OF_GLUE = 4;

type HolderOf = (id: number | null) => Entity | undefined;

/** An entity of another kind, with the values that both kinds have. */
function asKind(entity: Entity, kind: string, values: object, id = entity.id): Entity {
  const shared = Object.entries(entity).filter(([name]) => name in (kinds.get(kind)?.properties ?? {}));
  return readEntity({ ...Object.fromEntries(shared), ...values, kind }, id, () => {});
}

function placesByDistance({ vertices, vertexIds }: VertexObject, point: Vector): number[] {
  const gaps = Array.from(vertexIds, (_, place) => distance(pointAt(vertices, place), point));
  return [...gaps.keys()].sort((a, b) => gaps[a] - gaps[b]);
}

/** A pin's other end moves to where the vertex is, so that nothing jumps. */
function pinValues(joint: Entity, end: End, object: VertexObject, place: number, holderOf: HolderOf): object {
  const [own, other] = end.on === "a" ? [ANY_A, ANY_B] : [ANY_B, ANY_A];
  const holder = holderOf(holderAt(joint, other));
  const point = pointAt(object.vertices, place);
  const anchor = holder ? isShape(holder) && toLocal(holder, point) : point;
  return {
    [own.on]: object.id,
    [own.vertex]: place,
    [own.anchor]: null,
    ...(anchor && { [other.anchor]: anchor }),
  };
}

/** `end` was on the shape `old`, and `site` is the vertex that is nearest to it. The first substitute keeps the id. */
export function substitutesFor(
  entity: Entity,
  end: End,
  old: Shape,
  site: Site,
  holderOf: HolderOf,
  ids: IdCounter,
): Entity[] {
  const object = holderOf(site.on) as VertexObject;
  const point = pointOfSite(site, object);
  const places = placesByDistance(object, point);
  switch (entity.kind) {
    case "hinge":
    case "pin":
      return [asKind(entity, "pin", pinValues(entity, end, object, places[0], holderOf))];
    case "fixjoint":
      return places
        .slice(0, PINS_OF_GLUE)
        .map((place, index) =>
          asKind(
            entity,
            "pin",
            pinValues(entity, end, object, place, holderOf),
            index === 0 ? entity.id : ids.take(),
          ),
        );
    case "thruster": {
      const heading = entity.angle + (entity.followsShape ? old.angle : 0);
      const values = { a: object.id, vertexA: places[0], angle: heading };
      if (!entity.followsShape || places.length < 2) return [asKind(entity, "rocket", values)];
      // A rocket turns with its object by steering for the farthest vertex.
      const vertexB = places[places.length - 1];
      const [x, y] = subtract(pointAt(object.vertices, vertexB), point);
      return [asKind(entity, "rocket", { ...values, b: object.id, vertexB, angle: heading - atan2(y, x) })];
    }
    default: {
      const held = "point" in valuesOf(entity) ? { point } : {};
      return end.vertex ? [{ ...entity, ...valuesAt(end, site, object), ...held } as Entity] : [];
    }
  }
}
