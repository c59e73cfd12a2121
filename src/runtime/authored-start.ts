import { InputError } from "../base/errors.ts";
import type { Edit } from "../scene/edits.ts";
import { type Entity, kindOf } from "../scene/kinds/index.ts";

import { readScene, type Scene } from "../scene/scene.ts";
import { worldProperties } from "../scene/settings.ts";
import type { Input } from "../scene/values.ts";

/**
 * The scene that a reset returns to: the start, with the changes to properties and settings that were made while
 * it ran. Changes to state, such as position, and whatever was added or removed since, are left behind.
 */
export function withLastingEdits(start: Scene, edits: readonly Edit[], nextId: number): Scene {
  let world: Input = start.world;
  const entities = new Map(start.entities.map((entity) => [entity.id, entity]));
  for (const edit of edits) {
    if (edit.type === "settings") world = { ...world, ...lasting(edit.values, worldProperties) };
    if (edit.type !== "set") continue;
    for (const id of edit.ids) {
      const entity = entities.get(id);
      if (entity)
        entities.set(id, { ...entity, ...lasting(edit.values, kindOf(entity).properties) } as Entity);
    }
  }
  try {
    return readScene({ ...start, world, entities: [...entities.values()], nextId });
  } catch (error) {
    // A change can depend on something that was made while running, such as a hinge moved to a new shape.
    if (error instanceof InputError) return readScene({ ...start, world, nextId });
    throw error;
  }
}

function lasting(values: Input, properties: Readonly<Record<string, { readonly isState?: boolean }>>): Input {
  return Object.fromEntries(Object.entries(values).filter(([name]) => !properties[name].isState));
}
