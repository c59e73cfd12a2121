// Coarse, blurred pictures of cells: gas as clouds, flames as tongues, and the light that hot things give.
import type { Bounds } from "../../base/bounds.ts";
import type { Brush } from "../brush.ts";
import { pixelOf, Sheet } from "../sheet.ts";
import type { CanvasHost } from "../textures.ts";

/** For each node: red, green and blue, each times the weight, and the weight. */
const CHANNELS = 4;
const WEIGHT = 3;

export class Haze {
  readonly width: number;
  readonly height: number;
  private sums: Float32Array;
  private spare: Float32Array;
  private readonly sheet: Sheet;
  /** The columns and rows that hold anything, inclusive. */
  private left = Infinity;
  private right = -Infinity;
  private bottom = Infinity;
  private top = -Infinity;

  /** A node is 2^`shift` cells wide. The picture reaches `margin` nodes past the grid on each side. */
  constructor(
    host: CanvasHost,
    private readonly size: readonly [number, number],
    private readonly shift: number,
    private readonly margin: number,
  ) {
    this.width = ((size[0] - 1) >> shift) + 1 + 2 * margin;
    this.height = ((size[1] - 1) >> shift) + 1 + 2 * margin;
    this.sums = new Float32Array(CHANNELS * this.width * this.height);
    this.spare = new Float32Array(this.sums.length);
    this.sheet = new Sheet(host, this.width, this.height);
  }

  get isEmpty(): boolean {
    return this.right < this.left;
  }

  clear(): void {
    if (this.isEmpty) return;
    const first = this.bottom * this.width;
    const end = (this.top + 1) * this.width;
    for (const plane of [this.sums, this.spare]) plane.fill(0, CHANNELS * first, CHANNELS * end);
    this.sheet.pixels.fill(0, first, end);
    this.left = Infinity;
    this.right = -Infinity;
    this.bottom = Infinity;
    this.top = -Infinity;
  }

  /** Takes in one cell. */
  add(x: number, y: number, pixel: number, weight: number): void {
    const column = (x >> this.shift) + this.margin;
    const row = (y >> this.shift) + this.margin;
    const at = CHANNELS * (row * this.width + column);
    this.sums[at] += weight * (pixel & 255);
    this.sums[at + 1] += weight * ((pixel >> 8) & 255);
    this.sums[at + 2] += weight * ((pixel >> 16) & 255);
    this.sums[at + WEIGHT] += weight;
    if (column < this.left) this.left = column;
    if (column > this.right) this.right = column;
    if (row < this.bottom) this.bottom = row;
    if (row > this.top) this.top = row;
  }

  /** Spreads each node over those `reach` to each side and half of itself, along both axes. */
  blur(reach: number): void {
    this.grow(reach, reach, reach);
    const { width, left, right, bottom, top } = this;
    for (const step of [CHANNELS * reach, CHANNELS * reach * width]) {
      const { sums, spare } = this;
      for (let row = bottom; row <= top; row++)
        for (let at = CHANNELS * (row * width + left); at < CHANNELS * (row * width + right + 1); at++)
          spare[at] = 0.5 * sums[at] + 0.25 * (sums[at - step] + sums[at + step]);
      this.sums = spare;
      this.spare = sums;
    }
  }

  /** Draws each node out upward, keeping `kept` of it from row to row, along a path that sways with the time. */
  streak(kept: number, time: number): void {
    const rows = Math.ceil(4 / (1 - kept));
    this.grow(4, 0, rows);
    const { sums, width, left, right, bottom, top } = this;
    for (let row = bottom + 1; row <= top; row++) {
      for (let column = left; column <= right; column++) {
        const at = CHANNELS * (row * width + column);
        const below = at - CHANNELS * width;
        if (sums[below + WEIGHT] + sums[below + WEIGHT - CHANNELS] + sums[below + WEIGHT + CHANNELS] < 0.01)
          continue;
        const sway = 0.45 * Math.sin(0.55 * row - 15 * time + 0.23 * column);
        const beside = below + (sway < 0 ? CHANNELS : -CHANNELS);
        const share = Math.abs(sway);
        for (let channel = 0; channel < CHANNELS; channel++)
          sums[at + channel] +=
            kept * (sums[below + channel] + share * (sums[beside + channel] - sums[below + channel]));
      }
    }
  }

  /** `pixelFor` is given each node's mean colour and its weight. */
  develop(pixelFor: (red: number, green: number, blue: number, weight: number) => number): void {
    const { sums, width, sheet } = this;
    for (let row = this.bottom; row <= this.top; row++) {
      for (let node = row * width + this.left; node <= row * width + this.right; node++) {
        const at = CHANNELS * node;
        const weight = sums[at + WEIGHT];
        if (weight > 1e-4)
          sheet.pixels[node] = pixelFor(
            sums[at] / weight,
            sums[at + 1] / weight,
            sums[at + 2] / weight,
            weight,
          );
      }
    }
    sheet.update();
  }

  /** `bounds` are the grid's. */
  paint(brush: Brush, [left, bottom, right]: Bounds): void {
    if (this.isEmpty) return;
    const node = ((right - left) / this.size[0]) * 2 ** this.shift;
    const x = left - this.margin * node;
    const y = bottom - this.margin * node;
    this.sheet.paint(brush, [x, y, x + this.width * node, y + this.height * node]);
  }

  /** It stays `sideways` clear of the edges, so that what reads that far stays in the picture. */
  private grow(sideways: number, down: number, up: number): void {
    this.left = Math.max(sideways, this.left - sideways);
    this.right = Math.min(this.width - 1 - sideways, this.right + sideways);
    this.bottom = Math.max(down, this.bottom - down);
    this.top = Math.min(this.height - 1 - down, this.top + up);
  }
}

export function cloudPixel(red: number, green: number, blue: number, weight: number): number {
  const thickness = 1 - 1 / (1 + 1.5 * weight);
  return pixelOf(red, green, blue, 255 * thickness);
}

/** Where a flame is thin, its weaker colours die away, so that yellow turns to red. Its heart is nearly white. */
export function flamePixel(red: number, green: number, blue: number, weight: number): number {
  const heat = 1 - 1 / (1 + 0.25 * weight * weight);
  const strongest = Math.max(red, green, blue, 1);
  const partOf = (part: number): number => {
    const share = part / strongest;
    const thin = share * share * share * share;
    return 255 * (thin + heat * (Math.sqrt(share) - thin));
  };
  const edge = Math.min(1, Math.max(0, 2.6 * (weight - 0.1)));
  return pixelOf(partOf(red), partOf(green), partOf(blue), 255 * edge * (0.8 + 0.2 * heat));
}

export function lightPixel(red: number, green: number, blue: number, weight: number): number {
  return pixelOf(red, 0.75 * green, 0.6 * blue, 120 * (1 - 1 / (1 + 0.55 * weight)));
}
