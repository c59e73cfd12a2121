// File helpers shared by the build tools.
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = join(dirname(fileURLToPath(import.meta.url)), "..");

/** Every file at or under a path, as sorted paths relative to the project with forward slashes. */
export function filesUnder(path) {
  if (!existsSync(join(root, path))) return [];
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesUnder(`${path}/${name}`));
}

export const readText = (path) => readFileSync(join(root, path), "utf8");

/** Writes through a rename, so that a test running meanwhile never reads half a file. */
export function write(path, contents) {
  const target = join(root, path);
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(`${target}.${process.pid}`, contents);
  renameSync(`${target}.${process.pid}`, target);
}

/** Tells whether inputs differ from those last recorded in a stamp file, and lets the caller record them. */
export function stamp(path, inputs) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesUnder)) hash.update(file).update(readFileSync(join(root, file)));
  const digest = hash.digest("hex");
  return {
    isCurrent: existsSync(join(root, path)) && readText(path) === digest,
    record: () => write(path, digest),
  };
}
