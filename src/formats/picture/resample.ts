import type { Pixels } from "./pixels.ts";

/** A view of whole pixels, to move them about. The bytes are copied if they do not start on a word. */
const wordsOf = ({ rgba }: Pixels): Uint32Array =>
  rgba.byteOffset % 4 === 0
    ? new Uint32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4)
    : new Uint32Array(rgba.slice().buffer);

/** For each cell of another grid over the same picture, the pixel at its middle. */
export function sampled(values: Uint32Array, width: number, columns: number, rows: number): Uint32Array {
  const height = values.length / width;
  return new Uint32Array(columns * rows).map((_, cell) => {
    const x = Math.floor((((cell % columns) + 0.5) * width) / columns);
    return values[Math.floor(((Math.floor(cell / columns) + 0.5) * height) / rows) * width + x];
  });
}

/** The width and height at a scale, with at least one pixel each way. */
export const sizeAt = ({ width, height }: Pixels, scale: number): [number, number] => [
  Math.max(1, Math.round(width * scale)),
  Math.max(1, Math.round(height * scale)),
];

/** Takes single pixels, and so makes no new colours. */
export function thinned(pixels: Pixels, width: number, height: number): Pixels {
  return {
    ...pixels,
    width,
    height,
    rgba: new Uint8Array(sampled(wordsOf(pixels), pixels.width, width, height).buffer),
  };
}

/** Each pixel is the mean of those that it covers. A clear one has no colour, so each counts by its opacity. */
export function averaged(pixels: Pixels, width: number, height: number): Pixels {
  const rgba = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const top = Math.floor((row * pixels.height) / height);
    const bottom = Math.max(top + 1, Math.floor(((row + 1) * pixels.height) / height));
    for (let column = 0; column < width; column++) {
      const left = Math.floor((column * pixels.width) / width);
      const right = Math.max(left + 1, Math.floor(((column + 1) * pixels.width) / width));
      const sums = [0, 0, 0, 0];
      for (let y = top; y < bottom; y++) {
        for (let at = 4 * (y * pixels.width + left); at < 4 * (y * pixels.width + right); at += 4) {
          const opacity = pixels.rgba[at + 3];
          for (let channel = 0; channel < 3; channel++) sums[channel] += opacity * pixels.rgba[at + channel];
          sums[3] += opacity;
        }
      }
      const at = 4 * (row * width + column);
      for (let channel = 0; channel < 3; channel++) rgba[at + channel] = Math.round(sums[channel] / sums[3]);
      rgba[at + 3] = Math.round(sums[3] / ((bottom - top) * (right - left)));
    }
  }
  return { width, height, rgba };
}

/** Turns a picture as its EXIF orientation, from 1 to 8, says that it is to be shown. */
export function upright(pixels: Pixels, orientation = 1): Pixels {
  if (!(orientation >= 2 && orientation <= 8)) return pixels;
  const isTransposed = orientation >= 5;
  const isFromRight = [2, 3, 7, 8].includes(orientation);
  const isFromBottom = [3, 4, 6, 7].includes(orientation);
  const width = isTransposed ? pixels.height : pixels.width;
  const stored = wordsOf(pixels);
  const shown = stored.map((_, pixel) => {
    const x = isTransposed ? Math.floor(pixel / width) : pixel % width;
    const y = isTransposed ? pixel % width : Math.floor(pixel / width);
    return stored[
      (isFromBottom ? pixels.height - 1 - y : y) * pixels.width + (isFromRight ? pixels.width - 1 - x : x)
    ];
  });
  return { width, height: shown.length / width, rgba: new Uint8Array(shown.buffer) };
}
