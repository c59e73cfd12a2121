// Water particles cover no cells, so sand sinks through them. Cells that are lighter than water are held up instead.
import type { VertexSolver } from "../../solvers/vertices/solver.ts";
import { BUOYANT, type CellField } from "./cell-field.ts";

/** Metres from a particle: enough to leave no gap between neighbours. */
const REACH = 0.065;
/** A cell with this upward speed does not fall, and rises in about one tick of eight. */
const RISING_SPEED = 14;

export function buoyCells(field: CellField, solver: VertexSolver): void {
  const { vertices, particles } = solver.status.arrangement.sizes;
  const { grid, cells, entity } = field;
  if (particles === 0 || !entity.gravity) return;
  const { positions } = solver;
  const reach = REACH / entity.cellSize;
  for (let particle = vertices - particles; particle < vertices; particle++) {
    const x = field.columnOf(positions[2 * particle]);
    const y = field.rowOf(positions[2 * particle + 1]);
    if (!field.isNear(BUOYANT, x, y)) continue;
    const [left, right] = [Math.max(0, Math.round(x - reach)), Math.min(field.width, Math.round(x + reach))];
    for (
      let row = Math.max(0, Math.round(y - reach));
      row < Math.min(field.height, Math.round(y + reach / 2));
      row++
    ) {
      for (let column = left, index = grid.indexOf(left, row); column < right; column++, index++) {
        if (field.sortsAt(column, row) & BUOYANT)
          grid.set(column, row, (cells[index] & 0xff_ffff) | (-RISING_SPEED << 24));
      }
    }
  }
}
