import { InputError } from "../base/errors.ts";
import type { Vector } from "../base/vector.ts";
import type { Edit } from "../scene/edits.ts";
import { pairSchema } from "../scene/property.ts";
import { quote, readValue } from "../scene/values.ts";
import type { World } from "../world/world.ts";

/** All that can reach a world from outside. The same inputs at the same steps give the same run. */
export type WorldInput =
  | { readonly type: "edit"; readonly edit: Edit }
  | { readonly type: "grab"; readonly id: number; readonly point: Vector }
  | { readonly type: "drag"; readonly point: Vector }
  | { readonly type: "release" }
  | { readonly type: "key"; readonly key: string; readonly isDown: boolean };

const pointSchema = pairSchema();

/** Returns the ids that an edit added or changed. */
export function applyInput(world: World, input: WorldInput): number[] {
  switch (input.type) {
    case "edit":
      return world.edit(input.edit);
    case "grab":
      world.grab(input.id, readValue(pointSchema, input.point, "point", input.type));
      return [];
    case "drag":
      world.drag(readValue(pointSchema, input.point, "point", input.type));
      return [];
    case "release":
      world.release();
      return [];
    case "key":
      world.setKey(String(input.key), input.isDown === true);
      return [];
    default:
      throw new InputError(`unknown input ${quote((input as WorldInput).type)}`);
  }
}
