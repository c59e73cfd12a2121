// Unpacking that stops at a limit and checks its result. fflate does neither.
import { Gunzip, Inflate, Unzlib } from "fflate";
import { startsWith } from "./bytes.ts";
import { InputError } from "./errors.ts";
import { checkSize } from "./limits.ts";

/** Bytes fed at a time. Deflate expands at most 1032-fold, so a bomb is caught within 17 MB of the limit. */
const SLICE_BYTES = 16_384;

export const GZIP_SIGNATURE = [0x1f, 0x8b];

const damaged = (): InputError => new InputError("the packed data is damaged or cut short");

const CRC_TABLE = new Int32Array(256).map((_, byte) => {
  let remainder = byte;
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb8_8320 : 0);
  return remainder;
});

/** The checksum of zip and gzip. */
export function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let index = 0; index < bytes.length; index++)
    crc = CRC_TABLE[(crc ^ bytes[index]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** The checksum of zlib: a running sum of the bytes, and the sum of those sums. */
function adler32(bytes: Uint8Array): number {
  const MODULUS = 65_521;
  let [sum, sumOfSums] = [1, 0];
  for (let index = 0; index < bytes.length; index++) {
    sum = (sum + bytes[index]) % MODULUS;
    sumOfSums = (sumOfSums + sum) % MODULUS;
  }
  return sumOfSums * 0x1_0000 + sum;
}

/** Some programs pad a file after its checksum, so that is searched for from the end. */
function endsWithChecksum(packed: Uint8Array, checksum: number, isLittleEndian: boolean): boolean {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  for (let at = packed.length - 4; at >= 0; at--)
    if (view.getUint32(at, isLittleEndian) === checksum) return true;
  return false;
}

export function joined(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(chunks.reduce((total, { length }) => total + length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

function drain(
  stream: Gunzip | Inflate | Unzlib,
  packed: Uint8Array,
  limit: number,
  onChunk: (total: number) => void = () => {},
): Uint8Array<ArrayBuffer> {
  const chunks: Uint8Array[] = [];
  let total = 0;
  stream.ondata = (chunk: Uint8Array) => {
    total += chunk.length;
    checkSize(total, limit, "the unpacked data");
    chunks.push(chunk);
    onChunk(total);
  };
  try {
    for (let start = 0; start < packed.length; start += SLICE_BYTES)
      stream.push(packed.subarray(start, start + SLICE_BYTES), start + SLICE_BYTES >= packed.length);
  } catch (error) {
    throw error instanceof InputError ? error : damaged();
  }
  return joined(chunks);
}

/** Unpacks raw deflate data, which has no checksum. */
export const inflate = (packed: Uint8Array, limit: number): Uint8Array => drain(new Inflate(), packed, limit);

/** Unpacks gzip or zlib data, refusing as soon as it grows past `limit` bytes. */
export function decompress(packed: Uint8Array, limit: number): Uint8Array<ArrayBuffer> {
  if (!startsWith(packed, GZIP_SIGNATURE)) {
    const bytes = drain(new Unzlib(), packed, limit);
    if (!endsWithChecksum(packed, adler32(bytes), false)) throw damaged();
    return bytes;
  }
  // Gzip files can be joined end to end, and then each has its own checksum. The last is checked.
  const stream = new Gunzip();
  let [unpacked, lastStart] = [0, 0];
  stream.onmember = () => {
    lastStart = unpacked;
  };
  const bytes = drain(stream, packed, limit, (total) => {
    unpacked = total;
  });
  if (!endsWithChecksum(packed, crc32(bytes.subarray(lastStart)), true)) throw damaged();
  return bytes;
}
