// How a grid's explosions become blasts, and how other blasts throw its cells.
import type { Bounds } from "../../../base/bounds.ts";
import { clamp, hypot } from "../../../base/math.ts";
import { add, scale } from "../../../base/vector.ts";
import { COVERED, elementIn } from "../../../sand-rules/cell.ts";
import { type Phase, phaseOf, VACUUM } from "../../../sand-rules/physics.ts";
import { cellsBetween, inCells, type Sand } from "../../../scene/kinds/sand.ts";
import type { Explosion, SandGrid } from "../../../solvers/sand/grid.ts";
import type { Blast } from "../../fields/blasts.ts";
import { type Discs, emptyDiscs } from "../points.ts";

/** Cells. Reactions within one square of this side are one blast. */
const SQUARE_CELLS = 8;
/** Cells: how far such a blast reaches. */
const REACH_CELLS = 80;
/** N·s/m for each metre of exploding cell. */
const CELL_IMPULSE = 0.7;
/** The most cells that count in one square in a step. */
const MOST_CELLS = 160;
/** A thrown cell's speed, in the units of a physics file's own explosions, for each N/m on it. */
const SPEED_PER_PRESSURE = 4;
/** The most that those units go up to. */
const FASTEST_CELL = 100;

interface Placed {
  readonly entity: Sand;
  readonly grid: SandGrid;
}

/** By element. The vacuum and cover have none. */
const phasesOf = ({ physics }: SandGrid): (Phase | undefined)[] =>
  physics.elements.map((element, index) => (index === VACUUM ? undefined : phaseOf(element)));

export function blastsIn(
  { entity, grid }: Placed,
  explosions: readonly Explosion[],
  seconds: number,
): Blast[] {
  if (explosions.length === 0) return [];
  const { origin, cellSize, layers } = entity;
  const phases = phasesOf(grid);
  const squares = new Map<number, { x: number; y: number; cells: number }>();
  for (const { x, y, radius } of explosions) {
    const element = elementIn(grid.get(x, y));
    // A stamp that leaves no gas, such as a flower that opens, is no explosion.
    if (radius > 0 && (element === COVERED || (phases[element] ?? "gas") !== "gas")) continue;
    const key = Math.floor(y / SQUARE_CELLS) * grid.width + Math.floor(x / SQUARE_CELLS);
    const sum = squares.get(key) ?? { x: 0, y: 0, cells: 0 };
    const cells = 1 + Math.PI * radius * radius;
    sum.x += cells * x;
    sum.y += cells * y;
    sum.cells += cells;
    squares.set(key, sum);
  }
  return Array.from(squares.values(), ({ x, y, cells }) => ({
    center: add(origin, scale([x / cells + 0.5, y / cells + 0.5], cellSize)),
    reach: REACH_CELLS * cellSize,
    pressure: (CELL_IMPULSE * cellSize * Math.min(cells, MOST_CELLS)) / seconds,
    impulse: CELL_IMPULSE * cellSize * Math.min(cells, MOST_CELLS),
    layers,
  }));
}

/** The cells within some bounds that can be thrown: those that are loose, and not flying already. */
export class LooseCells {
  readonly discs: Discs;
  /** For each: its grid's place among the grids, its column and its row. */
  private readonly places: number[] = [];

  constructor(
    private readonly grids: readonly Placed[],
    [left, bottom, right, top]: Bounds,
  ) {
    const { places } = this;
    for (const [number, { entity, grid }] of grids.entries()) {
      const isLoose = phasesOf(grid).map((phase) => phase !== undefined && phase !== "solid");
      const from = inCells(entity, [left, bottom]);
      const to = inCells(entity, [right, top]);
      const [firstColumn, endColumn] = cellsBetween(from[0], to[0], grid.width);
      const [firstRow, endRow] = cellsBetween(from[1], to[1], grid.height);
      for (let row = firstRow; row < endRow; row++) {
        for (let column = firstColumn; column < endColumn; column++) {
          const cell = grid.get(column, row);
          if (cell >>> 16 === 0 && isLoose[elementIn(cell)]) places.push(number, column, row);
        }
      }
    }
    this.discs = emptyDiscs(places.length / 3);
    const { count, positions, widths, layers } = this.discs;
    for (let index = 0; index < count; index++) {
      const { entity } = grids[places[3 * index]];
      positions[2 * index] = entity.origin[0] + (places[3 * index + 1] + 0.5) * entity.cellSize;
      positions[2 * index + 1] = entity.origin[1] + (places[3 * index + 2] + 0.5) * entity.cellSize;
      widths[index] = entity.cellSize;
      layers[index] = entity.layers;
    }
  }

  /** Turns the forces on the discs into the speeds of their cells. */
  throw(): void {
    const { places, grids } = this;
    const { count, forces, widths } = this.discs;
    for (let index = 0; index < count; index++) {
      const x = forces[2 * index];
      const y = forces[2 * index + 1];
      if (x === 0 && y === 0) continue;
      const size = hypot(x, y);
      const speed = clamp((SPEED_PER_PRESSURE * size) / widths[index], 0, FASTEST_CELL) / size;
      const { grid } = grids[places[3 * index]];
      const column = places[3 * index + 1];
      const row = places[3 * index + 2];
      // A positive speed is downward, and what is blown downward rebounds.
      const speeds = ((Math.round(speed * x) & 255) << 16) | (-Math.round(speed * Math.abs(y)) << 24);
      grid.set(column, row, grid.get(column, row) | speeds);
    }
  }
}
