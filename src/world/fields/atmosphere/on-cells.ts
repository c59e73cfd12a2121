// What the air does to cells: it carries the light ones along, and trades heat with those that conduct.
import { scramble } from "../../../base/random.ts";
import { elementIn, heatIn, withHeat } from "../../../sand-rules/cell.ts";
import { AIR_DEGREES, HOTTEST, type Physics, phaseOf, VACUUM } from "../../../sand-rules/physics.ts";
import { coolnessAt, degreesAt } from "../../../scene/air-state.ts";
import { type Air, FREE } from "../../../solvers/air/air.ts";
import { flowAt } from "../../../solvers/air/flow.ts";
import { SIDES } from "../../../solvers/air/lattice.ts";
import { warm } from "../../../solvers/air/sources.ts";
import type { SandGrid } from "../../../solvers/sand/grid.ts";
import type { CellReader } from "./cell-reader.ts";
import { NEVER, type Overlay } from "./overlay.ts";

/** m/s. A slower wind is not worth a look at the cells. */
const NOTICEABLE_WIND = 0.02;
/** Cells. Nothing is carried further in a step. */
const FARTHEST = 32;

/** 1/s at which the air takes the temperature of a whole node of cells in it or beside it. */
export const AIR_WARMING = 8;
/** 1/s at which a cell of the conductivity 1 takes the heat of the air. */
const CELL_WARMING = 30;
/** K. Air and cells that are this near to the usual temperature are left alone, so that still air stays still. */
const MILD = 22;

/** Uniform from 0 to 1. Each use has its own `salt`. */
const chanceOf = (key: number, salt: number): number =>
  scramble(key + Math.imul(salt, 0x9e3779b9)) / 0x1_0000_0000;

const isGas = ({ elements }: Physics, element: number): boolean =>
  elements[element] !== undefined && phaseOf(elements[element]) === "gas";

/** Moves a cell along a line, through vacuum and gas, to the last vacuum on it. A grain that is stopped at once hops. */
function carry(grid: SandGrid, x: number, y: number, across: number, up: number): void {
  const length = Math.max(Math.abs(across), Math.abs(up));
  let toX = x;
  let toY = y;
  let atX = x;
  let atY = y;
  const isClear = (column: number, row: number): boolean => {
    const element = elementIn(grid.get(column, row));
    return element === VACUUM || isGas(grid.physics, element);
  };
  for (let done = 1; done <= length; done++) {
    // One axis at a time, so that nothing slips through a wall whose cells meet at their corners.
    const nextX = x + Math.round((across * done) / length);
    const nextY = y + Math.round((up * done) / length);
    if (nextX !== atX && isClear(nextX, atY)) atX = nextX;
    else if (nextX !== atX) break;
    if (nextY !== atY && isClear(atX, nextY)) atY = nextY;
    else if (nextY !== atY) done = length;
    if (elementIn(grid.get(atX, atY)) !== VACUUM) continue;
    toX = atX;
    toY = atY;
  }
  if (toX === x && toY === y) {
    if (across === 0 || elementIn(grid.get(x, y + 1)) !== VACUUM) return;
    toY++;
  }
  grid.set(toX, toY, grid.get(x, y));
  grid.set(x, y, VACUUM);
}

/** `key` is 32 random bits. */
export function blowCells(air: Air, reader: CellReader, seconds: number, key: number): void {
  const { lattice } = air;
  const { state } = air.planes;
  const { leastWinds } = reader;
  for (const overlay of reader.overlays) {
    const { grid, entity } = overlay.live;
    const { cells } = grid;
    /** All are found before any is moved, so that none is moved twice. */
    const moves: number[] = [];
    for (let node = 0; node < leastWinds.length; node++) {
      if (leastWinds[node] === NEVER || !(state[node] & FREE)) continue;
      const flowX = flowAt(air, node, 0, 0);
      const flowY = flowAt(air, node, 1, 0);
      const speed = Math.sqrt(flowX * flowX + flowY * flowY);
      if (speed < leastWinds[node] + NOTICEABLE_WIND) continue;
      const column = lattice.columnOf(node);
      const row = lattice.rowOf(node);
      for (let y = firstOwnCell(overlay, 1, row); y < overlay.endCell(1, row); y++) {
        for (let x = firstOwnCell(overlay, 0, column); x < overlay.endCell(0, column); x++) {
          const index = grid.indexOf(x, y);
          const element = elementIn(cells[index]);
          const least = overlay.leastWinds[element];
          if (least === NEVER || speed <= least) continue;
          const reach = Math.min(
            FARTHEST,
            (overlay.windShares[element] * (speed - least) * seconds) / entity.cellSize,
          );
          const across = Math.floor((reach * flowX) / speed + chanceOf(key, 2 * index));
          const up = Math.floor((reach * flowY) / speed + chanceOf(key, 2 * index + 1));
          if (across !== 0 || up !== 0) moves.push(x, y, across, up);
        }
      }
    }
    for (let at = 0; at < moves.length; at += 4)
      carry(grid, moves[at], moves[at + 1], moves[at + 2], moves[at + 3]);
  }
}

/** A cell that is larger than a node goes with the first node that lies in it. */
function firstOwnCell(overlay: Overlay, axis: number, node: number): number {
  return Math.max(overlay.firstCell(axis, node), node > 0 ? overlay.endCell(axis, node - 1) : 0);
}

/** The heat of a physics at a temperature. */
export function heatAt({ degrees }: Physics, celsius: number): number {
  const above = degrees.findIndex((each) => each > celsius);
  return above < 0 ? HOTTEST : Math.max(0, above - 1);
}

export const isMild = (celsius: number): boolean => Math.abs(celsius - AIR_DEGREES) < MILD;

/** Returns whether the air has been changed. */
export function tradeHeat(air: Air, reader: CellReader, seconds: number, key: number): boolean {
  if (!reader.overlays.some(({ live }) => live.entity.heat)) return false;
  const { steps } = air.lattice;
  const { state, coolness } = air.planes;
  const { conductors, degrees } = reader;
  let hasTraded = false;
  for (let node = 0; node < conductors.length; node++) {
    if (conductors[node] === 0) continue;
    for (let side = state[node] & FREE ? SIDES : 0; side <= SIDES; side++) {
      // Cells in a free node meet its own air. Others meet the air beside them.
      const other = side === SIDES ? node : node + steps[side];
      if (!(state[other] & FREE)) continue;
      const celsius = degreesAt(coolness[other]);
      if (isMild(celsius) && isMild(degrees[node])) continue;
      if (!air.lattice.contains(air.lattice.columnOf(other), air.lattice.rowOf(other))) continue;
      warm(air, other, coolnessAt(degrees[node]), Math.min(1, AIR_WARMING * conductors[node] * seconds));
      if (!isMild(celsius)) warmCells(air, reader, node, celsius, seconds, key + side);
      hasTraded = true;
    }
  }
  return hasTraded;
}

/** One cell of the node stands for all, so it takes that many steps' worth of heat. */
function warmCells(
  { lattice }: Air,
  reader: CellReader,
  node: number,
  celsius: number,
  seconds: number,
  key: number,
): void {
  const column = lattice.columnOf(node);
  const row = lattice.rowOf(node);
  for (const overlay of reader.overlays) {
    const { grid, entity } = overlay.live;
    const width = overlay.endCell(0, column) - overlay.firstCell(0, column);
    const height = overlay.endCell(1, row) - overlay.firstCell(1, row);
    if (!entity.heat || width <= 0 || height <= 0) continue;
    const x = overlay.firstCell(0, column) + Math.floor(width * chanceOf(key, 3 * node));
    const y = overlay.firstCell(1, row) + Math.floor(height * chanceOf(key, 3 * node + 1));
    const cell = grid.get(x, y);
    const conductivity =
      elementIn(cell) === VACUUM ? 0 : (grid.physics.elements[elementIn(cell)]?.conductivity ?? 0);
    // What makes heat is not cooled.
    if (conductivity <= 0 || conductivity > 1) continue;
    const share = Math.min(1, CELL_WARMING * conductivity * width * height * seconds);
    const change = Math.floor(
      share * (heatAt(grid.physics, celsius) - heatIn(cell)) + chanceOf(key, 3 * node + 2),
    );
    if (change !== 0) grid.set(x, y, withHeat(cell, heatIn(cell) + change));
  }
}
