// Fills triangles with parts of a picture. A canvas would take a call for each of thousands, and leave seams.

/** Red, green, blue and opacity in each word, lowest first, in rows from the top. */
export interface Texels {
  readonly width: number;
  readonly height: number;
  readonly words: Uint32Array;
}

/** x and y in pixels of the target, then x and y in texels, for each corner of a mesh. */
export const CORNER_NUMBERS = 4;

/** The share of its size by which a picture's edge is carried on outward. */
const OVERHANG = 0.05;
/** Pixels. Two triangles must not both miss a pixel on their common side. */
const SLACK = 1e-3;
const EVEN_BYTES = 0x00ff00ff;

/** Multiplies the colours by their opacity in place, so that blending a clear texel in does not darken an edge. */
export function premultiply(bytes: Uint8ClampedArray): void {
  for (let at = 0; at < bytes.length; at += 4)
    for (let channel = 0; channel < 3; channel++) bytes[at + channel] *= bytes[at + 3] / 255;
}

/** Of two words, with the second's share in 256ths. Two channels are blended at once. */
function blend(first: number, second: number, share: number): number {
  const rest = 256 - share;
  const even = Math.imul(first & EVEN_BYTES, rest) + Math.imul(second & EVEN_BYTES, share);
  const odd = Math.imul((first >>> 8) & EVEN_BYTES, rest) + Math.imul((second >>> 8) & EVEN_BYTES, share);
  return ((even >>> 8) & EVEN_BYTES) | (odd & ~EVEN_BYTES);
}

function unpremultiplied(word: number): number {
  const opacity = word >>> 24;
  if (opacity === 255 || opacity === 0) return word;
  const gain = 255 / opacity;
  const green = ((word >>> 8) & 255) * gain;
  const blue = ((word >>> 16) & 255) * gain;
  return ((word & 255) * gain) | (green << 8) | (blue << 16) | (opacity << 24);
}

/** `source` is premultiplied and `target` is not. What lies beyond the source gets the word `plain`. */
export function warp(
  target: Texels,
  source: Texels,
  corners: ArrayLike<number>,
  triangles: ArrayLike<number>,
  plain: number,
): void {
  for (let at = 0; at < triangles.length; at += 3) {
    const a = CORNER_NUMBERS * triangles[at];
    const b = CORNER_NUMBERS * triangles[at + 1];
    const c = CORNER_NUMBERS * triangles[at + 2];
    fillTriangle(target, source, corners, a, b, c, plain);
  }
}

/** Where the side from p to q crosses a row, or not a number if it does not. */
function crossing(corners: ArrayLike<number>, p: number, q: number, y: number): number {
  const share = (y - corners[p + 1]) / (corners[q + 1] - corners[p + 1]);
  return share >= 0 && share <= 1 ? corners[p] + share * (corners[q] - corners[p]) : Number.NaN;
}

function fillTriangle(
  target: Texels,
  { width, height, words }: Texels,
  corners: ArrayLike<number>,
  a: number,
  b: number,
  c: number,
  plain: number,
): void {
  const firstX = corners[b] - corners[a];
  const firstY = corners[b + 1] - corners[a + 1];
  const secondX = corners[c] - corners[a];
  const secondY = corners[c + 1] - corners[a + 1];
  const area = firstX * secondY - firstY * secondX;
  if (area === 0) return;
  // The texel (u, v) is linear in the pixel (x, y), with these slopes.
  const firstU = corners[b + 2] - corners[a + 2];
  const firstV = corners[b + 3] - corners[a + 3];
  const secondU = corners[c + 2] - corners[a + 2];
  const secondV = corners[c + 3] - corners[a + 3];
  const uByX = (firstU * secondY - secondU * firstY) / area;
  const uByY = (secondU * firstX - firstU * secondX) / area;
  const vByX = (firstV * secondY - secondV * firstY) / area;
  const vByY = (secondV * firstX - firstV * secondX) / area;

  const pixels = target.words;
  const overhang = 1 + OVERHANG * Math.max(width, height);
  const firstRow = Math.max(0, Math.ceil(Math.min(corners[a + 1], corners[b + 1], corners[c + 1]) - 0.5));
  const lastRow = Math.min(target.height - 1, Math.max(corners[a + 1], corners[b + 1], corners[c + 1]) - 0.5);
  for (let row = firstRow; row <= lastRow; row++) {
    const y = row + 0.5;
    let left = Infinity;
    let right = -Infinity;
    for (let side = 0; side < 3; side++) {
      const x = crossing(corners, side === 0 ? b : a, side === 1 ? b : c, y);
      if (x < left) left = x;
      if (x > right) right = x;
    }
    const first = Math.max(0, Math.ceil(left - 0.5 - SLACK));
    const last = Math.min(target.width - 1, Math.floor(right - 0.5 + SLACK));
    // Texels have their middles at halves.
    let u = corners[a + 2] + (first + 0.5 - corners[a]) * uByX + (y - corners[a + 1]) * uByY - 0.5;
    let v = corners[a + 3] + (first + 0.5 - corners[a]) * vByX + (y - corners[a + 1]) * vByY - 0.5;
    for (let column = first; column <= last; column++, u += uByX, v += vByX) {
      const pixel = row * target.width + column;
      if (!(u > -overhang && v > -overhang && u < width + overhang && v < height + overhang)) {
        pixels[pixel] = plain;
        continue;
      }
      const across = Math.min(Math.max((256 * u) | 0, 0), (width - 1) << 8);
      const down = Math.min(Math.max((256 * v) | 0, 0), (height - 1) << 8);
      const upper = (down >> 8) * width + (across >> 8);
      const lower = down & 255 ? upper + width : upper;
      const beside = across & 255 ? 1 : 0;
      const word = blend(
        blend(words[upper] | 0, words[upper + beside] | 0, across & 255),
        blend(words[lower] | 0, words[lower + beside] | 0, across & 255),
        down & 255,
      );
      // A clear part of one piece must not rub out another piece that lies behind it.
      if (word >>> 24 >= pixels[pixel] >>> 24) pixels[pixel] = unpremultiplied(word);
    }
  }
}
