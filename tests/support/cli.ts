import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export const root = join(import.meta.dirname, "../..");
export const cliPath = join(root, "dist/cli.js");

/** Runs the built command line. */
export function jostle(...words) {
  return spawnSync(process.execPath, [cliPath, ...words.map(String)], {
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
}

/** A folder with these files that lasts as long as the test. Returns a function from a name to its path. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "jostle-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return (name = "") => join(folder, name);
}
