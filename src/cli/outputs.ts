// What is checked of a file before any time is spent on its contents.
import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../base/errors.ts";

const ANY_WRITE_PERMISSION = 0o222;

/** Replacing a file needs only its folder's permission, so the file's own is asked for here. */
export function checkWritable(path: string): void {
  const present = statSync(path, { throwIfNoEntry: false });
  if (present?.isDirectory()) throw new InputError("this is a folder, not a file");
  if (present && !present.isFile()) return;
  if (present && (present.mode & ANY_WRITE_PERMISSION) === 0) throw new InputError("the file is read-only");
  if (present) accessSync(path, constants.W_OK);
  accessSync(dirname(present ? realpathSync(path) : path), constants.W_OK);
}

/** The same for every path to one file, whether or not that exists yet. Pipes and devices, which hold nothing, have none. */
export function identityOf(path: string): string | undefined {
  const present = statSync(path, { throwIfNoEntry: false, bigint: true });
  if (present) return present.isFile() ? `${present.dev} ${present.ino}` : undefined;
  return join(realpathSync(dirname(path)), basename(path));
}
