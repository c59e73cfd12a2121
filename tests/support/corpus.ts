// Real files by other people. They are never part of the project; JOSTLE_CORPUS says where they are.
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, test } from "vitest";
import { root } from "./cli.ts";

const folder = resolve(root, process.env.JOSTLE_CORPUS ?? "../shared/corpus");

export const corpusPath = (...names) => join(folder, ...names);

export const corpusNames = (part, pattern) =>
  readdirSync(corpusPath(part)).filter((name) => pattern.test(name));

/** A corpus that was named must exist. With none named and none in the usual place, the suite says so and skips. */
export function describeCorpus(name, defineTests) {
  if (existsSync(folder)) return describe(name, defineTests);
  if (process.env.JOSTLE_CORPUS) throw new Error(`JOSTLE_CORPUS names ${folder}, which does not exist.`);
  console.warn(`Skipping "${name}": set JOSTLE_CORPUS to the corpus folder.`);
  test.skip(name, () => {});
}
