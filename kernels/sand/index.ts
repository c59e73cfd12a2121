// The sand kernel. src/solvers/sand/grid.ts runs these tasks in order.
import { sampleRows, scanStrips } from "./scan";
import { settleRows } from "./sleep";
import { Grid } from "./state";

export const TASK_SAMPLE: i32 = 0;
export const TASK_EVEN_STRIPS: i32 = 1;
export const TASK_ODD_STRIPS: i32 = 2;
export const TASK_SETTLE: i32 = 3;

/** Rows that a thread settles in one run. Threads take turns, since the awake rows are often all together. */
const BAND_ROWS: i32 = 32;

/** Does one thread's part of a task on the grid at `address`. Any split gives the same cells. */
export function work(task: i32, address: i32, part: i32, parts: i32): void {
  const grid = changetype<Grid>(address);
  if (task === TASK_EVEN_STRIPS || task === TASK_ODD_STRIPS) {
    scanStrips(grid, task - TASK_EVEN_STRIPS, part, parts);
    return;
  }
  for (let row = 1 + part * BAND_ROWS; row <= grid.height; row += parts * BAND_ROWS) {
    const endRow = min(row + BAND_ROWS, grid.height + 1);
    if (task === TASK_SAMPLE) sampleRows(grid, row, endRow);
    else settleRows(grid, row, endRow);
  }
}
