// Reading a zip archive from its directory. A size that an entry claims is checked, never trusted.
import { decodeText } from "../../base/bytes.ts";
import { crc32, inflate } from "../../base/compression.ts";
import { InputError } from "../../base/errors.ts";
import { checkSize, limits } from "../../base/limits.ts";

const [END_MARK, ENTRY_MARK] = [0x0605_4b50, 0x0201_4b50];
/** Bytes in the fixed part of the end record, of a directory entry, and of the header before an entry's data. */
const [END_BYTES, ENTRY_BYTES, HEADER_BYTES] = [22, 46, 30];
const STORED = 0;

export function unzip(bytes: Uint8Array, isWanted: (name: string) => boolean): [string, Uint8Array][] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const check = (isSound: boolean): void => {
    if (!isSound) throw new InputError("the zip archive is damaged or cut short");
  };
  const short = (at: number): number => {
    check(at >= 0 && at + 2 <= bytes.length);
    return view.getUint16(at, true);
  };
  const long = (at: number): number => short(at) + 0x1_0000 * short(at + 2);

  let end = bytes.length - END_BYTES;
  while (long(end) !== END_MARK) end--;
  const files: [string, Uint8Array][] = [];
  let unpackedBytes = 0;
  for (let left = short(end + 10), entry = long(end + 16); left > 0; left--) {
    check(long(entry) === ENTRY_MARK);
    const [method, checksum, header] = [short(entry + 10), long(entry + 16), long(entry + 42)];
    const [packedSize, size] = [long(entry + 20), long(entry + 24)];
    const nameEnd = entry + ENTRY_BYTES + short(entry + 28);
    const name = decodeText(bytes.subarray(entry + ENTRY_BYTES, nameEnd));
    // The name is followed by extra fields and a comment.
    entry = nameEnd + short(entry + 30) + short(entry + 32);
    if (!isWanted(name)) continue;
    unpackedBytes += size;
    checkSize(unpackedBytes, limits.unpackedBytes, "the unpacked data");
    checkSize(size, limits.fileBytes, name);
    const start = header + HEADER_BYTES + short(header + 26) + short(header + 28);
    const packed = bytes.subarray(start, start + packedSize);
    const file = method === STORED ? new Uint8Array(packed) : inflate(packed, limits.fileBytes);
    check(file.length === size && crc32(file) === checksum);
    files.push([name, file]);
  }
  return files;
}
