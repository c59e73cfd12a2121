// A stroke is painted into the start's cells directly. Comparing whole grids would make a brush lag.
import { physicsOf } from "../../sand-rules/index.ts";
import type { Sand } from "../../scene/kinds/sand.ts";
import { fitCells, placedCell } from "../../scene/sand-cells.ts";
import { heated, type Stroke } from "../../world/matter/sand/actions.ts";
import { isSame } from "./difference.ts";

/** Whether a stroke means the same cells and elements in both. */
export const areAlike = (a: Sand, b: Sand): boolean => a.physics === b.physics && isSame(a.size, b.size);

export function painted(grid: Sand, { runs, element, heat }: Stroke): Sand {
  const physics = physicsOf(grid.physics);
  const names = physics.elements.map(({ name }) => name);
  const cells =
    grid.cells && isSame([grid.cells.size, grid.cells.elements], [grid.size, names])
      ? { ...grid.cells, words: grid.cells.words.slice() }
      : fitCells(grid.cells, grid.size, physics);
  const { words } = cells;
  for (const [y, first, end] of runs) {
    const row = y * grid.size[0];
    if (element !== undefined) words.fill(placedCell(physics, element), row + first, row + end);
    for (let cell = row + first; heat !== 0 && cell < row + end; cell++)
      words[cell] = heated(words[cell], heat);
  }
  return { ...grid, cells };
}
