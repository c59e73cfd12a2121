// What an `act` edit can do to a vertex object or to water. Each action is planned as a change.
import { InputError } from "../../../base/errors.ts";
import { type Change, type Editable, planEdit } from "../../../scene/edits.ts";
import { completeEntities, IdCounter } from "../../../scene/entities.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { isVertexConstraint, type VertexConstraint } from "../../../scene/kinds/vertex-constraints.ts";
import { spans, type VertexObject } from "../../../scene/kinds/vertex-object.ts";
import { choice, integer, reference } from "../../../scene/property.ts";
import { type Input, quote, readValues } from "../../../scene/values.ts";
import { mergeObjects, relocated, withoutLinks } from "../../../scene/vertex-parts.ts";

/** N/m and N·s/m. Springs that replace rods make a jelly that still stands. */
const JELLY = { stiffness: 300, damping: 0.2 };

const place = integer(0, { range: [0, 0xffff_ffff], help: "A vertex, counted from 0." });
const connectProperties = {
  vertex: place,
  other: reference({ help: "The object of the second vertex, if it is another." }),
  otherVertex: place,
  with: choice(["rod", "stick"], "rod", { help: "What joins them." }),
};
const replaceProperties = {
  with: choice(["sticks", "springs"], "sticks", { help: "What the rods become." }),
};

const NO_NUMBERS = new Float64Array();

export function planVertexAction(entity: Entity, action: Input, world: Editable): Change {
  const current = world.find(entity.id) as Entity;
  if (action.type === "freeze" && current.kind === "water")
    return { put: [{ ...current, velocities: NO_NUMBERS }], removed: [] };
  if (action.type === "relax" && isVertexConstraint(current)) return completed(relaxed(current), world);
  if (current.kind === "vertexObject") {
    if (action.type === "freeze")
      return { put: [{ ...current, velocity: [0, 0], velocities: NO_NUMBERS }], removed: [] };
    if (action.type === "relax") return relax(current, world);
    if (action.type === "connect") return connect(current, action, world);
    if (action.type === "replaceRods") return replaceRods(current, action, world);
  }
  throw new InputError(`a ${entity.kind} has no action ${quote(action.type)}`);
}

const constraintsIn = (world: Editable): VertexConstraint[] =>
  [...world.declared()].filter(isVertexConstraint);

/** Looks each entity up once, since reading a large object takes time. */
function completed(entities: readonly Entity[], world: Editable): Change {
  const found = new Map<number, Entity | undefined>(entities.map((entity) => [entity.id, entity]));
  const find = (id: number) => found.get(id) ?? found.set(id, world.find(id)).get(id);
  const ids = new IdCounter(world.nextId);
  return { put: completeEntities(entities, find, ids), removed: [], nextId: ids.next };
}

/** A value that is left out is taken from how things are now. */
function relaxed(constraint: VertexConstraint): VertexConstraint[] {
  if (constraint.kind === "vertexSpring") return [{ ...constraint, length: null }];
  if (constraint.kind === "pin") return [{ ...constraint, anchorB: null }];
  return "point" in constraint ? [{ ...constraint, point: null }] : [];
}

function relax(object: VertexObject, world: Editable): Change {
  const own = constraintsIn(world).filter(
    (each) => each.a === object.id || ("b" in each && each.b === object.id),
  );
  return completed(
    [{ ...object, rodLengths: NO_NUMBERS, stickLengths: NO_NUMBERS }, ...own.flatMap(relaxed)],
    world,
  );
}

function appended<List extends Float64Array | Uint32Array>(list: List, more: ArrayLike<number>): List {
  const joined = new (list.constructor as new (length: number) => List)(list.length + more.length);
  joined.set(list);
  joined.set(more, list.length);
  return joined;
}

function withSticks(object: VertexObject, ends: Uint32Array, lengths: Float64Array, ids: ArrayLike<number>) {
  const extended = (own: Float64Array, common: number) =>
    own.length > 0
      ? appended(
          own,
          lengths.map(() => common),
        )
      : own;
  return {
    ...object,
    sticks: appended(object.sticks, ends),
    stickLengths: appended(object.stickLengths, lengths),
    stickStrengths: extended(object.stickStrengths, object.strength),
    stickExplosiveness: extended(object.stickExplosiveness, object.explosiveness),
    stickIds: appended(object.stickIds, ids),
  };
}

/** Joining two objects makes them one. */
function connect(object: VertexObject, action: Input, world: Editable): Change {
  const {
    vertex,
    other: otherId,
    otherVertex,
    with: sort,
  } = readValues(connectProperties, action, "the action");
  const other = otherId === null || otherId === object.id ? object : world.find(otherId);
  if (other?.kind !== "vertexObject") throw new InputError("other must be a vertex object");
  if (2 * vertex >= object.vertices.length || 2 * otherVertex >= other.vertices.length)
    throw new InputError("there is no such vertex");
  if (other === object && vertex === otherVertex) throw new InputError("both ends are the same vertex");

  const [merged, relocation] = other === object ? [object] : mergeObjects(object, other);
  const ends = Uint32Array.of(vertex, relocation?.(otherVertex)[1] ?? otherVertex);
  const [lengths, ids] = [spans(merged.vertices, ends), [world.nextId]];
  const joined =
    sort === "stick"
      ? withSticks(merged, ends, lengths, ids)
      : {
          ...merged,
          rods: appended(merged.rods, ends),
          rodLengths: appended(merged.rodLengths, lengths),
          rodIds: appended(merged.rodIds, ids),
        };
  const moved = relocation ? relocated(constraintsIn(world), new Map([[other.id, relocation]])) : [];
  return { put: [joined, ...moved], removed: relocation ? [other.id] : [], nextId: world.nextId + 1 };
}

function replaceRods(object: VertexObject, action: Input, world: Editable): Change {
  const { id, rods, rodLengths, rodIds } = object;
  const bare = withoutLinks(object, (link) => link < rodLengths.length);
  if (readValues(replaceProperties, action, "the action").with === "sticks")
    return { put: [withSticks(bare, rods, rodLengths, rodIds)], removed: [] };
  const entities = Array.from(rodLengths, (length, rod) => ({
    kind: "vertexSpring",
    a: id,
    vertexA: rods[2 * rod],
    b: id,
    vertexB: rods[2 * rod + 1],
    length,
    ...JELLY,
  }));
  const { settings, nextId } = world;
  const change = planEdit(
    { type: "add", entities },
    { settings, nextId, find: () => bare, declared: () => [] },
  );
  return { ...change, put: [bare, ...change.put] };
}
