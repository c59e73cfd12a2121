import { MultiMap } from "../../../base/multi-map.ts";
import type { Vector } from "../../../base/vector.ts";

/** Metres: the side of a square. */
const SIDE = 0.2;
/** Squares this many apart share a key. */
const KEYS_PER_ROW = 32_768;

const squareOf = (coordinate: number): number => Math.floor(coordinate / SIDE);
const keyOf = (column: number, row: number): number =>
  (row % KEYS_PER_ROW) * KEYS_PER_ROW + (column % KEYS_PER_ROW);

/** Things sorted by the square of the plane that they are in. */
export class Squares<Item> {
  private readonly items = new MultiMap<number, Item>();

  constructor(items: readonly Item[], placeOf: (item: Item) => Vector) {
    for (const item of items) {
      const [x, y] = placeOf(item);
      this.items.add(keyOf(squareOf(x), squareOf(y)), item);
    }
  }

  /** All that are within `range` of a point, and some that are farther. */
  near([x, y]: Vector, range: number): Item[] {
    const found: Item[] = [];
    for (let row = squareOf(y - range); row <= squareOf(y + range); row++)
      for (let column = squareOf(x - range); column <= squareOf(x + range); column++)
        for (const item of this.items.get(keyOf(column, row))) found.push(item);
    return found;
  }
}
