import { InputError } from "../base/errors.ts";
import { type Input, quote } from "./values.ts";
import { toVersion2 } from "./version-2.ts";

/** Rewrites what was stored by one version for the next. Links and the browser's store hold scene files. */
export interface Migration {
  scene(file: Input): Input;
  /** One of the inputs of a saved run. */
  input(input: Input): Input;
}

/**
 * Entry n − 1 takes version n to n + 1. Adding a property with a default needs none; renaming one, or changing
 * a meaning or a default, does. tests/scene/migrations.test.ts requires a sample file of every version.
 */
const migrations: readonly Migration[] = [toVersion2];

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
  return { ...steps.slice(version - 1).reduce((older, step) => step.scene(older), file), jostle: newest };
}

/** An input that was recorded with a scene of this version. */
export function migrateInput(input: Input, version: number): Input {
  return migrations.slice(version - 1).reduce((older, step) => step.input(older), input);
}
