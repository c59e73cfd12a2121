// From outside input to checked entities, and back.
import { InputError } from "../base/errors.ts";
import { checkLimit } from "../base/limits.ts";
import { didYouMean } from "../base/suggest.ts";
import { ORIGIN } from "../base/vector.ts";
import type { Surroundings } from "./kind.ts";
import { type Entity, kindOf, kinds } from "./kinds/index.ts";
import { isShape } from "./kinds/shapes.ts";
import { idSchema, type Json, LARGEST_ID } from "./property.ts";
import {
  asInput,
  type Input,
  quote,
  readValue,
  readValues,
  saveValues,
  spelledAsIn,
  unknownNames,
  withKnownSpelling,
} from "./values.ts";

/** The scene's one source of ids. They are never reused. */
export class IdCounter {
  constructor(public next: number) {}

  take(count = 1): number {
    checkLimit(this.next + count, LARGEST_ID, "ids");
    this.next += count;
    return this.next - count;
  }
}

export const labelOf = (entity: Entity): string => `${entity.kind} ${entity.id}`;

export const valuesOf = (entity: Entity): Input => entity as Input;

/** The id that the input asks for, if any. */
export function idOf(input: unknown, index: number): number | undefined {
  const { id } = withKnownSpelling(asInput(input, `entity ${index + 1}`), ["id"]);
  return id === undefined ? undefined : readValue(idSchema, id, "id", `entity ${index + 1}`);
}

/** Checks each property alone. Unknown ones are reported to `onUnknown` and kept. */
export function readEntity(input: Input, id: number, onUnknown: (message: string) => void): Entity {
  const { id: _id, kind: name, unknown: kept, ...rest } = withKnownSpelling(input, ["id", "kind"]);
  const kind = typeof name === "string" ? kinds.get(spelledAsIn([...kinds.keys()], name)) : undefined;
  if (!kind) {
    const fault = name === undefined ? "kind is missing" : `unknown kind ${quote(name)}`;
    throw new InputError(
      `entity ${id}: ${fault}${typeof name === "string" ? didYouMean(name, kinds.keys()) : ""}`,
    );
  }
  const owner = `${kind.name} ${id}`;
  const given = withKnownSpelling(rest, Object.keys(kind.properties));
  const unknown = kept === undefined ? [] : Object.entries(asInput(kept, `${owner}: unknown`));
  for (const [property, message] of unknownNames(kind.properties, given, owner)) {
    onUnknown(message);
    unknown.push([property, given[property]]);
  }
  const entity = { id, kind: kind.name, ...readValues(kind.properties, given, owner) };
  return (unknown.length > 0
    ? { ...entity, unknown: Object.fromEntries(unknown) }
    : entity) as unknown as Entity;
}

/** Applies each kind's own rules, which may look at the other entities through `find`. */
export function completeEntities(
  entities: readonly Entity[],
  find: (id: number) => Entity | undefined,
  ids: IdCounter,
): Entity[] {
  const entity = (id: number): Entity => {
    const found = find(id);
    if (!found) throw new InputError(`there is no entity ${id}`);
    return found;
  };
  const surroundings: Surroundings = {
    entity,
    takeIds: (count) => ids.take(count),
    poseOf(id) {
      if (id === null) return { position: ORIGIN, angle: 0 };
      const shape = entity(id);
      if (!isShape(shape)) throw new InputError(`${labelOf(shape)} is not a shape`);
      return shape;
    },
  };
  const complete = (each: Entity): Entity => {
    try {
      return kindOf(each).complete?.(each, surroundings) ?? each;
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${labelOf(each)}: ${error.message}`) : error;
    }
  };
  return entities.map((each) => checkDerived(complete(each), each));
}

/** What a kind works out, such as a spring's length, must be in range too, or the scene could not be read again. */
function checkDerived(entity: Entity, given: Entity): Entity {
  if (entity === given) return entity;
  const { properties } = kindOf(entity);
  for (const name in properties) {
    const [{ type, schema }, value] = [properties[name], valuesOf(entity)[name]];
    if ((type === "number" || type === "vector") && value !== valuesOf(given)[name])
      readValue(schema, value, name, labelOf(entity));
  }
  return entity;
}

export function saveEntity(entity: Entity): Json {
  const saved = saveValues(kindOf(entity).properties, valuesOf(entity));
  return { id: entity.id, kind: entity.kind, ...saved, ...entity.unknown };
}

/** How many there are of each kind and of each sort of part. What there is none of has no key. */
export function countEntities(entities: Iterable<Entity>): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const entity of entities) {
    for (const [name, count] of Object.entries({
      [entity.kind]: 1,
      ...kindOf(entity).countParts?.(entity),
    })) {
      if (count > 0) counts[name] = (counts[name] ?? 0) + count;
    }
  }
  return counts;
}
