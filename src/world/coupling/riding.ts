// Cells have no friction, so a tray would slide out from under its heap. Instead, the heap is moved along with it.
import { type CellField, EMPTY, POWDER } from "./cell-field.ts";

/** Moves the powder that lies on some runs of cells one cell to the left (−1) or right (1), wherever there is room. */
export function carryPowder(field: CellField, runs: readonly number[], side: number): void {
  const { grid } = field;
  const feet: [column: number, row: number][] = [];
  for (let run = 0; run < runs.length; run += 3) {
    for (let column = runs[run + 1], row = runs[run] + 1; column < runs[run + 2]; column++)
      if (field.classAt(column, row) === POWDER) feet.push([column, row]);
  }
  for (const [column, foot] of feet.sort(([a], [b]) => side * (b - a))) {
    for (let row = foot; field.classAt(column, row) === POWDER; row++) {
      if (grid.get(column + side, row) !== EMPTY) continue;
      grid.set(column + side, row, grid.get(column, row));
      grid.set(column, row, EMPTY);
    }
  }
}
