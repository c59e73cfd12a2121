import { encode } from "fast-png";
import type { Pixels } from "./pixels.ts";

export function encodePng({ width, height, rgba }: Pixels): Uint8Array {
  return encode({ width, height, data: rgba });
}

const BMP_HEADER_BYTES = 54;

/** Uncompressed, 24 bits: blue, green, red, in rows from the bottom that are padded to four bytes. */
export function encodeBmp({ width, height, rgba }: Pixels): Uint8Array {
  const rowBytes = 4 * Math.ceil((3 * width) / 4);
  const file = new Uint8Array(BMP_HEADER_BYTES + rowBytes * height);
  file.set([0x42, 0x4d]);
  // File size, reserved, offset of the pixels, size of the second header, width, height, then planes and bits.
  const header = [file.length, 0, BMP_HEADER_BYTES, 40, width, height, 1 | (24 << 16)];
  const view = new DataView(file.buffer);
  for (const [index, value] of header.entries()) view.setUint32(2 + 4 * index, value, true);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [from, to] = [4 * (y * width + x), BMP_HEADER_BYTES + (height - 1 - y) * rowBytes + 3 * x];
      for (let channel = 0; channel < 3; channel++) file[to + channel] = rgba[from + 2 - channel];
    }
  }
  return file;
}
