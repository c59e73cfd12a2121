// What one entity becomes when a difference is carried to a scene in which things lie elsewhere.
import { add, ORIGIN, type Pose, pointAt, subtract, type Vector } from "../../base/vector.ts";
import { physicsOf } from "../../sand-rules/index.ts";
import { valuesOf } from "../../scene/entities.ts";
import { type Entity, kindOf } from "../../scene/kinds/index.ts";
import { inCells, type Sand } from "../../scene/kinds/sand.ts";
import { isShape } from "../../scene/kinds/shapes.ts";
import { isSpringModel } from "../../scene/kinds/spring-model.ts";
import { isVertexObject, type VertexObject } from "../../scene/kinds/vertex-object.ts";
import { type Mapping, mappingOf } from "../../scene/mapping.ts";
import { fitCells, type SandCells } from "../../scene/sand-cells.ts";
import { grownCells } from "../../scene/sand-growth.ts";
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

/** A grid with its cells laid out as an edit from `before` to `after` lays them out. */
function refitted(grid: Sand, before: Sand, after: Sand): Sand {
  const physics = physicsOf(after.physics);
  const names = physics.elements.map(({ name }) => name);
  const fitted = (size: Vector): SandCells =>
    grid.cells && isSame([grid.cells.size, grid.cells.elements], [size, names])
      ? grid.cells
      : fitCells(grid.cells, size, physics);
  const [left, below] = inCells(after, before.origin).map(Math.round);
  const margin: Vector = [left, below];
  const hasGrown =
    left + below > 0 &&
    margin.every((more, axis) => more >= 0 && more + before.size[axis] <= after.size[axis]);
  return {
    ...grid,
    cells: hasGrown ? grownCells(fitted(before.size), after.size, margin) : fitted(after.size),
  };
}

function comparable({ before, after, target }: Versions<Entity>): Versions<Entity> {
  if (before.kind !== "sand" || after.kind !== "sand" || target.kind !== "sand")
    return { before, after, target };
  return { before: refitted(before, before, after), after, target: refitted(target, before, after) };
}

type Owners = ReadonlyMap<number | string, readonly [object: Entity, place: number]>;

export class EntityMerger {
  /** The entities that the difference changed or removed, as they were. */
  private readonly olds: Entity[];
  /** For each of their vertices, its object and its place there. */
  private ownersById: Owners | undefined;
  private ownersByPosition: Owners | undefined;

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
    const values = mergeValues(
      properties,
      comparable({ before, after, target }),
      this.difference.namedIn(after.id),
    );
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

  /** What a new entity is a piece of. A piece keeps its shape's frame, or its vertices' positions. */
  private parentOf(piece: Entity): Entity | undefined {
    if (isVertexObject(piece)) return this.ownerOf(piece, 0)?.[0];
    if (!isShape(piece)) return undefined;
    return this.olds.find(
      (old) => isShape(old) && old.angle === piece.angle && isSame(old.position, piece.position),
    );
  }

  /** A vertex keeps its id, unless it is in a new piece. There it is known by its position. */
  private ownerOf(object: VertexObject, place: number): readonly [Entity, number] | undefined {
    const positionOf = ({ vertices }: VertexObject, at: number): string => pointAt(vertices, at).join();
    const olds = this.olds.filter(isVertexObject);
    const index = (keyOf: (old: VertexObject, at: number) => number | string) =>
      new Map(
        olds.flatMap((old) => Array.from(old.vertexIds, (_, at) => [keyOf(old, at), [old, at]] as const)),
      );
    if (this.difference.before.find(object.id)) {
      this.ownersById ??= index(({ vertexIds }, at) => vertexIds[at]);
      return this.ownersById.get(object.vertexIds[place]);
    }
    this.ownersByPosition ??= index(positionOf);
    return this.ownersByPosition.get(positionOf(object, place));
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
      const source = masses ? masses.get(id) : this.ownerOf(after as VertexObject, place);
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
