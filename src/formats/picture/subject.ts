// What a picture shows: which part is the subject, and whether that is flat colour art or shaded.
import { CLEAR, colorsOf, distanceSquared, edgeOf, paletteOf, tally } from "./flat-colors.ts";
import type { Pixels } from "./pixels.ts";

/** Distances between colours, in steps of 0 to 255: what compression adds to a flat colour, and what makes an edge. */
const NOISE = 14;
const CONTRAST = 40;
/** The share of the picture's edge that must be one colour for that to be a backdrop. */
const BACKDROP_SHARE = 0.85;
/** Flat art has this share of its pixels in few colours: this many exact ones, or some that lie far apart. */
const FLAT_SHARE = 0.8;
const FEW_COLORS = 16;

const isWithin = (a: number, b: number, distance: number): boolean =>
  distanceSquared(a, b) <= distance * distance;

/**
 * 1 for each pixel of the subject. That is all that is not clear; or all but a plain backdrop, as far as that can be
 * reached from the edge; or else the whole picture.
 */
export function subjectOf(pixels: Pixels): Uint32Array {
  const { width } = pixels;
  const colors = colorsOf(pixels);
  const subject = colors.map((color) => Number(color !== CLEAR));
  if (subject.includes(0)) return subject;
  const edge = edgeOf(width, pixels.height);
  const [[backdrop]] = tally(edge.map((pixel) => colors[pixel]));
  const plain = edge.filter((pixel) => isWithin(colors[pixel], backdrop, NOISE));
  if (plain.length < BACKDROP_SHARE * edge.length) return subject;
  for (let pixel = plain.pop(); pixel !== undefined; pixel = plain.pop()) {
    if (subject[pixel] !== 1 || !isWithin(colors[pixel], backdrop, CONTRAST)) continue;
    subject[pixel] = 0;
    plain.push(pixel - width, pixel + width);
    if (pixel % width > 0) plain.push(pixel - 1);
    if (pixel % width < width - 1) plain.push(pixel + 1);
  }
  return subject;
}

/** Pixels on an edge are blends in any picture, and are not asked. A ramp lies mostly between a palette's colours. */
export function isShaded(pixels: Pixels, subject: Uint32Array): boolean {
  const { width } = pixels;
  const colors = colorsOf(pixels);
  const inner = colors.filter(
    (color, pixel) =>
      subject[pixel] === 1 &&
      [-width, -1, 1, width].every((step) => isWithin(color, colors[pixel + step] ?? color, CONTRAST)),
  );
  const counts = tally(inner);
  const isMost = (some: typeof counts): boolean =>
    some.reduce((sum, [, count]) => sum + count, 0) >= FLAT_SHARE * inner.length;
  if (isMost(counts.slice(0, FEW_COLORS))) return false;
  const palette = paletteOf(inner);
  return !isMost(counts.filter(([color]) => palette.some((each) => isWithin(color, each, NOISE))));
}
