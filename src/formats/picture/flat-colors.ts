// Turns a picture into patches of flat colour. Noise and soft edges would otherwise make a rim of loose vertices.
import type { Vector } from "../../base/vector.ts";
import type { Pixels } from "./pixels.ts";

/** No colour is this, since colours are stored with full opacity. */
export const CLEAR = 0;
const [HALF_OPAQUE, OPAQUE] = [128, 0xff00_0000];

/** A picture with more colours than this is a photograph, or noisy, and is reduced to a palette. */
const MOST_EXACT_COLORS = 256;
/** So is one with more than this many, if its neighbouring pixels often differ by no more than a speck. */
const FEWEST_NOISY_COLORS = 16;
const SPECK = 20;
/** In steps of 0 to 255: the least distance between the palette's colours. */
const PALETTE_SPACING = 56;
/** How far from the line between two colours a blend of them may lie, in an exact picture and a reduced one. */
const [EXACT_BLEND, REDUCED_BLEND] = [6, 40];
/** How far from a flat colour its ringing may lie. */
const RINGING = 2 * PALETTE_SPACING;
/** A colour is flat if at least this share of its pixels are the corner of a 2 × 2 block of it. */
const FLAT_SHARE = 0.2;
/** Pixels. A soft edge is no wider than this on either side. */
const EDGE_REACH = 2;

export const channelsOf = (color: number): number[] => [
  (color >> 16) & 0xff,
  (color >> 8) & 0xff,
  color & 0xff,
];

export function distanceSquared(a: number, b: number): number {
  const red = ((a >> 16) & 0xff) - ((b >> 16) & 0xff);
  const green = ((a >> 8) & 0xff) - ((b >> 8) & 0xff);
  const blue = (a & 0xff) - (b & 0xff);
  return red * red + green * green + blue * blue;
}

/** The values with their counts, the commonest first. */
export function tally(values: Iterable<number>): [value: number, count: number][] {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

const nearest = (color: number, choices: readonly number[]): number =>
  choices.reduce((best, each) => (distanceSquared(color, each) < distanceSquared(color, best) ? each : best));

/** A number for the colour of each pixel. */
export function colorsOf({ width, height, rgba }: Pixels): Uint32Array {
  return new Uint32Array(width * height).map((_, pixel) => {
    const at = 4 * pixel;
    return rgba[at + 3] < HALF_OPAQUE
      ? CLEAR
      : OPAQUE | (rgba[at] << 16) | (rgba[at + 1] << 8) | rgba[at + 2];
  });
}

/** The pixels along a picture's four sides. */
export function edgeOf(width: number, height: number): number[] {
  const edge: number[] = [];
  for (let y = 0; y < height; y++) {
    const step = y === 0 || y === height - 1 ? 1 : Math.max(1, width - 1);
    for (let x = 0; x < width; x += step) edge.push(y * width + x);
  }
  return edge;
}

/** A grey picture that was once a JPEG has few colours, but shows its noise in specks. Clean art changes colour mostly in leaps. */
function isNoisy(colors: Uint32Array): boolean {
  const distinct = new Set<number>();
  if (colors.some((color) => distinct.add(color).size > MOST_EXACT_COLORS)) return true;
  let specks = 0;
  let leaps = 0;
  for (let pixel = 1; pixel < colors.length; pixel++) {
    const squared = distanceSquared(colors[pixel], colors[pixel - 1]);
    if (squared > SPECK * SPECK) leaps++;
    else if (squared > 0) specks++;
  }
  return distinct.size > FEWEST_NOISY_COLORS && specks > leaps;
}

/** One colour for each pixel. The background, which is what is clear, or else the commonest edge colour, is `CLEAR`. */
export function flatColors(pixels: Pixels): Uint32Array {
  const { width, height } = pixels;
  const exact = colorsOf(pixels);
  const colors =
    pixels.isLossy || isNoisy(exact)
      ? sharpened(reduced(exact), width, true)
      : sharpened(exact, width, false);
  if (colors.includes(CLEAR)) return colors;
  const [[background]] = tally(edgeOf(width, height).map((pixel) => colors[pixel]));
  return colors.map((color) => (color === background ? CLEAR : color));
}

const binOf = (color: number): number => color & 0xf8f8f8;

/** It takes colours from the commonest down, passing over any that is near one that it has. */
export function paletteOf(colors: Uint32Array): number[] {
  const solid = colors.filter((color) => color !== CLEAR);
  const commonest = new Map(
    tally(solid)
      .reverse()
      .map(([color]) => [binOf(color), color]),
  );
  const palette: number[] = [];
  for (const [bin] of tally(solid.map(binOf))) {
    const color = commonest.get(bin) as number;
    if (palette.every((each) => distanceSquared(color, each) >= PALETTE_SPACING * PALETTE_SPACING))
      palette.push(color);
  }
  return palette;
}

function reduced(colors: Uint32Array): Uint32Array {
  const palette = paletteOf(colors);
  const choices = new Map<number, number>();
  return colors.map((color) => {
    if (color === CLEAR) return CLEAR;
    if (!choices.has(binOf(color))) choices.set(binOf(color), nearest(color, palette));
    return choices.get(binOf(color)) as number;
  });
}

function isBlend(color: number, a: number, b: number, tolerance: number): boolean {
  const [toA, toB, between] = [distanceSquared(color, a), distanceSquared(color, b), distanceSquared(a, b)];
  const along = (toA + between - toB) / (2 * between);
  return along > 0 && along < 1 && toA - along * along * between <= tolerance * tolerance;
}

/**
 * A pixel that is no flat colour, but a blend of two that lie about it, takes the nearer of those. In a
 * reduced picture it may also be the ringing that compression leaves beside an edge, and takes the colour that it is near.
 */
function sharpened(colors: Uint32Array, width: number, isReduced: boolean): Uint32Array {
  const tolerance = isReduced ? REDUCED_BLEND : EXACT_BLEND;
  const isBlock = (color: number, pixel: number): boolean =>
    pixel % width < width - 1 &&
    colors[pixel + 1] === color &&
    colors[pixel + width] === color &&
    colors[pixel + width + 1] === color;
  const blocks = new Map(tally(colors.filter(isBlock)));
  const flat = new Set(
    tally(colors).flatMap(([color, count]) =>
      color !== CLEAR && (blocks.get(color) ?? 0) >= FLAT_SHARE * count ? color : [],
    ),
  );
  const side = 2 * EDGE_REACH + 1;
  const offsets = Array.from(
    { length: side * side },
    (_, index): Vector => [(index % side) - EDGE_REACH, Math.floor(index / side) - EDGE_REACH],
  );
  return colors.map((color, pixel) => {
    if (color === CLEAR || flat.has(color)) return color;
    const around: number[] = [];
    for (const [dx, dy] of offsets) {
      const other = colors[pixel + dy * width + dx];
      const column = (pixel % width) + dx;
      if (column >= 0 && column < width && flat.has(other) && !around.includes(other)) around.push(other);
    }
    const sources = around.filter((a) => around.some((b) => a !== b && isBlend(color, a, b, tolerance)));
    if (sources.length > 0) return nearest(color, sources);
    const near = isReduced ? around.filter((each) => distanceSquared(color, each) <= RINGING * RINGING) : [];
    return near.length > 0 ? nearest(color, near) : color;
  });
}
