// One sand grid under one lattice: what its elements are to the air, and which cells each node has.
import { constants } from "#generated/sand-kernel";
import { COVERED, elementIn } from "../../../sand-rules/cell.ts";
import { type Element, type Physics, phaseOf, VACUUM } from "../../../sand-rules/physics.ts";
import type { Lattice } from "../../../solvers/air/lattice.ts";
import type { SandGrid } from "../../../solvers/sand/grid.ts";
import type { LiveGrid } from "../../matter/sand/sand-matter.ts";

const { CHANGED_FOR_AIR, SEGMENT_CELLS } = constants;

/** Along each side of a node, at which it is looked at for walls. */
const POINTS = 4;

// Bits of what an element is to the air.
export const IS_SOLID = 1;
export const IS_LIQUID = 2;
export const IS_POWDER = 4;
export const IS_OPEN = 8;
export const CONDUCTS = 16;

/** A powder of less density is light. Water has 0.5. */
const LIGHT_POWDER = 0.45;

/** The share of the wind's speed at which an element is carried. */
function windShareOf(element: Element): number {
  const phase = phaseOf(element);
  const usual = phase === "gas" ? 1 : phase !== "powder" ? 0 : element.density < LIGHT_POWDER ? 0.5 : 0.2;
  return element.windborne ?? usual;
}

/** m/s of wind that it takes to move any grain, and how many more for each unit of its density, up to one. */
const LEAST_WIND = 1;
const WIND_PER_DENSITY = 10;
/** Of what the wind never carries. */
export const NEVER = 255;

/** By element: the whole m/s of wind above which it is carried. */
function leastWindsOf({ elements }: Physics): Uint8Array {
  const winds = new Uint8Array(COVERED + 1).fill(NEVER);
  for (const [index, element] of elements.entries())
    if (index !== VACUUM && windShareOf(element) > 0)
      winds[index] =
        phaseOf(element) === "gas" ? 0 : LEAST_WIND + WIND_PER_DENSITY * Math.min(1, element.density);
  return winds;
}

function traitsOf({ elements }: Physics): Uint8Array {
  const ofPhase = { solid: IS_SOLID, liquid: IS_LIQUID, powder: IS_POWDER, gas: IS_OPEN };
  const traits = new Uint8Array(COVERED + 1);
  for (const [index, element] of elements.entries())
    traits[index] =
      (element.isPorous ? IS_OPEN : ofPhase[phaseOf(element)]) | (element.conductivity > 0 ? CONDUCTS : 0);
  traits[VACUUM] = IS_OPEN;
  return traits;
}

/** Which cells of one grid lie under the lattice. */
export class Overlay {
  readonly traits: Uint8Array;
  readonly windShares: readonly number[];
  readonly leastWinds: Uint8Array;
  /** The element and heat of each cell, as last read. */
  private readonly seen: Uint16Array;
  /** For each axis: the first node over each cell, and the one after the last. */
  private readonly firstNodes: readonly Int32Array[];
  private readonly endNodes: readonly Int32Array[];
  /** For each axis: the first cell of each line of points, and the one after its last. Both may be past the grid. */
  readonly starts: readonly [Int32Array, Int32Array];
  readonly ends: readonly [Int32Array, Int32Array];

  constructor(
    readonly live: LiveGrid,
    private readonly lattice: Lattice,
  ) {
    const { origin, cellSize, size } = live.entity;
    this.traits = traitsOf(live.grid.physics);
    this.windShares = live.grid.physics.elements.map((each, index) =>
      index === VACUUM ? 0 : windShareOf(each),
    );
    const [across, up] = [lattice.columns, lattice.rows].map((nodes, axis) => {
      const cellAt = (point: number): number =>
        (lattice.origin[axis] + (point * lattice.spacing) / POINTS - origin[axis]) / cellSize;
      const within = (cell: number): number => Math.max(0, Math.min(size[axis], cell));
      const starts = new Int32Array(POINTS * nodes);
      const ends = new Int32Array(POINTS * nodes);
      for (let point = 0; point < starts.length; point++) {
        // A point takes the cells whose middles are nearest to it, or else the one cell that it lies in.
        const isCoarse = Math.round(cellAt(point)) === Math.round(cellAt(point + 1));
        const inside = Math.floor(cellAt(point + 0.5));
        starts[point] = within(isCoarse ? inside : Math.round(cellAt(point)));
        ends[point] = within(isCoarse ? inside + 1 : Math.round(cellAt(point + 1)));
      }
      return { starts, ends };
    });
    this.starts = [across.starts, up.starts];
    this.ends = [across.ends, up.ends];
    this.leastWinds = leastWindsOf(live.grid.physics);
    this.seen = new Uint16Array(live.grid.cells.length);
    this.firstNodes = size.map((cells) => new Int32Array(cells));
    this.endNodes = size.map((cells) => new Int32Array(cells));
    for (const [axis, nodes] of [lattice.columns, lattice.rows].entries()) {
      for (let node = 0; node < nodes; node++) {
        for (let cell = this.firstCell(axis, node); cell < this.endCell(axis, node); cell++) {
          if (this.endNodes[axis][cell] === 0) this.firstNodes[axis][cell] = node;
          this.endNodes[axis][cell] = node + 1;
        }
      }
    }
  }

  /** Call it when every node is about to be read. */
  seeAll(): void {
    this.seen.set(this.live.grid.cells);
  }

  /** Marks the nodes over each cell that has changed since it was last seen. */
  markChanges(isStale: Uint8Array): void {
    const { seen, lattice } = this;
    const { cells, changes, stride, width, height } = this.live.grid;
    const [firstColumns, firstRows] = this.firstNodes;
    const [endColumns, endRows] = this.endNodes;
    for (let segment = 0; segment < changes.length; segment++) {
      if (!(changes[segment] & CHANGED_FOR_AIR)) continue;
      for (let index = segment * SEGMENT_CELLS, end = index + SEGMENT_CELLS; index < end; index++) {
        if ((cells[index] & 0xffff) === seen[index]) continue;
        seen[index] = cells[index];
        const x = (index % stride) - 1;
        const y = Math.floor(index / stride) - 1;
        if (x < 0 || x >= width || y < 0 || y >= height) continue;
        for (let row = firstRows[y]; row < endRows[y]; row++)
          for (let column = firstColumns[x]; column < endColumns[x]; column++)
            isStale[lattice.nodeAt(column, row)] = 1;
      }
    }
  }

  /** The cells under a column or a row of nodes: the first, and the one after the last. */
  firstCell(axis: number, node: number): number {
    return this.starts[axis][POINTS * node];
  }

  endCell(axis: number, node: number): number {
    return this.ends[axis][POINTS * node + POINTS - 1];
  }

  /** A bit for each point of a node that has a solid cell. */
  solidsAt(column: number, row: number): number {
    const { starts, ends, traits } = this;
    const { grid } = this.live;
    const { cells } = grid;
    let solids = 0;
    for (let point = 0; point < POINTS * POINTS; point++) {
      const across = POINTS * column + (point & 3);
      const up = POINTS * row + (point >> 2);
      for (let y = starts[1][up]; y < ends[1][up]; y++)
        for (let x = starts[0][across]; x < ends[0][across]; x++)
          if (traits[elementIn(cells[grid.indexOf(x, y)])] & IS_SOLID) solids |= 1 << point;
    }
    return solids;
  }
}

/** Call it once every atmosphere has read the grid. */
export function forgetChanges({ changes }: SandGrid): void {
  for (let segment = 0; segment < changes.length; segment++) changes[segment] &= ~CHANGED_FOR_AIR;
}
