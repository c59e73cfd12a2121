import type { Vector } from "../base/vector.ts";
import type { SandCells } from "./sand-cells.ts";

/** The same cells in a larger grid, which has `margin` more of them to the left and below. */
export function grownCells(cells: SandCells, size: Vector, [left, below]: Vector): SandCells {
  const [width, height] = cells.size;
  const words = new Int32Array(size[0] * size[1]);
  for (let y = 0; y < height; y++)
    words.set(cells.words.subarray(y * width, (y + 1) * width), (y + below) * size[0] + left);
  return { size, elements: cells.elements, words };
}
