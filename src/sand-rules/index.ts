import BUILT_IN_PHYSICS from "../../examples/sand/built-in.txt?raw";
import { InputError } from "../base/errors.ts";
import { didYouMean } from "../base/suggest.ts";
import type { Physics } from "./physics.ts";
import { readPhysics } from "./read.ts";

export { BUILT_IN_PHYSICS };

/** Every edit of a grid asks for its physics again, so the last few are kept. */
const MOST_KEPT = 8;
const kept = new Map<string, Physics>();

/** `null` is the built-in physics. */
export function physicsOf(source: string | null): Physics {
  const text = source ?? BUILT_IN_PHYSICS;
  const physics = kept.get(text) ?? readPhysics(text);
  kept.delete(text);
  kept.set(text, physics);
  if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
  return physics;
}

export function elementNamed({ indexOf }: Physics, name: string): number {
  const index = indexOf.get(name);
  if (index === undefined)
    throw new InputError(`unknown element "${name}"${didYouMean(name, indexOf.keys())}`);
  return index;
}

export function warningsOf({ faults }: Physics): string[] {
  return faults.map(({ line, message }) => `line ${line}: ${message}`);
}
