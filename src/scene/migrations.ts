import { InputError } from "../base/errors.ts";
import { type Input, quote } from "./values.ts";

/** Rewrites a file of one version as a file of the next. */
export type Migration = (file: Input) => Input;

/**
 * Entry n − 1 takes version n to n + 1. Adding a property with a default needs none; renaming one, or changing
 * a meaning or a default, does. tests/scene/migrations.test.ts requires a sample file of every version.
 */
const migrations: readonly Migration[] = [];

export const FORMAT_VERSION = migrations.length + 1;

export function migrate(file: Input, steps: readonly Migration[] = migrations): Input {
  const version = file.jostle;
  const newest = steps.length + 1;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) {
    throw new InputError(`"jostle" must be a format version such as ${newest}, not ${quote(version)}`);
  }
  if (version > newest) {
    throw new InputError(
      `the scene has format version ${version}, and this Jostle reads up to ${newest}; update Jostle`,
    );
  }
  return { ...steps.slice(version - 1).reduce((older, step) => step(older), file), jostle: newest };
}
