import type { Entity } from "../../scene/kinds/index.ts";
import type { Textures } from "../../scene/scene.ts";
import type { Settings } from "../../scene/settings.ts";

/** One version of a scene. */
export interface Side {
  readonly settings: Settings;
  find(id: number): Entity | undefined;
}

/** What one action did to a scene. */
export interface Difference {
  readonly before: Side;
  readonly after: Side;
  /** The entities that it added, changed or removed. */
  readonly ids: readonly number[];
  readonly nextId: number;
  /** The pictures that it added. */
  readonly textures?: Textures | undefined;
  /**
   * The properties that it set by name, of an entity or with `null` of the world; a script as "scripts.NAME". They
   * count as changed even if the run had already brought them to the same value.
   */
  namedIn(id: number | null): readonly string[];
}

/** Thrown where a difference means nothing in the scene that it is to be carried to. */
export class Untranslatable extends Error {}

/** For the plain data of scenes. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (ArrayBuffer.isView(a)) {
    const first = a as Float64Array;
    const second = b as Float64Array;
    if (first.length !== second.length) return false;
    for (let index = 0; index < first.length; index++) if (first[index] !== second[index]) return false;
    return true;
  }
  const members = Object.entries(a);
  return (
    members.length === Object.keys(b).length &&
    members.every(([name, member]) => isSame(member, (b as Record<string, unknown>)[name]))
  );
}
