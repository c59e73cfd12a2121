// The cells that a drawing tool covers, as runs along rows. Coordinates are in cells, and a cell counts if
// its centre is inside.
import type { Run } from "../../base/cell-outline.ts";
import type { Ring } from "../../base/polygon.ts";
import type { Vector } from "../../base/vector.ts";
import { elementIn } from "../../sand-rules/cell.ts";
import { cellsBetween } from "../../scene/kinds/sand.ts";
import type { SandGrid } from "./grid.ts";

/** Where the edges of some rings cross a height, from the left. */
function crossings(rings: readonly Ring[], y: number): number[] {
  const found: number[] = [];
  for (const ring of rings) {
    for (const [index, [x0, y0]] of ring.entries()) {
      const [x1, y1] = ring[(index + 1) % ring.length];
      if (y0 <= y !== y1 <= y) found.push(x0 + ((x1 - x0) * (y - y0)) / (y1 - y0));
    }
  }
  return found.sort((a, b) => a - b);
}

/** A ring inside another is a hole. */
export function* insideRings({ width, height }: SandGrid, rings: readonly Ring[]): Iterable<Run> {
  for (let y = 0; y < height; y++) {
    const edges = crossings(rings, y + 0.5);
    for (let index = 0; index < edges.length; index += 2)
      yield [y, ...cellsBetween(edges[index], edges[index + 1], width)];
  }
}

/** A round pen, `size` cells across, drawn from one point to another. It is convex, so each row has one run. */
export function* underPen(
  { width, height }: SandGrid,
  from: Vector,
  to: Vector,
  size: number,
): Iterable<Run> {
  // An odd pen is centred on a cell and an even one on a corner, so that a dab is the same everywhere.
  const snap = (value: number): number => (size % 2 === 1 ? Math.floor(value) + 0.5 : Math.round(value));
  const ends = [from, to].map(([x, y]): Vector => [snap(x), snap(y)]);
  const [[x0, y0], [x1, y1]] = ends;
  const length = Math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
  // Grains slip through corners, so even the finest slanted line is wide enough for its cells to share sides.
  const radius = Math.max(
    size / 2,
    length > 0 ? (Math.abs(x1 - x0) + Math.abs(y1 - y0)) / (2 * length) + 1e-6 : 0,
  );
  const [acrossX, acrossY] =
    length > 0 ? [(radius * (y0 - y1)) / length, (radius * (x1 - x0)) / length] : [0, 0];
  const band: Ring = [
    [x0 + acrossX, y0 + acrossY],
    [x1 + acrossX, y1 + acrossY],
    [x1 - acrossX, y1 - acrossY],
    [x0 - acrossX, y0 - acrossY],
  ];
  const [bottom, top] = cellsBetween(Math.min(y0, y1) - radius, Math.max(y0, y1) + radius, height);
  for (let y = bottom; y < top; y++) {
    const edges = crossings([band], y + 0.5);
    for (const [centerX, centerY] of ends) {
      const squared = radius * radius - (y + 0.5 - centerY) * (y + 0.5 - centerY);
      if (squared >= 0) edges.push(centerX - Math.sqrt(squared), centerX + Math.sqrt(squared));
    }
    if (edges.length > 0) yield [y, ...cellsBetween(Math.min(...edges), Math.max(...edges), width)];
  }
}

/** The cells of one element that are joined to a cell by their sides. They are marked in `isTaken`, by their indices. */
export function patchAt(
  grid: SandGrid,
  startX: number,
  startY: number,
  isTaken = new Uint8Array(grid.cells.length),
): Run[] {
  if (!grid.contains(startX, startY)) return [];
  const { cells } = grid;
  const element = elementIn(grid.get(startX, startY));
  const isOpen = (x: number, y: number): boolean =>
    grid.contains(x, y) && !isTaken[grid.indexOf(x, y)] && elementIn(cells[grid.indexOf(x, y)]) === element;
  const runs: Run[] = [];
  const takeRun = (x: number, y: number): void => {
    let [first, end] = [x, x + 1];
    while (isOpen(first - 1, y)) first--;
    while (isOpen(end, y)) end++;
    isTaken.fill(1, grid.indexOf(first, y), grid.indexOf(end, y));
    runs.push([y, first, end]);
  };
  takeRun(startX, startY);
  for (const [y, first, end] of runs) {
    for (let x = first; x < end; x++) {
      if (isOpen(x, y - 1)) takeRun(x, y - 1);
      if (isOpen(x, y + 1)) takeRun(x, y + 1);
    }
  }
  return runs;
}

export const cellsIn = (runs: readonly Run[]): number =>
  runs.reduce((sum, [, first, end]) => sum + end - first, 0);

/** Divides some cells into the patches of one element that they hold. Each of those must lie wholly among them. */
export function partsByElement(grid: SandGrid, cells: readonly Run[]): Run[][] {
  const isTaken = new Uint8Array(grid.cells.length);
  const parts: Run[][] = [];
  for (const [y, first, end] of cells)
    for (let x = first; x < end; x++)
      if (!isTaken[grid.indexOf(x, y)]) parts.push(patchAt(grid, x, y, isTaken));
  return parts;
}
