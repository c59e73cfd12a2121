// What reaches farther than a neighbour happens between the ticks, on one thread.
import { scramble } from "../../base/random.ts";
import { type Stamp, UNCHANGED } from "../../sand-rules/physics.ts";

/** Sets the cells of row `y` from `first` up to `end` to an element, cold and still. Cells outside the grid are ignored. */
export type FillRow = (y: number, first: number, end: number, element: number) => void;

const SOURCE_CELLS = 10;

/** Source k of n starts at k · ⌊W / (n + 1)⌋ of the top row, border included. Each column pours in one tick of four. */
export function pourSources(
  sources: readonly number[],
  width: number,
  height: number,
  key: number,
  fill: FillRow,
): void {
  const spacing = Math.floor((width + 2) / (sources.length + 1));
  const rolls = scramble(~key);
  for (const [index, element] of sources.entries()) {
    for (let column = 0; column < SOURCE_CELLS; column++) {
      const x = (index + 1) * spacing - 1 + column;
      if (((rolls >>> (2 * column)) & 3) === 0) fill(height - 1, x, x + 1, element);
    }
  }
}

export function applyStamp(stamp: Stamp, x: number, y: number, height: number, fill: FillRow): void {
  if ("picture" in stamp) {
    const { picture } = stamp;
    fill(y, x, x + 1, 0);
    for (const [row, elements] of picture.entries()) {
      for (const [column, element] of elements.entries()) {
        const left = x + column - (picture[0].length >> 1);
        if (element !== UNCHANGED) fill(y + (picture.length >> 1) - row, left, left + 1, element);
      }
    }
    return;
  }
  // Column dx reaches to ±round(√(r² − dx²)), so row dy holds the columns with dx² ≤ r² − (|dy| − ½)².
  const { radius, element } = stamp;
  for (let row = Math.max(0, y - radius); row <= Math.min(height - 1, y + radius); row++) {
    const rise = Math.max(0, Math.abs(row - y) - 0.5);
    const reach = Math.floor(Math.sqrt(radius * radius - rise * rise));
    fill(row, x - reach, x + reach + 1, element);
  }
}
