import type { Properties } from "./property.ts";

/** The same properties, listed under one heading. */
export function inSection<Declared extends Properties>(section: string, properties: Declared): Declared {
  const entries = Object.entries(properties).map(([name, property]) => [name, { ...property, section }]);
  return Object.fromEntries(entries);
}
