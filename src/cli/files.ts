import {
  closeSync,
  existsSync,
  openSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { InputError, messageOf } from "../base/errors.ts";
import { checkSize, limits } from "../base/limits.ts";
import { type OpenedFile, openFile, saveFile } from "../formats/index.ts";
import { refusePhyzFile } from "../formats/phyz/index.ts";
import type { Scene } from "../scene/scene.ts";
import type { LogLine } from "../script/runner.ts";
import { inGalleryOrAsGiven, nearSceneName } from "./gallery.ts";

const SYSTEM_CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "a part of the path is not a folder",
  EISDIR: "this is a folder, not a file",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
};

/** Runs work on a file, and puts the file's name in front of any fault in it. */
export function about<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    return blame(path, error);
  }
}

export function blame(path: string, error: unknown): never {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!(error instanceof InputError) && !syscall) throw error;
  throw new InputError(`${path}: ${SYSTEM_CAUSES[code ?? ""] ?? messageOf(error)}`);
}

export function readBytes(path: string): Uint8Array {
  return about(path, () => {
    refusePhyzFile(path);
    const file = inGalleryOrAsGiven(path);
    if (!existsSync(file) && nearSceneName(path))
      throw new InputError(SYSTEM_CAUSES.ENOENT + nearSceneName(path));
    const stats = statSync(file);
    checkSize(stats.size, limits.fileBytes, "the file");
    return stats.isFile() ? readFileSync(file) : readStream(file);
  });
}

/** A pipe or a device does not tell its size, and may never end. */
function readStream(path: string): Uint8Array {
  const [stream, bytes] = [openSync(path, "r"), Buffer.allocUnsafe(limits.fileBytes + 1)];
  try {
    for (let length = 0; ; ) {
      const count = readSync(stream, bytes, length, bytes.length - length, null);
      if (count === 0) return Buffer.from(bytes.subarray(0, length));
      length += count;
      checkSize(length, limits.fileBytes, "the file");
    }
  } finally {
    closeSync(stream);
  }
}

export function openPath(path: string): OpenedFile {
  const bytes = readBytes(path);
  return about(path, () => openFile(bytes));
}

/** Writes beside the target and then renames, so the target is never half written. A link, pipe or device stays what it is. */
export function writeWhole(path: string, contents: Uint8Array | string): void {
  about(path, () => {
    const present = statSync(path, { throwIfNoEntry: false });
    if (present && !present.isFile()) return writeFileSync(path, contents);
    const target = present ? realpathSync(path) : path;
    const temporary = `${target}.${process.pid}.part`;
    try {
      writeFileSync(temporary, contents, { mode: present?.mode });
      renameSync(temporary, target);
    } finally {
      if (statSync(temporary, { throwIfNoEntry: false })) rmSync(temporary);
    }
  });
}

export function savePath(path: string, scene: Scene): void {
  const { bytes, warnings } = about(path, () => saveFile(scene, path));
  writeWhole(path, bytes);
  printWarnings(path, warnings);
}

export function printWarnings(path: string, warnings: readonly string[]): void {
  for (const warning of warnings) console.error(`${path}: warning: ${warning}`);
}

/** Passes on what scripts print. Their faults are among the world's warnings. */
export function printingTo(write: (text: string) => void): (line: LogLine) => void {
  return ({ type, text }) => {
    if (type === "print") write(text);
  };
}
