// The properties that scene/phun-names.ts maps one to one, read and written by their declarations.
import * as v from "valibot";
import { clamp } from "../../base/math.ts";
import { valuesOf } from "../../scene/entities.ts";
import { type Entity, kindOf, kinds } from "../../scene/kinds/index.ts";
import { PHUN_CONVERSIONS, PHUN_NAMES } from "../../scene/phun-names.ts";
import type { Color, Properties, Property } from "../../scene/property.ts";
import type { Warn } from "../../scene/scene.ts";
import type { Input } from "../../scene/values.ts";
import type { Fields } from "./fields.ts";

const accepts = (property: Property<unknown>, value: unknown): boolean => v.is(property.schema, value);

function fieldOf(fields: Fields, name: string, { type }: Property<unknown>): unknown {
  if (type === "boolean" || type === "text" || type === "color" || type === "vector")
    return fields[type](name);
  return fields.number(name);
}

/** A value out of range is brought into it. One of the wrong type stays among the fields' leftovers. */
export function readNamed(
  owner: string,
  names: Readonly<Record<string, string>>,
  properties: Properties,
  fields: Fields,
  warn: Warn,
): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const [name, ours] of Object.entries(names)) {
    const property = properties[ours];
    const value = fieldOf(fields, name, property);
    if (value === undefined) continue;
    values[ours] = value;
    const { range } = property;
    if (!range || accepts(property, value)) continue;
    // A negative size is a mirrored one.
    values[ours] = Array.isArray(value)
      ? value.map((part) => clamp(Math.abs(part), ...range))
      : clamp(value as number, ...range);
    warn(`${owner}: ${name} is out of range, so the nearest allowed value is used`);
  }
  return values;
}

/** `defaults` are Phun's, where they differ from ours. */
export function readProperties(kind: string, fields: Fields, defaults: Input, warn: Warn): Input {
  const properties = kinds.get(kind)?.properties ?? {};
  const values = {
    ...defaults,
    ...readNamed(kind, PHUN_NAMES[kind as Entity["kind"]] ?? {}, properties, fields, warn),
  };
  for (const [name, { write }] of Object.entries(PHUN_CONVERSIONS[kind as Entity["kind"]] ?? {})) {
    const value = fields.plain(name);
    if (value === undefined) continue;
    const converted = write(value, values);
    if (Object.entries(converted).every(([ours, each]) => accepts(properties[ours], each)))
      Object.assign(values, converted);
    else warn(`${kind}: ${name} has a value that cannot be used, and is ignored`);
  }
  const hsva = fields.numbers("colorHSVA");
  return {
    kind,
    ...(hsva?.length === 4 && hsva.every(Number.isFinite) && { color: fromHsva(hsva) }),
    ...values,
  };
}

/** Each channel is V·(1 − S·clamp(min(k, 4 − k), 0, 1)), with k = (n + H/60°) mod 6 and n = 5, 3, 1. */
function fromHsva([hue, ...rest]: readonly number[]): Color {
  const [saturation, value, opacity] = rest.map((part) => clamp(part, 0, 1));
  const [red, green, blue] = [5, 3, 1].map((offset) => {
    const k = (((offset + hue / 60) % 6) + 6) % 6;
    return value * (1 - saturation * clamp(Math.min(k, 4 - k), 0, 1));
  });
  return [red, green, blue, opacity];
}

/** Plain values by Phun's names. */
export function phunValuesOf(entity: Entity): Record<string, unknown> {
  const values = valuesOf(entity);
  const { properties } = kindOf(entity);
  return Object.fromEntries([
    ...Object.entries(PHUN_NAMES[entity.kind] ?? {}).map(([name, ours]) => [
      name,
      values[ours] ?? properties[ours].whenUnset ?? values[ours],
    ]),
    ...Object.entries(PHUN_CONVERSIONS[entity.kind] ?? {}).map(([name, { read }]) => [name, read(values)]),
  ]);
}
