// Every change to a world, from a tool, a script or another program, is one of these values. Planning turns
// it into a checked `Change` without touching the world, so an edit that is refused changes nothing.

import { InputError } from "../base/errors.ts";
import { add, ORIGIN, rotate, subtract, type Vector } from "../base/vector.ts";
import { type Census, EMPTY_CENSUS, recount } from "./census.ts";
import { completeEntities, IdCounter, idOf, labelOf, readEntity, valuesOf } from "./entities.ts";
import type { Motion } from "./kind.ts";
import { type Entity, kindOf, kinds } from "./kinds/index.ts";
import { isShape } from "./kinds/shapes.ts";
import { number, references, vector } from "./property.ts";
import { readTextures, type Textures } from "./scene.ts";
import { type Settings, worldProperties } from "./settings.ts";
import { asInput, type Input, quote, readValues, refuseUnknownNames } from "./values.ts";

export type Edit =
  /**
   * The entities get new ids. Ids that they bring only let them refer to each other; any other id in a
   * reference is one of the world's.
   */
  | { readonly type: "add"; readonly entities: readonly object[]; readonly textures?: Textures }
  /** Also removes what is attached. */
  | { readonly type: "remove"; readonly ids: readonly number[] }
  | { readonly type: "set"; readonly ids: readonly number[]; readonly values: Input }
  /** Turns by `angle` about `pivot`, then shifts by `offset`. */
  | {
      readonly type: "move";
      readonly ids: readonly number[];
      readonly offset?: Vector;
      readonly angle?: number;
      readonly pivot?: Vector;
    }
  /**
   * Several changes as one. Each of `put` names a present entity by its `id` and gives new values; a shape may
   * also take another shape's `kind`. The entities of `add` get ids in order from `nextId`, which `put` may use.
   */
  | {
      readonly type: "revise";
      readonly put?: readonly object[];
      readonly add?: readonly object[];
      readonly remove?: readonly number[];
    }
  /** Something that only an entity's own matter knows how to do, such as painting in a sand grid. */
  | { readonly type: "act"; readonly id: number; readonly action: Input }
  | { readonly type: "settings"; readonly values: Input };

/** What planning may see of a world. */
export interface Editable {
  readonly settings: Settings;
  readonly nextId: number;
  /** The entity as it is now. */
  find(id: number): Entity | undefined;
  /** All entities as last edited: right in all but their state. */
  declared(): Iterable<Entity>;
}

export interface Change {
  /** New entities, and new versions of present ones. */
  readonly put: readonly Entity[];
  readonly removed: readonly number[];
  readonly nextId?: number;
  readonly settings?: Settings;
  readonly textures?: Textures;
}

/** `declared` gives an entity as it was counted. A change that passes a limit is refused. */
export function censusAfter(
  before: Census,
  { put, removed }: Change,
  declared: (id: number) => Entity | undefined,
): Census {
  const latest = new Map(put.map((entity) => [entity.id, entity]));
  const replaced = [...new Set([...removed, ...latest.keys()])].flatMap((id) => declared(id) ?? []);
  return recount(before, latest.values(), replaced);
}

const targetProperties = {
  ids: references({ help: "The entities to edit." }),
  offset: vector(ORIGIN, { help: "The shift." }),
  angle: number(0, { help: "The turn." }),
  pivot: vector(ORIGIN, { help: "The centre of the turn." }),
};

export function planEdit(edit: Exclude<Edit, { type: "act" }>, world: Editable): Change {
  const { ids, offset, angle, pivot } = readValues(targetProperties, asInput(edit, "an edit"), "the edit");
  const targets = (): Entity[] =>
    [...new Set(ids)].map((id) => world.find(id) ?? refuse(`there is no entity ${id}`));
  switch (edit.type) {
    case "add":
      return {
        ...planAddition(edit.entities, world),
        textures: edit.textures && readTextures(edit.textures),
      };
    case "remove":
      targets();
      return planRemoval(ids, world);
    case "set":
      return completed(
        targets().map((entity) => withValues(entity, asInput(edit.values, "values"))),
        world,
      );
    case "move": {
      const carry = (point: Vector): Vector => add(add(pivot, rotate(subtract(point, pivot), angle)), offset);
      const motion: Motion = { angle, carry };
      return completed(
        targets().map((entity) => withValues(entity, kindOf(entity).move?.(entity, motion) ?? {})),
        world,
      );
    }
    case "revise":
      return planRevision(edit, world);
    case "settings":
      refuseUnknownNames(worldProperties, asInput(edit.values, "values"), "world");
      return {
        put: [],
        removed: [],
        settings: readValues(worldProperties, edit.values, "world", world.settings),
      };
    default:
      return refuse(`unknown edit ${quote((edit as Input).type)}`);
  }
}

function refuse(message: string): never {
  throw new InputError(message);
}

function withValues(entity: Entity, values: Input): Entity {
  const { properties } = kindOf(entity);
  refuseUnknownNames(properties, values, labelOf(entity));
  return { ...entity, ...readValues(properties, values, labelOf(entity), valuesOf(entity)) };
}

function completed(entities: readonly Entity[], world: Editable, ids = new IdCounter(world.nextId)): Change {
  // What is too large by itself is refused before any work is done on it.
  recount(EMPTY_CENSUS, entities);
  const byId = new Map(entities.map((entity) => [entity.id, entity]));
  const put = completeEntities(entities, (id) => byId.get(id) ?? world.find(id), ids);
  return { put, removed: [], nextId: ids.next };
}

function asList(value: readonly object[], name: string): readonly object[] {
  return Array.isArray(value) ? value : refuse(`${name} must be a list, not ${quote(value)}`);
}

function revised({ id, kind, unknown: _kept, ...values }: Input, world: Editable): Entity {
  const entity = world.find(id as number) ?? refuse(`there is no entity ${quote(id)}`);
  if (kind === undefined || kind === entity.kind) return withValues(entity, values);
  if (!isShape(entity) || !isShape({ kind: String(kind) }))
    refuse(`${labelOf(entity)} cannot become a ${quote(kind)}`);
  return readEntity({ ...values, kind }, entity.id, refuse);
}

function planRevision(edit: Extract<Edit, { type: "revise" }>, world: Editable): Change {
  const { ids: doomed } = readValues(targetProperties, { ids: edit.remove ?? [] }, "the edit");
  const ids = new IdCounter(world.nextId);
  const added = readAdditions(asList(edit.add ?? [], "add"), world, ids);
  const put = asList(edit.put ?? [], "put").map((input) => revised(asInput(input, "an entity"), world));
  const change = completed([...put, ...added], world, ids);
  if (doomed.length === 0) return change;

  // What is attached to the removed entities is judged after the other changes, which may have freed it.
  const changed = new Map(change.put.map((entity) => [entity.id, entity]));
  const all = new Map([...world.declared(), ...change.put].map((entity) => [entity.id, entity]));
  const removal = planRemoval(
    doomed.filter((id) => all.has(id)),
    {
      settings: world.settings,
      nextId: ids.next,
      find: (id) => changed.get(id) ?? world.find(id),
      declared: () => all.values(),
    },
  );
  for (const entity of removal.put) changed.set(entity.id, entity);
  for (const id of removal.removed) changed.delete(id);
  return { put: [...changed.values()], removed: removal.removed, nextId: ids.next };
}

function planAddition(inputs: readonly object[], world: Editable): Change {
  const ids = new IdCounter(world.nextId);
  return completed(readAdditions(asList(inputs, "entities"), world, ids), world, ids);
}

function lastBodyIn(world: Editable): number {
  let last = 0;
  for (const entity of world.declared()) if (isShape(entity)) last = Math.max(last, entity.body ?? 0);
  return last;
}

function readAdditions(inputs: readonly object[], world: Editable, ids: IdCounter): Entity[] {
  const first = ids.take(inputs.length);
  const newIds = new Map(inputs.map((input, index) => [idOf(input, index), first + index]));
  const renumber = (id: number): number => newIds.get(id) ?? id;
  let lastBody: number | undefined;
  const newBodies = new Map<number, number>();

  return inputs.map((input, index) => {
    const entity = readEntity(input as Input, first + index, refuse);
    const { properties, partIds = [] } = kindOf(entity);
    const values: Record<string, unknown> = { ...entity };
    for (const [name, { type, default: fallback }] of Object.entries(properties)) {
      if (type === "reference" && values[name] !== null) values[name] = renumber(values[name] as number);
      if (type === "references") values[name] = (values[name] as number[]).map(renumber);
      if (partIds.includes(name)) values[name] = fallback;
    }
    // A pasted machine must not be glued to its original.
    if (isShape(entity) && entity.body !== null) {
      lastBody ??= lastBodyIn(world);
      if (!newBodies.has(entity.body)) newBodies.set(entity.body, ++lastBody);
      values.body = newBodies.get(entity.body);
    }
    return values as Entity;
  });
}

/** For each kind, the properties that hold other entities' ids. */
const REFERRING = new Map(
  [...kinds].map(([kind, { properties }]) => [
    kind,
    Object.entries(properties).filter(([, { type }]) => type === "reference" || type === "references"),
  ]),
);

/** Removes entities with all that is attached to them, and drops them from lists. Unknown ids are ignored. */
export function planRemoval(ids: Iterable<number>, world: Editable): Change {
  const attached = new Map<number, number[]>();
  const listing: [entity: Entity, property: string][] = [];
  for (const entity of world.declared()) {
    for (const [name, { type }] of REFERRING.get(entity.kind) ?? []) {
      if (type === "references") listing.push([entity, name]);
      const target = valuesOf(entity)[name] as number | null;
      if (type !== "reference" || target === null) continue;
      if (!attached.get(target)?.push(entity.id)) attached.set(target, [entity.id]);
    }
  }
  const removed = new Set(ids);
  for (const id of removed) for (const other of attached.get(id) ?? []) removed.add(other);

  const put = new Map<number, Entity>();
  for (const [entity, name] of listing) {
    const list = valuesOf(entity)[name] as number[];
    if (removed.has(entity.id) || !list.some((id) => removed.has(id))) continue;
    const current = put.get(entity.id) ?? world.find(entity.id);
    put.set(entity.id, { ...current, [name]: list.filter((id) => !removed.has(id)) } as Entity);
  }
  return { put: [...put.values()], removed: [...removed] };
}
