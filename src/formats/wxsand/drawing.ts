// wxSand's drawings: one pixel a cell, in the elements' cold colours. They hold no heat or speed.
import { startsWith } from "../../base/bytes.ts";
import { InputError } from "../../base/errors.ts";
import { checkLimit, limits } from "../../base/limits.ts";
import { elementIn } from "../../sand-rules/cell.ts";
import { physicsOf } from "../../sand-rules/index.ts";
import { type Element, VACUUM } from "../../sand-rules/physics.ts";
import type { Sand } from "../../scene/kinds/sand.ts";
import { fitCells, placedCell } from "../../scene/sand-cells.ts";
import { decodeBmp, isBmp } from "../picture/bmp.ts";
import type { Pixels } from "../picture/pixels.ts";
import { decodePng, PNG_SIGNATURE } from "../picture/png.ts";

/** A pixel with less opacity than this is empty. */
const HALF_OPAQUE = 128;

/** Black is the vacuum. Otherwise the least summed difference wins, and the first of equals. */
function nearest(elements: readonly Element[], red: number, green: number, blue: number): number {
  let [best, least] = [VACUUM, red + green + blue === 0 ? 0 : Infinity];
  for (let index = 0; index < elements.length; index++) {
    const { color } = elements[index];
    const difference = Math.abs(color[0] - red) + Math.abs(color[1] - green) + Math.abs(color[2] - blue);
    if (difference < least) [best, least] = [index, difference];
  }
  return best;
}

export const isDrawing = (file: Uint8Array): boolean => isBmp(file) || startsWith(file, PNG_SIGNATURE);

/** The values that make a grid show a PNG or BMP file. The grid takes the picture's size. */
export function readDrawing(file: Uint8Array, source: string | null): Pick<Sand, "size" | "cells"> {
  if (!isDrawing(file)) throw new InputError("a drawing must be a PNG or BMP picture");
  const { width, height, rgba } = isBmp(file) ? decodeBmp(file) : decodePng(file);
  checkLimit(Math.max(width, height), limits.sandSide, "sand cells along a side");
  const physics = physicsOf(source);
  const cells = fitCells(null, [width, height], physics);
  // For each colour seen so far, its element plus one.
  const known = new Uint8Array(1 << 24);
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = 4 * y * width; x < width; x++, at += 4) {
      if (rgba[at + 3] < HALF_OPAQUE) continue;
      const color = (rgba[at] << 16) | (rgba[at + 1] << 8) | rgba[at + 2];
      known[color] ||= 1 + nearest(physics.elements, rgba[at], rgba[at + 1], rgba[at + 2]);
      cells.words[(height - 1 - y) * width + x] = placedCell(physics, known[color] - 1);
    }
  }
  return { size: cells.size, cells };
}

export function drawingOf({ cells, size, physics: source }: Sand): Pixels {
  const [[width, height], physics] = [size, physicsOf(source)];
  const { words } = fitCells(cells, size, physics);
  const rgba = new Uint8Array(4 * width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = 4 * y * width; x < width; x++, at += 4) {
      const element = elementIn(words[(height - 1 - y) * width + x]);
      if (element !== VACUUM) rgba.set(physics.elements[element].color, at);
      rgba[at + 3] = 255;
    }
  }
  return { width, height, rgba };
}
