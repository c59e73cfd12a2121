import { InputError } from "../../base/errors.ts";
import { checkDimensions, type Pixels } from "./pixels.ts";

const FILE_HEADER_BYTES = 14;
/** The sizes by which the versions of the second header are told apart. The first is OS/2's short one. */
const HEADER_SIZES = [12, 40, 52, 56, 64, 108, 124];
const [PLAIN, RUNS_OF_8, RUNS_OF_4, MASKED, MASKED_WITH_OPACITY] = [0, 1, 2, 3, 6];
const MASKS_OFFSET = 54;

export function isBmp(bytes: Uint8Array): boolean {
  const hasHeader = HEADER_SIZES.includes(bytes[FILE_HEADER_BYTES]) && bytes[FILE_HEADER_BYTES + 1] === 0;
  return bytes[0] === 0x42 && bytes[1] === 0x4d && hasHeader;
}

export function decodeBmp(bytes: Uint8Array): Pixels {
  try {
    return readBmp(new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
  } catch (error) {
    throw error instanceof RangeError ? new InputError("the BMP picture is damaged or cut short") : error;
  }
}

function readBmp(view: DataView): Pixels {
  const dataOffset = view.getUint32(10, true);
  const headerBytes = view.getUint32(FILE_HEADER_BYTES, true);
  const isShort = headerBytes === HEADER_SIZES[0];
  const width = isShort ? view.getUint16(18, true) : view.getInt32(18, true);
  const signedHeight = isShort ? view.getUint16(20, true) : view.getInt32(22, true);
  const height = Math.abs(signedHeight);
  const bits = view.getUint16(isShort ? 24 : 28, true);
  const compression = isShort ? PLAIN : view.getUint32(30, true);
  checkDimensions(width, height);
  const isKnown = [PLAIN, RUNS_OF_8, RUNS_OF_4, MASKED, MASKED_WITH_OPACITY].includes(compression);
  if (!isKnown || ![1, 2, 4, 8, 16, 24, 32].includes(bits)) {
    throw new InputError(
      `a BMP picture of ${bits} bits and compression ${compression} cannot be read; save it as PNG`,
    );
  }

  const masks = channelMasks(view, bits, compression, headerBytes);
  const rgba = new Uint8Array(4 * width * height);
  const paint = (x: number, row: number, value: number): void => {
    if (x >= width || row >= height) return;
    const entry = FILE_HEADER_BYTES + headerBytes + value * (isShort ? 3 : 4);
    const color =
      bits <= 8
        ? [view.getUint8(entry + 2), view.getUint8(entry + 1), view.getUint8(entry), 255]
        : masks.map((mask) => (mask === 0 ? 255 : Math.round((255 * ((value & mask) >>> 0)) / mask)));
    // Rows run from the bottom unless the height is negative.
    rgba.set(color, 4 * ((signedHeight < 0 ? row : height - 1 - row) * width + x));
  };
  if (compression === RUNS_OF_8 || compression === RUNS_OF_4) readRuns(view, dataOffset, bits, paint);
  else {
    const rowBytes = 4 * Math.ceil((width * bits) / 32);
    for (let row = 0; row < height; row++) {
      for (let x = 0; x < width; x++) paint(x, row, valueAt(view, dataOffset + row * rowBytes, x, bits));
    }
  }
  return { width, height, rgba };
}

/** Red, green, blue and opacity. A mask of zero stands for a full channel. */
function channelMasks(view: DataView, bits: number, compression: number, headerBytes: number): number[] {
  if (compression < MASKED)
    return bits === 16 ? [0x7c00, 0x03e0, 0x001f, 0] : [0xff0000, 0x00ff00, 0x0000ff, 0];
  const count = compression === MASKED_WITH_OPACITY || headerBytes >= 56 ? 4 : 3;
  return [0, 1, 2, 3].map((channel) =>
    channel < count ? view.getUint32(MASKS_OFFSET + 4 * channel, true) : 0,
  );
}

function valueAt(view: DataView, start: number, index: number, bits: number): number {
  const offset = start + ((index * bits) >> 3);
  if (bits <= 8) return (view.getUint8(offset) >> (8 - bits - ((index * bits) & 7))) & ((1 << bits) - 1);
  if (bits === 32) return view.getUint32(offset, true);
  return view.getUint16(offset, true) | (bits === 24 ? view.getUint8(offset + 2) << 16 : 0);
}

/** Pairs of bytes: a count and a value to repeat, or zero and one of the codes below, or zero and a count of literals. */
function readRuns(
  view: DataView,
  start: number,
  bits: number,
  paint: (x: number, row: number, value: number) => void,
): void {
  const [END_OF_ROW, END_OF_PICTURE, JUMP] = [0, 1, 2];
  for (let offset = start, x = 0, row = 0; ; ) {
    const [count, code] = [view.getUint8(offset), view.getUint8(offset + 1)];
    offset += 2;
    if (count > 0)
      for (let index = 0; index < count; index++)
        paint(x++, row, valueAt(view, offset - 1, index % (8 / bits), bits));
    else if (code === END_OF_PICTURE) return;
    else if (code === END_OF_ROW) [x, row] = [0, row + 1];
    else if (code === JUMP) [x, row] = [x + view.getUint8(offset++), row + view.getUint8(offset++)];
    else {
      for (let index = 0; index < code; index++) paint(x++, row, valueAt(view, offset, index, bits));
      offset += 2 * Math.ceil((code * bits) / 16);
    }
  }
}
