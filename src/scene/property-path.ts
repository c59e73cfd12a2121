// A path names a property or a part of one: "density", "velocity.x", "color.3", "vertices.3.y" or "velocity.length".
// Sliders, logic, plots and the command line all read paths here.
import { length, type Vector } from "../base/vector.ts";
import type { Editable } from "./change.ts";
import type { Edit } from "./edits.ts";
import { valuesOf } from "./entities.ts";
import { kindOf } from "./kinds/index.ts";
import type { Properties, Property } from "./property.ts";
import { worldProperties } from "./settings.ts";
import type { Input } from "./values.ts";

export const AXES = ["x", "y"];

export const splitPath = (path: string): string[] => path.trim().split(".");

/** A number, a boolean, or an infinity as a report writes it. */
export const isScalar = (value: unknown): boolean =>
  ["number", "boolean"].includes(typeof value) || value === "inf";

export const isPair = (value: unknown): value is Vector =>
  Array.isArray(value) && value.length === 2 && value.every(isScalar);

/** Axes become places. Points are held flat, so "3.y" is the number at 7. */
function keysWithin(held: unknown, parts: readonly string[]): string[] {
  const keys = parts.map((part) => (AXES.includes(part) ? String(AXES.indexOf(part)) : part));
  return ArrayBuffer.isView(held) && keys.length === 2
    ? [String(2 * Number(keys[0]) + Number(keys[1]))]
    : keys;
}

function memberOf(held: unknown, key: string): unknown {
  if (key === "length" && isPair(held)) return length(held);
  return typeof held === "object" && held !== null && Object.hasOwn(held, key)
    ? (held as Input)[key]
    : undefined;
}

/** What lies below a value, by the parts of a path that follow its name. */
export const partAt = (held: unknown, parts: readonly string[]): unknown =>
  keysWithin(held, parts).reduce(memberOf, held);

export const settingEdit = (
  subject: number | null,
  values: Input,
): Extract<Edit, { type: "set" | "settings" }> =>
  subject === null ? { type: "settings", values } : { type: "set", ids: [subject], values };

/** A property, or one number within it, that can be read and set. */
export interface Binding {
  readonly property: Property<unknown>;
  /** Whether it is one number of a pair, a colour or a list. */
  readonly isPart: boolean;
  readonly value: unknown;
  editFor(value: unknown): ReturnType<typeof settingEdit>;
}

/** The subject is an entity's id, or `null` for the world's settings. A path that names nothing gives `undefined`. */
export function bindPath(world: Editable, subject: number | null, path: string): Binding | undefined {
  const [name, ...parts] = splitPath(path);
  const entity = subject === null ? undefined : world.find(subject);
  const properties: Properties = entity ? kindOf(entity).properties : worldProperties;
  if (!Object.hasOwn(properties, name)) return undefined;
  const property = properties[name];
  const whole = (entity ? valuesOf(entity) : (world.settings as Input))[name] ?? property.whenUnset ?? null;
  // A pair that is left unset can still be given one of its numbers.
  const held = parts.length > 0 && property.type === "vector" ? (whole ?? [0, 0]) : whole;
  const keys = keysWithin(held, parts);
  const isPart = keys.length > 0;
  if (keys.length > 1 || (isPart && (!/^\d+$/.test(keys[0]) || typeof partAt(held, parts) !== "number")))
    return undefined;
  return {
    property,
    isPart,
    value: partAt(whole, parts),
    editFor: (value) =>
      settingEdit(subject, { [name]: isPart ? (held as unknown[]).with(Number(keys[0]), value) : value }),
  };
}
