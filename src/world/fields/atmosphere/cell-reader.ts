// Sand grids as the air sees them. Each node is read at 4 × 4 points, and only where cells have changed.
import { constants } from "#generated/sand-kernel";
import { COVERED, elementIn, heatIn } from "../../../sand-rules/cell.ts";
import { type Element, type Physics, phaseOf, VACUUM } from "../../../sand-rules/physics.ts";
import { type Air, FLOWING_LIQUID, LIQUID, POWDER } from "../../../solvers/air/air.ts";
import type { Lattice } from "../../../solvers/air/lattice.ts";
import type { Walls } from "../../../solvers/air/walls.ts";
import type { SandGrid } from "../../../solvers/sand/grid.ts";
import type { LiveGrid } from "../../matter/sand/sand-matter.ts";

const { CHANGED_FOR_AIR, SEGMENT_CELLS } = constants;

const POINTS = 4;
/** The share of the way to the present rate that `swelling` goes in a step. Cells move in jumps. */
const SMOOTHING = 0.25;
/** Nodes a second. Less swelling is none. */
const LEAST_SWELLING = 0.02;

// Bits of what an element is to the air.
const IS_SOLID = 1;
const IS_LIQUID = 2;
const IS_POWDER = 4;
const IS_OPEN = 8;
const IS_BORNE = 16;
const CONDUCTS = 32;

/** A powder of less density is light. Water has 0.5. */
const LIGHT_POWDER = 0.45;

/** The share of the wind's speed at which an element is carried. */
export function windShareOf(element: Element): number {
  const phase = phaseOf(element);
  const usual = phase === "gas" ? 1 : phase !== "powder" ? 0 : element.density < LIGHT_POWDER ? 0.5 : 0.2;
  return element.windborne ?? usual;
}

function traitsOf({ elements }: Physics): Uint8Array {
  const ofPhase = { solid: IS_SOLID, liquid: IS_LIQUID, powder: IS_POWDER, gas: IS_OPEN };
  const traits = new Uint8Array(COVERED + 1);
  for (const [index, element] of elements.entries())
    traits[index] =
      (element.isPorous ? IS_OPEN : ofPhase[phaseOf(element)]) |
      (windShareOf(element) > 0 ? IS_BORNE : 0) |
      (element.conductivity > 0 ? CONDUCTS : 0);
  traits[VACUUM] = IS_OPEN;
  return traits;
}

/** Which cells of one grid lie under the lattice. */
export class Overlay {
  readonly traits: Uint8Array;
  readonly windShares: readonly number[];
  /** For each axis: the first cell of each line of points, and the one after its last. Both may be past the grid. */
  readonly starts: readonly [Int32Array, Int32Array];
  readonly ends: readonly [Int32Array, Int32Array];

  constructor(
    readonly live: LiveGrid,
    lattice: Lattice,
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

export class CellReader {
  overlays: readonly Overlay[] = [];
  /** Whether each node has cells that the wind can carry. */
  readonly isBorne: Uint8Array;
  /** The share of each node that cells which conduct heat take, and their mean °C. */
  readonly conductors: Float32Array;
  readonly degrees: Float32Array;
  private readonly isStale: Uint8Array;
  /** Whether every node is to be read, and its walls drawn. */
  private isBlank = true;
  private maySwell = true;

  constructor(
    private readonly air: Air,
    private readonly walls: Walls,
  ) {
    const { count } = air.lattice;
    this.isBorne = new Uint8Array(count);
    this.conductors = new Float32Array(count);
    this.degrees = new Float32Array(count);
    this.isStale = new Uint8Array(count);
  }

  /** Call it when the air's planes have been replaced. */
  reset(): void {
    const { lattice, planes } = this.air;
    this.isBlank = true;
    this.maySwell = true;
    for (let node = lattice.nodeAt(0, 0); node < lattice.nodeAt(0, lattice.rows); node++)
      this.walls.setFromCells(node, planes.solids);
  }

  /** Returns whether the air must be fitted anew. Without `seconds` since the last reading, nothing has moved. */
  read(grids: readonly LiveGrid[], seconds?: number): boolean {
    const { air, isStale } = this;
    const { lattice } = air;
    if (
      grids.length !== this.overlays.length ||
      grids.some((live, index) => live !== this.overlays[index].live)
    ) {
      this.overlays = grids.map((live) => new Overlay(live, lattice));
      this.isBlank = true;
    }
    if (this.isBlank) for (let row = 0; row < lattice.rows; row++) this.markRow(row, 0, lattice.columns);
    else for (const overlay of this.overlays) this.markChanges(overlay);
    this.isBlank = false;

    let hasChanged = this.maySwell && this.calm();
    for (let node = isStale.indexOf(1); node >= 0; node = isStale.indexOf(1, node)) {
      isStale[node] = 0;
      hasChanged = this.readNode(node, seconds) || hasChanged;
    }
    this.maySwell = hasChanged;
    return hasChanged;
  }

  /** Returns whether there was any swelling. */
  private calm(): boolean {
    const { swelling } = this.air.planes;
    let hadAny = false;
    for (let node = 0; node < swelling.length; node++) {
      if (swelling[node] === 0) continue;
      swelling[node] = Math.abs(swelling[node]) < LEAST_SWELLING ? 0 : (1 - SMOOTHING) * swelling[node];
      hadAny = true;
    }
    return hadAny;
  }

  private markRow(row: number, first: number, end: number): void {
    const { lattice } = this.air;
    const last = Math.min(lattice.columns, end);
    for (let column = Math.max(0, first); column < last; column++)
      this.isStale[lattice.nodeAt(column, row)] = 1;
  }

  private markChanges({ live: { entity, grid } }: Overlay): void {
    const { lattice } = this.air;
    const { changes } = grid;
    const { origin, cellSize } = entity;
    const perRow = grid.stride / SEGMENT_CELLS;
    for (let segment = 0; segment < changes.length; segment++) {
      if (!(changes[segment] & CHANGED_FOR_AIR)) continue;
      const y = origin[1] + (Math.floor(segment / perRow) - 1) * cellSize;
      const x = origin[0] + ((segment % perRow) * SEGMENT_CELLS - 1) * cellSize;
      const first = Math.round(lattice.across(x));
      const end = Math.round(lattice.across(x + SEGMENT_CELLS * cellSize)) + 1;
      const lastRow = Math.min(lattice.rows - 1, Math.round(lattice.up(y + cellSize)));
      for (let row = Math.max(0, Math.round(lattice.up(y))); row <= lastRow; row++)
        this.markRow(row, first, end);
    }
  }

  /** Returns whether its walls or its loose share have changed. */
  private readNode(node: number, seconds: number | undefined): boolean {
    const { lattice, planes } = this.air;
    const column = lattice.columnOf(node);
    const row = lattice.rowOf(node);
    let solids = 0;
    let all = 0;
    let count = 0;
    let open = 0;
    let liquid = 0;
    let powder = 0;
    let conducting = 0;
    let degrees = 0;
    let sort = LIQUID;
    for (const overlay of this.overlays) {
      const { live, traits } = overlay;
      const { grid } = live;
      const { cells } = grid;
      const before = liquid;
      const firstX = overlay.firstCell(0, column);
      const endX = overlay.endCell(0, column);
      const endY = overlay.endCell(1, row);
      const scale = grid.physics.degrees;
      let own = 0;
      for (let y = overlay.firstCell(1, row); y < endY; y++) {
        const start = grid.indexOf(0, y);
        count += endX - firstX;
        for (let index = start + firstX; index < start + endX; index++) {
          const cell = cells[index];
          const trait = traits[elementIn(cell)];
          own |= trait;
          if (trait & IS_OPEN) open++;
          else if (trait & IS_LIQUID) liquid++;
          else if (trait & IS_POWDER) powder++;
          if (!(trait & CONDUCTS)) continue;
          conducting++;
          degrees += scale[heatIn(cell)];
        }
      }
      all |= own;
      if (own & IS_SOLID) solids |= overlay.solidsAt(column, row);
      if (liquid > before && live.entity.flow) sort = FLOWING_LIQUID;
    }
    this.isBorne[node] = all & IS_BORNE ? 1 : 0;
    this.conductors[node] = conducting && conducting / count;
    this.degrees[node] = conducting && degrees / conducting;

    const loose = liquid + powder;
    const share = Math.fround(loose && loose / (loose + open));
    if (powder >= liquid) sort = POWDER;
    const hasChanged = share !== planes.looseShare[node] || sort !== planes.looseSort[node];
    if (seconds) planes.swelling[node] += (SMOOTHING * (planes.looseShare[node] - share)) / seconds;
    planes.looseShare[node] = share;
    planes.looseSort[node] = sort;
    if (solids === planes.solids[node]) return hasChanged;
    planes.solids[node] = solids;
    this.walls.setFromCells(node, planes.solids);
    for (const step of lattice.steps)
      if (lattice.contains(0, lattice.rowOf(node + step)))
        this.walls.setFromCells(node + step, planes.solids);
    return true;
  }
}
