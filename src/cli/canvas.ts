import { type Canvas, createCanvas, loadImage } from "@napi-rs/canvas";
import type { CanvasHost, Picture } from "../render/textures.ts";

/** The package follows the browser's interface under type names of its own. */
export const canvasHost: CanvasHost = {
  decode: async (file) => (await loadImage(Buffer.from(file))) as unknown as Picture,
  createContext: (width, height) =>
    createCanvas(width, height).getContext("2d") as unknown as CanvasRenderingContext2D,
};

const JPEG_QUALITY = 92;

export function encodePicture(context: CanvasRenderingContext2D, name: string): Uint8Array {
  const canvas = context.canvas as unknown as Canvas;
  if (/\.bmp$/i.test(name)) return encodeBmp(context.getImageData(0, 0, canvas.width, canvas.height));
  return /\.png$/i.test(name) ? canvas.encodeSync("png") : canvas.encodeSync("jpeg", JPEG_QUALITY);
}

/** Uncompressed, 24 bits: blue, green, red, in rows from the bottom that are padded to four bytes. */
function encodeBmp({ width, height, data }: ImageData): Uint8Array {
  const HEADER_BYTES = 54;
  const rowBytes = 4 * Math.ceil((3 * width) / 4);
  const file = Buffer.alloc(HEADER_BYTES + rowBytes * height);
  file.write("BM");
  // File size, reserved, offset of the pixels, size of the second header, width, height, then planes and bits.
  [file.length, 0, HEADER_BYTES, 40, width, height, 1 | (24 << 16)].forEach((value, index) => {
    file.writeUInt32LE(value, 2 + 4 * index);
  });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [from, to] = [4 * (y * width + x), HEADER_BYTES + (height - 1 - y) * rowBytes + 3 * x];
      for (let channel = 0; channel < 3; channel++) file[to + channel] = data[from + 2 - channel];
    }
  }
  return file;
}
