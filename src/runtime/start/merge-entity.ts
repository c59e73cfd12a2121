// What one entity becomes when a difference is carried to a scene in which things lie elsewhere.
import { add, ORIGIN, type Pose, pointAt, subtract, type Vector } from "../../base/vector.ts";
import { physicsOf } from "../../sand-rules/index.ts";
import { valuesOf } from "../../scene/entities.ts";
import { type Entity, kindOf } from "../../scene/kinds/index.ts";
import { isShape } from "../../scene/kinds/shapes.ts";
import { isSpringModel } from "../../scene/kinds/spring-model.ts";
import { isVertexObject } from "../../scene/kinds/vertex-object.ts";
import { type Mapping, mappingOf } from "../../scene/mapping.ts";
import { fitCells } from "../../scene/sand-cells.ts";
import { partIdsOf } from "../../scene/site.ts";
import { carried } from "../../scene/transform.ts";
import { type Difference, isSame, type Side, Untranslatable } from "./difference.ts";
import { mergeValues, type Versions } from "./merge-values.ts";

/** Takes what lies in the frame `from` to the same place in the frame `to`. */
export const motionBetween = (from: Pose, to: Pose): Mapping =>
  mappingOf({
    pivot: from.position,
    angle: to.angle - from.angle,
    offset: subtract(to.position, from.position),
  });

/** The properties that only breakage, erosion and edits change. */
const FORM = ["kind", "rings", "vertexIds", "rods", "sticks", "massIds", "springs"];

/** Whether the run has left an entity in one piece, with all its parts. */
export const isIntact = (now: Entity, start: Entity): boolean =>
  FORM.every((name) => isSame(valuesOf(now)[name], valuesOf(start)[name]));

const pointsNameOf = (entity: Entity): string => (isSpringModel(entity) ? "positions" : "vertices");

function velocityAt(entity: Entity, place: number): Vector {
  const velocities = valuesOf(entity).velocities as Float64Array;
  const own = velocities.length > 0 ? pointAt(velocities, place) : ORIGIN;
  return isVertexObject(entity) ? add(entity.velocity, own) : own;
}

/** A grid's cells as its solver would give them, whatever size and physics they were painted in. */
const fitted = (entity: Entity): Entity =>
  entity.kind === "sand" && entity.cells
    ? { ...entity, cells: fitCells(entity.cells, entity.size, physicsOf(entity.physics)) }
    : entity;

export class EntityMerger {
  /** The entities that the difference changed or removed, as they were. */
  private readonly olds: Entity[];
  /** For each of their vertices, its object and its place there. */
  private owners: Map<number, readonly [Entity, number]> | undefined;

  constructor(
    private readonly difference: Difference,
    private readonly target: Side,
  ) {
    this.olds = difference.ids.flatMap((id) => difference.before.find(id) ?? []);
  }

  merge(after: Entity): Entity {
    const before = this.difference.before.find(after.id) ?? this.parentOf(after);
    if (!before) return this.converted(after);
    const target = this.counterpartOf(before);
    const { properties, structure = [] } = kindOf(after);
    const changes = (name: string): boolean => !isSame(valuesOf(before)[name], valuesOf(after)[name]);
    const movesParts = partIdsOf(after) && [pointsNameOf(after), "velocities", "massIds"].some(changes);
    if ((movesParts || [...FORM, ...structure].some(changes)) && !isIntact(before, target))
      throw new Untranslatable();
    if (before.kind === after.kind && target.kind !== after.kind)
      return this.mergeAcrossKinds({ before, after, target });
    const versions = { before, after, target: changes("cells") ? fitted(target) : target };
    const values = mergeValues(properties, versions, this.difference.namedIn(after.id));
    return { ...values, ...(movesParts && this.mergeParts(before, after)) } as Entity;
  }

  /** A laser has left a polygon of a circle, say. A change to what both have, such as colour, still applies. */
  private mergeAcrossKinds({ before, after, target }: Versions<Entity>): Entity {
    const shared = Object.entries(kindOf(target).properties).filter(([name]) => name in after);
    const values = mergeValues(
      Object.fromEntries(shared),
      { before, after, target },
      this.difference.namedIn(after.id),
    );
    return { ...target, ...Object.fromEntries(shared.map(([name]) => [name, values[name]])) };
  }

  private counterpartOf({ id }: Entity): Entity {
    const target = this.target.find(id);
    if (!target) throw new Untranslatable();
    return target;
  }

  /** What a new entity is a piece of. A piece keeps its shape's frame, or its vertices' ids. */
  private parentOf(piece: Entity): Entity | undefined {
    if (isVertexObject(piece)) return this.ownerOf(piece.vertexIds[0])?.[0];
    if (!isShape(piece)) return undefined;
    return this.olds.find(
      (old) => isShape(old) && old.angle === piece.angle && isSame(old.position, piece.position),
    );
  }

  private ownerOf(vertexId: number): readonly [Entity, number] | undefined {
    this.owners ??= new Map(
      this.olds
        .filter(isVertexObject)
        .flatMap((object) => Array.from(object.vertexIds, (id, place) => [id, [object, place]] as const)),
    );
    return this.owners.get(vertexId);
  }

  /** Vertices or water that take the place of a shape lie where that shape does. Anything else is as it was made. */
  private converted(made: Entity): Entity {
    const [shape] = this.olds.filter(isShape).filter(({ id }) => !this.difference.after.find(id));
    if (!shape || !(isVertexObject(made) || made.kind === "water")) return made;
    const target = this.counterpartOf(shape);
    if (!isShape(target) || !isIntact(shape, target)) throw new Untranslatable();
    const velocities = made.velocities.map((_, index) => target.velocity[index & 1]);
    return { ...made, ...carried(made, motionBetween(shape, target)), velocities } as Entity;
  }

  /** Each vertex or mass is followed by its id. It shifts as far as the edit shifted it. */
  private mergeParts(before: Entity, after: Entity): object {
    const name = pointsNameOf(after);
    const pointOf = (entity: Entity, place: number): Vector =>
      pointAt(valuesOf(entity)[name] as Float64Array, place);
    const masses = isSpringModel(before)
      ? new Map(Array.from(before.massIds, (id, place) => [id, [before, place] as const]))
      : undefined;
    const ids = partIdsOf(after) as Uint32Array;
    const points = new Float64Array(2 * ids.length);
    const velocities = new Float64Array(2 * ids.length);
    const checked = new Set([before]);
    for (const [place, id] of ids.entries()) {
      let point = pointOf(after, place);
      let velocity = velocityAt(after, place);
      const source = masses ? masses.get(id) : this.ownerOf(id);
      if (source) {
        const [old, from] = source;
        const target = this.counterpartOf(old);
        if (!checked.has(old) && !isIntact(old, target)) throw new Untranslatable();
        checked.add(old);
        point = add(pointOf(target, from), subtract(point, pointOf(old, from)));
        if (isSame(velocity, velocityAt(old, from))) velocity = velocityAt(target, from);
      }
      points.set(point, 2 * place);
      velocities.set(velocity, 2 * place);
    }
    return { [name]: points, velocities, ...(isVertexObject(after) && { velocity: ORIGIN }) };
  }
}
