// A scene in the fragment of an address, which a browser never sends to the server.

import { gzipSync } from "fflate";
import { fromBase64, toBase64 } from "../base/bytes.ts";
import { decompress } from "../base/compression.ts";
import { InputError } from "../base/errors.ts";
import { mostTextIn } from "../base/limits.ts";

const PREFIX = "#scene=";

/** Characters. Browsers take more, but Safari and most programs that pass links on do not. */
export const LONGEST_LINK = 64_000;
/** Bytes. No link that Jostle makes comes near it. */
const LARGEST_LINKED_SCENE = 64 * 1024 * 1024;

export function fragmentOf(file: Uint8Array): string {
  const text = toBase64(gzipSync(file, { level: 9, mtime: 0 }));
  return PREFIX + text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export const holdsScene = (fragment: string): boolean => fragment.startsWith(PREFIX);

export function fileIn(fragment: string): Uint8Array {
  const damaged = new InputError("the link is damaged or cut short");
  const text = fragment.slice(PREFIX.length);
  if (!/^[\w-]{24,}$/.test(text) || text.length % 4 === 1) throw damaged;
  const packed = fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
  const file = decompress(packed, Math.min(LARGEST_LINKED_SCENE, mostTextIn(packed.length)));
  // Gzip ends with the length of its contents.
  if (new DataView(packed.buffer).getUint32(packed.length - 4, true) !== file.length) throw damaged;
  return file;
}
