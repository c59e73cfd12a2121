import { Decompress } from "fflate";
import { InputError } from "./errors.ts";
import { checkSize, limits } from "./limits.ts";

/** Bytes fed at a time. Deflate expands at most 1032-fold, so a bomb is caught within 17 MB of the limit. */
const SLICE_BYTES = 16_384;

/** Unpacks gzip, zlib or raw deflate data, refusing as soon as it grows past `limit`. */
export function decompress(
  packed: Uint8Array,
  limit: number = limits.unpackedBytes,
): Uint8Array<ArrayBuffer> {
  const chunks: Uint8Array[] = [];
  let total = 0;
  const stream = new Decompress((chunk) => {
    total += chunk.length;
    checkSize(total, limit, "the unpacked data");
    chunks.push(chunk);
  });
  try {
    for (let start = 0; start < packed.length; start += SLICE_BYTES) {
      stream.push(packed.subarray(start, start + SLICE_BYTES), start + SLICE_BYTES >= packed.length);
    }
  } catch (error) {
    throw error instanceof InputError ? error : new InputError("the packed data is damaged or cut short");
  }
  const bytes = new Uint8Array(total);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
