// A file must open again, so saving replaces any number that is out of its property's range. This finds those.
import { valuesOf } from "./entities.ts";
import type { Entity } from "./kinds/index.ts";
import { kindOf } from "./kinds/index.ts";

/** One message for each property that a save cannot write as it is. */
export function replacedNumbers(entities: readonly Entity[]): string[] {
  return entities.flatMap((entity) =>
    Object.entries(kindOf(entity).properties)
      .filter(([name, property]) => property.isSavedWhole?.(valuesOf(entity)[name]) === false)
      .map(
        ([name]) =>
          `${entity.kind} ${entity.id}: ${name} was out of range, so another number was saved in its place`,
      ),
  );
}
