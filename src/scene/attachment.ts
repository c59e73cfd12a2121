// How entities hang together, read from their kinds' declarations.
import type { Editable } from "./change.ts";
import { valuesOf } from "./entities.ts";
import { type Entity, kindOf } from "./kinds/index.ts";

const namesByKind = new Map<string, string[]>();

/** The names of an entity's properties that point at one other entity, or at a list of them. */
export function namesOf(entity: Entity, type: "reference" | "references"): readonly string[] {
  const key = `${entity.kind} ${type}`;
  const { properties } = kindOf(entity);
  const names =
    namesByKind.get(key) ?? Object.keys(properties).filter((name) => properties[name].type === type);
  namesByKind.set(key, names);
  return names;
}

/** The ids of what an entity is attached to, apart from the background. */
export const holdersOf = (entity: Entity): number[] =>
  namesOf(entity, "reference").flatMap((name) => (valuesOf(entity)[name] as number | null) ?? []);

/** The ids, with those of the joints and other things that are attached to nothing else. */
export function withAttached(world: Editable, ids: Iterable<number>): Set<number> {
  const all = new Set(ids);
  for (const entity of world.declared()) {
    const holders = holdersOf(entity);
    if (holders.length > 0 && holders.every((id) => all.has(id))) all.add(entity.id);
  }
  return all;
}
