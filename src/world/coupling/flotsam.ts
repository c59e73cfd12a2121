// Water particles cover no cells, so sand sinks through them. Cells that are lighter than water are held up instead.
import { PARTICLE_MASS, WATER_SPACING } from "../../scene/kinds/water.ts";
import type { VertexSolver } from "../../solvers/vertices/solver.ts";
import { type CellField, LIQUID, POWDER } from "./cell-field.ts";

const WATER_DENSITY = PARTICLE_MASS / (WATER_SPACING * WATER_SPACING);
/** Metres from a particle: enough to leave no gap between neighbours. */
const REACH = 0.065;
/** A cell with this upward speed does not fall, and rises in about one tick of eight. */
const RISING_SPEED = 14;

export function buoyCells(field: CellField, solver: VertexSolver): void {
  const { vertices, particles } = solver.status.arrangement.sizes;
  const { grid, classes, densities, cells, entity } = field;
  if (particles === 0 || !entity.gravity) return;
  const { positions } = solver;
  const reach = REACH / entity.cellSize;
  for (let particle = vertices - particles; particle < vertices; particle++) {
    const x = field.columnOf(positions[2 * particle]);
    const y = field.rowOf(positions[2 * particle + 1]);
    if (!field.isNearMatter(x, y)) continue;
    const [left, right] = [Math.max(0, Math.round(x - reach)), Math.min(field.width, Math.round(x + reach))];
    for (
      let row = Math.max(0, Math.round(y - reach));
      row < Math.min(field.height, Math.round(y + reach / 2));
      row++
    ) {
      for (let column = left, index = grid.indexOf(left, row); column < right; column++, index++) {
        const element = cells[index] & 255;
        const isLoose = classes[element] === LIQUID || classes[element] === POWDER;
        if (isLoose && densities[element] < 0.99 * WATER_DENSITY)
          grid.set(column, row, (cells[index] & 0xff_ffff) | (-RISING_SPEED << 24));
      }
    }
  }
}
