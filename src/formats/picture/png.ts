import { type DecodedPng, decode } from "fast-png";
import { zlibSync } from "fflate";
import { decodeLatin1, encodeText } from "../../base/bytes.ts";
import { crc32, decompress, joined } from "../../base/compression.ts";
import { InputError } from "../../base/errors.ts";
import { checkDimensions, type Pixels } from "./pixels.ts";

export const PNG_SIGNATURE = [0x89, 0x50, 0x4e, 0x47];

/** Where the file holds the fields of its header chunk, and where they end. */
const HEADER = { width: 16, height: 20, depth: 24, colorType: 25, interlace: 28, end: 29 };
const INDEXED_COLOR = 3;
/** This bit of the colour type says that each pixel has its own opacity. */
const HAS_OPACITY = 4;

/** Bytes of a chunk before its data, and after. */
const [CHUNK_HEAD, CHUNK_TAIL] = [8, 4];
/** Four samples of 16 bits, and the filter byte of a row that has only this pixel. */
const MOST_BYTES_PER_PIXEL = 9;

/** The pixels of a picture that one pass holds. */
type Pass = readonly [firstX: number, firstY: number, stepX: number, stepY: number];
const WHOLE: Pass = [0, 0, 1, 1];
const ADAM7: readonly Pass[] = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];

/** The chunks that say what the samples mean, and the rows. The decoder unpacks without limit, so it gets no others. */
function essentials(bytes: Uint8Array, view: DataView): { colorChunks: Uint8Array[]; rows: Uint8Array } {
  const colorType = bytes[HEADER.colorType];
  const colorChunks: Uint8Array[] = [];
  const data: Uint8Array[] = [];
  for (let at = CHUNK_HEAD, type = ""; type !== "IEND"; ) {
    const chunk = bytes.subarray(at, at + CHUNK_HEAD + view.getUint32(at) + CHUNK_TAIL);
    type = decodeLatin1(chunk.subarray(4, CHUNK_HEAD));
    if ((type === "IHDR") !== (at === CHUNK_HEAD))
      throw new InputError("the header must come first, and once");
    at += chunk.length;
    const isSound = (): boolean => crc32(chunk.subarray(4, -CHUNK_TAIL)) === view.getUint32(at - CHUNK_TAIL);
    if (["IHDR", "IDAT", "IEND"].includes(type) && !isSound()) throw new InputError("a checksum is wrong");
    // Beside true colours, a palette is only a suggestion for screens that have few.
    if (type === "PLTE" && colorType === INDEXED_COLOR) colorChunks.push(chunk);
    if (type === "tRNS" && !(colorType & HAS_OPACITY)) colorChunks.push(chunk);
    if (type === "IDAT") data.push(chunk.subarray(CHUNK_HEAD, -CHUNK_TAIL));
  }
  const pixels = view.getUint32(HEADER.width) * view.getUint32(HEADER.height);
  return { colorChunks, rows: decompress(joined(data), MOST_BYTES_PER_PIXEL * pixels) };
}

function chunkOf(type: string, data: Uint8Array): Uint8Array {
  const chunk = joined([new Uint8Array(4), encodeText(type), data, new Uint8Array(CHUNK_TAIL)]);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, data.length);
  view.setUint32(chunk.length - CHUNK_TAIL, crc32(chunk.subarray(4, -CHUNK_TAIL)));
  return chunk;
}

/** The decoder misreads interlaced pixels of under 8 bits. So each pass is given to it as a plain picture of its own. */
function decodePasses(bytes: Uint8Array, view: DataView): Pixels {
  const width = view.getUint32(HEADER.width);
  const height = view.getUint32(HEADER.height);
  const { colorChunks, rows } = essentials(bytes, view);
  const bitsPerPixel = bytes[HEADER.depth] * CHANNELS[bytes[HEADER.colorType]];
  const pixels = { width, height, rgba: new Uint8Array(4 * width * height) };
  let start = 0;
  for (const pass of bytes[HEADER.interlace] ? ADAM7 : [WHOLE]) {
    const [firstX, firstY, stepX, stepY] = pass;
    const columnCount = Math.ceil((width - firstX) / stepX);
    const rowCount = Math.ceil((height - firstY) / stepY);
    if (columnCount <= 0 || rowCount <= 0) continue;
    const end = start + rowCount * (1 + Math.ceil((columnCount * bitsPerPixel) / 8));
    if (!(end <= rows.length)) throw new InputError("rows are missing");
    const head = joined([bytes.subarray(0, HEADER.end)]);
    new DataView(head.buffer).setUint32(HEADER.width, columnCount);
    new DataView(head.buffer).setUint32(HEADER.height, rowCount);
    head[HEADER.interlace] = 0;
    const file = joined([
      head.subarray(0, CHUNK_HEAD),
      chunkOf("IHDR", head.subarray(HEADER.width)),
      ...colorChunks,
      chunkOf("IDAT", zlibSync(rows.subarray(start, end), { level: 0 })),
      chunkOf("IEND", new Uint8Array()),
    ]);
    copyPass(decode(file, { checkCrc: true }), pass, pixels);
    start = end;
  }
  return pixels;
}

export function decodePng(bytes: Uint8Array): Pixels {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length >= HEADER.depth)
    checkDimensions(view.getUint32(HEADER.width), view.getUint32(HEADER.height));
  try {
    return decodePasses(bytes, view);
  } catch {
    throw new InputError("the PNG picture is damaged or cut short");
  }
}

const MISSING_COLOR = [0, 0, 0];

function copyPass(
  { width, height, depth, channels, data, palette, transparency }: DecodedPng,
  [firstX, firstY, stepX, stepY]: Pass,
  { width: fullWidth, rgba }: Pixels,
): void {
  const largest = (1 << depth) - 1;
  // Below 8 bits, several pixels share a byte, from its high end, and each row starts a new byte.
  const sampleAt = (x: number, y: number, channel: number): number =>
    depth < 8
      ? (data[y * Math.ceil((width * depth) / 8) + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) &
        largest
      : data[(y * width + x) * channels + channel];
  const byteAt = (x: number, y: number, channel: number): number =>
    Math.round((255 * sampleAt(x, y, channel)) / largest);
  const isKeyedOut = (x: number, y: number): boolean =>
    transparency?.every((sample, channel) => sample === sampleAt(x, y, channel)) ?? false;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = 4 * ((firstY + y * stepY) * fullWidth + firstX + x * stepX);
      const listed = palette && (palette[sampleAt(x, y, 0)] ?? MISSING_COLOR);
      for (let channel = 0; channel < 3; channel++)
        rgba[at + channel] = listed ? listed[channel] : byteAt(x, y, channels < 3 ? 0 : channel);
      if (listed) rgba[at + 3] = listed[3] ?? 255;
      else if (channels % 2 === 0) rgba[at + 3] = byteAt(x, y, channels - 1);
      else rgba[at + 3] = isKeyedOut(x, y) ? 0 : 255;
    }
  }
}
