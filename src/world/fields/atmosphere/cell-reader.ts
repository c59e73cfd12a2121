// Sand grids as the air sees them. A node is read again only when its cells have changed.
import { elementIn, heatIn } from "../../../sand-rules/cell.ts";
import { type Air, FLOWING_LIQUID, LIQUID, POWDER } from "../../../solvers/air/air.ts";
import type { Walls } from "../../../solvers/air/walls.ts";
import type { LiveGrid } from "../../matter/sand/sand-matter.ts";
import { CONDUCTS, IS_LIQUID, IS_OPEN, IS_POWDER, IS_SOLID, NEVER, Overlay } from "./overlay.ts";

/** The share of the way to the present rate that `swelling` goes in a step. Cells move in jumps. */
const SMOOTHING = 0.25;
/** Nodes a second. Less swelling is none. */
const LEAST_SWELLING = 0.02;

export class CellReader {
  overlays: readonly Overlay[] = [];
  /** The m/s of wind above which some cell of each node is carried. */
  readonly leastWinds: Uint8Array;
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
    this.leastWinds = new Uint8Array(count).fill(NEVER);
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
    for (let row = 0; this.isBlank && row < lattice.rows; row++)
      isStale.fill(1, lattice.nodeAt(0, row), lattice.nodeAt(lattice.columns, row));
    for (const overlay of this.overlays) {
      if (this.isBlank) overlay.seeAll();
      else overlay.markChanges(isStale);
    }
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

  /** Returns whether its walls or its loose share have changed. */
  private readNode(node: number, seconds: number | undefined): boolean {
    const { lattice, planes } = this.air;
    const column = lattice.columnOf(node);
    const row = lattice.rowOf(node);
    let solids = 0;
    let leastWind = NEVER;
    let count = 0;
    let open = 0;
    let liquid = 0;
    let powder = 0;
    let conducting = 0;
    let degrees = 0;
    let sort = LIQUID;
    for (const overlay of this.overlays) {
      const { live, traits, leastWinds } = overlay;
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
          leastWind = Math.min(leastWind, leastWinds[elementIn(cell)]);
          if (trait & IS_OPEN) open++;
          else if (trait & IS_LIQUID) liquid++;
          else if (trait & IS_POWDER) powder++;
          if (!(trait & CONDUCTS)) continue;
          conducting++;
          degrees += scale[heatIn(cell)];
        }
      }
      if (own & IS_SOLID) solids |= overlay.solidsAt(column, row);
      if (liquid > before && live.entity.flow) sort = FLOWING_LIQUID;
    }
    this.leastWinds[node] = leastWind;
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
