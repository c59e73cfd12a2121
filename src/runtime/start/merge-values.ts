// Three-way merging of properties: what changed from `before` to `after` is changed in `target`, and nothing else.
import type { Properties } from "../../scene/property.ts";
import type { SandCells } from "../../scene/sand-cells.ts";
import type { Input } from "../../scene/values.ts";
import type { Sources } from "../../script/state.ts";
import { SHARED } from "../../thyme/sharing.ts";
import { isSame } from "./difference.ts";

export interface Versions<Value> {
  readonly before: Value;
  readonly after: Value;
  readonly target: Value;
}

/** The properties that hold Thyme by name. Each script and variable in them is a value of its own. */
const SOURCE_PROPERTIES = ["scripts", "globals"];

/** `named` is as in `Difference`. */
export function mergeValues(
  properties: Properties,
  { before, after, target }: Versions<Input>,
  named: readonly string[],
): Input {
  const merge = (name: string): unknown => {
    if (!(name in before && name in target)) return after[name];
    const versions = { before: before[name], after: after[name], target: target[name] };
    if (SOURCE_PROPERTIES.includes(name))
      return mergeSources(versions as Versions<Sources>, (key) => named.includes(`${name}.${key}`));
    if (properties[name].type === "references") return mergeLists(versions as Versions<readonly number[]>);
    if (isSame(versions.before, versions.after)) return named.includes(name) ? after[name] : target[name];
    if (name === "position") return mergeCoordinates(versions as Versions<readonly number[]>);
    if (name === "cells" && !named.includes(name)) return mergeCells(versions as Versions<SandCells | null>);
    return after[name];
  };
  return { ...after, ...Object.fromEntries(Object.keys(properties).map((name) => [name, merge(name)])) };
}

export function mergeSources(
  { before, after, target }: Versions<Sources>,
  isNamed: (key: string) => boolean,
): Sources {
  const changed = Object.keys(after).filter((key) => after[key] !== before[key] || isNamed(key));
  const isDropped = (key: string): boolean => Object.hasOwn(before, key) && !Object.hasOwn(after, key);
  if (changed.length === 0 && !Object.keys(target).some(isDropped)) return target;
  // Labels of shared objects agree only among texts that were written together.
  if (changed.some((key) => after[key].includes(SHARED)))
    changed.push(...Object.keys(after).filter((key) => after[key].includes(SHARED)));
  return Object.fromEntries([
    ...Object.entries(target).filter(([key]) => !isDropped(key)),
    ...changed.map((key) => [key, after[key]]),
  ]);
}

/** The target may list things that the run has destroyed. They stay. */
function mergeLists({ before, after, target }: Versions<readonly number[]>): readonly number[] {
  if (isSame(before, after)) return target;
  const known = new Set([...before, ...after]);
  return [...after, ...target.filter((id) => !known.has(id))];
}

/** Typing an x for a thing that has fallen leaves it its height at the start. */
const mergeCoordinates = ({ before, after, target }: Versions<readonly number[]>): number[] =>
  after.map((value, axis) => (value === before[axis] ? target[axis] : value));

/** All three must be of one size and physics. */
function mergeCells({ before, after, target }: Versions<SandCells | null>): SandCells | null {
  if (!before || !after || !target) return after;
  const words = target.words.slice();
  for (let cell = 0; cell < words.length; cell++)
    if (after.words[cell] !== before.words[cell]) words[cell] = after.words[cell];
  return { ...target, words };
}
