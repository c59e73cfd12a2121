import { type DecodedPng, decode } from "fast-png";
import { decodeLatin1 } from "../../base/bytes.ts";
import { decompress, joined } from "../../base/compression.ts";
import { InputError } from "../../base/errors.ts";
import { checkDimensions, type Pixels } from "./pixels.ts";

export const PNG_SIGNATURE = [0x89, 0x50, 0x4e, 0x47];

/** Where the header chunk holds the width, followed by the height. */
const WIDTH_OFFSET = 16;

/** Bytes of a chunk before its data, and after. */
const [CHUNK_HEAD, CHUNK_TAIL] = [8, 4];
const NEEDED_CHUNKS = ["IHDR", "PLTE", "tRNS", "IDAT", "IEND"];
/** Four samples of 16 bits, and the filter byte of a row that has only this pixel. */
const MOST_BYTES_PER_PIXEL = 9;

/** The decoder unpacks without limit. So it is given only the chunks that it needs, once their size is known to fit. */
function essentials(bytes: Uint8Array, view: DataView): Uint8Array {
  const kept = [bytes.subarray(0, CHUNK_HEAD)];
  const data: Uint8Array[] = [];
  for (let at = CHUNK_HEAD, type = ""; type !== "IEND"; ) {
    const chunk = bytes.subarray(at, at + CHUNK_HEAD + view.getUint32(at) + CHUNK_TAIL);
    type = decodeLatin1(chunk.subarray(4, CHUNK_HEAD));
    if ((type === "IHDR") !== (at === CHUNK_HEAD))
      throw new InputError("the header must come first, and once");
    if (NEEDED_CHUNKS.includes(type)) kept.push(chunk);
    if (type === "IDAT") data.push(chunk.subarray(CHUNK_HEAD, -CHUNK_TAIL));
    at += chunk.length;
  }
  const pixels = view.getUint32(WIDTH_OFFSET) * view.getUint32(WIDTH_OFFSET + 4);
  decompress(joined(data), MOST_BYTES_PER_PIXEL * pixels);
  return joined(kept);
}

export function decodePng(bytes: Uint8Array): Pixels {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length >= WIDTH_OFFSET + 8)
    checkDimensions(view.getUint32(WIDTH_OFFSET), view.getUint32(WIDTH_OFFSET + 4));
  let image: DecodedPng;
  try {
    image = decode(essentials(bytes, view), { checkCrc: true });
  } catch {
    throw new InputError("the PNG picture is damaged or cut short");
  }
  const { width, height } = image;
  const rgba = new Uint8Array(4 * width * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) rgba.set(colorAt(image, x, y), 4 * (y * width + x));
  return { width, height, rgba };
}

function colorAt(
  { width, depth, channels, data, palette, transparency }: DecodedPng,
  x: number,
  y: number,
): number[] {
  const largest = (1 << depth) - 1;
  const samples: number[] = [];
  if (depth < 8) {
    // Several pixels share a byte, from its high end, and each row starts a new byte.
    const byte = data[y * Math.ceil((width * depth) / 8) + ((x * depth) >> 3)];
    samples.push((byte >> (8 - depth - ((x * depth) & 7))) & largest);
  } else
    for (let channel = 0; channel < channels; channel++)
      samples.push(data[(y * width + x) * channels + channel]);
  if (palette) return [...(palette[samples[0]] ?? [0, 0, 0]), 255].slice(0, 4);
  const bytes = samples.map((sample) => Math.round((255 * sample) / largest));
  const isKeyedOut =
    transparency !== undefined && samples.every((sample, channel) => sample === transparency[channel]);
  const opacity = channels % 2 === 0 ? bytes[channels - 1] : isKeyedOut ? 0 : 255;
  return channels < 3 ? [bytes[0], bytes[0], bytes[0], opacity] : [bytes[0], bytes[1], bytes[2], opacity];
}
