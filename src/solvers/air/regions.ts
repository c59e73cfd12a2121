// The connected regions of the air, and which of them keep their gas.
//
// In a plane, every three things that touch shut some air in, and dominoes would stand on cushions of it. People think
// of such a chink as open at the front and the back, and of a cylinder as closed. So a region is sealed only if it is
// a vessel: if one body, or the scenery, walls it on two opposite sides.
import { DisjointSets } from "../../base/disjoint-sets.ts";
import { type Air, FILLED, FREE, isOpen, OPEN_X, OPEN_Y, POWDER } from "./air.ts";
import { EAST, NORTH, SIDES, SOUTH, WEST } from "./lattice.ts";
import { INFLATED, type Obstacles } from "./obstacles.ts";
import { COVERED, SCENERY } from "./walls.ts";

/** The region that reaches the edges. */
export const OUTSIDE = 0;
/** Nodes. A smaller region is no vessel. */
export const LEAST_VESSEL = 4;

/** A node is filled above the first share, and stays so down to the second, so that a surface does not flicker. */
const FILLING_SHARE = 0.65;
const EMPTYING_SHARE = 0.5;
/** A wall faces along a link if the square of that part of its normal is more than this. At 45° it faces both ways. */
const FACING = 0.45;

/** The share of a node's room that liquid and powder take. */
export function filledShare(air: Air, obstacles: Obstacles, node: number): number {
  const water = obstacles.splat.water[node];
  const loose = air.planes.looseShare[node];
  if (water === 0) return loose;
  return loose + water / Math.min(1, obstacles.widthOf(node, 0) * obstacles.widthOf(node, 1));
}

/** Writes which nodes are free or filled and which links are open. `before` holds the states as they were. */
export function findLinks(air: Air, obstacles: Obstacles, before: Uint8Array): void {
  const { lattice } = air;
  const { columns, rows, stride } = lattice;
  const { state, looseShare } = air.planes;
  const { water, skins } = obstacles.splat;
  const ofCells = obstacles.cells.marks;
  const ofScenery = obstacles.scenery.marks;
  const ofBodies = obstacles.bodies.marks;
  const westWall = 1 << WEST;
  const southWall = 1 << SOUTH;
  for (let row = -1; row <= rows; row++) {
    const isEdgeRow = row < 0 || row === rows;
    const first = lattice.nodeAt(-1, row);
    const last = first + columns + 1;
    for (let node = first; node <= last; node++) {
      const marks = ofCells[node] | ofScenery[node] | ofBodies[node];
      const isEdgeColumn = node === first || node === last;
      let own = marks & COVERED ? 0 : FREE;
      if (own && !isEdgeRow && !isEdgeColumn && looseShare[node] + water[node] + skins[node] > 0) {
        const most = before[node] & FILLED ? EMPTYING_SHARE : FILLING_SHARE;
        if (skins[node] > 0 || filledShare(air, obstacles, node) > most) own = FILLED;
      }
      state[node] = own;
      if (own !== FREE) continue;
      const west = node - 1;
      if (!isEdgeRow && node !== first && state[west] & FREE && !(marks & westWall))
        if (!((ofCells[west] | ofScenery[west] | ofBodies[west]) & (1 << EAST))) state[west] |= OPEN_X;
      const south = node - stride;
      if (!isEdgeColumn && row >= 0 && state[south] & FREE && !(marks & southWall))
        if (!((ofCells[south] | ofScenery[south] | ofBodies[south]) & (1 << NORTH))) state[south] |= OPEN_Y;
    }
  }
}

/** Numbers the regions, and returns how many nodes each has. It joins runs of a row, so open air is quick. */
export function labelRegions(air: Air): number[] {
  const { lattice } = air;
  const { columns, rows, stride } = lattice;
  const { state, region } = air.planes;
  const joins: number[] = [];
  /** The first node of each run, and the one after its last. Run 0 stands for the outside. */
  const runs = [0, 0];
  for (let row = 0; row < rows; row++) {
    const end = lattice.nodeAt(columns, row);
    for (let node = end - columns; node < end; node++) {
      if (!(state[node] & FREE)) continue;
      const run = runs.length / 2;
      const start = node;
      let below = -1;
      let isOutside = (state[node - 1] & OPEN_X) !== 0;
      for (; node < end; node++) {
        region[node] = run;
        if (state[node - stride] & OPEN_Y && region[node - stride] !== below) {
          below = region[node - stride];
          joins.push(run, below);
        }
        if (row === rows - 1 && state[node] & OPEN_Y) isOutside = true;
        if (!(state[node] & OPEN_X)) break;
      }
      if (isOutside || node === end) joins.push(run, OUTSIDE);
      runs.push(start, Math.min(node + 1, end));
    }
  }

  const sets = new DisjointSets(runs.length / 2);
  for (let at = 0; at < joins.length; at += 2) sets.join(joins[at], joins[at + 1]);
  const labels = new Int32Array(runs.length / 2);
  const sizes = [0];
  for (let run = 1; run < labels.length; run++) {
    const root = sets.find(run);
    labels[run] = root === run ? sizes.push(0) - 1 : labels[root];
    region.fill(labels[run], runs[2 * run], runs[2 * run + 1]);
    sizes[labels[run]] += runs[2 * run + 1] - runs[2 * run];
  }
  return sizes;
}

/** What bounds a region that is not the outside. */
export class Boundary {
  hasFill = false;
  hasBody = false;
  /** Whether water particles or a skin do, whose volumes are known only roughly. */
  isRough = false;
  /** By owner: for each side, how many nodes it walls there, and the sum of their places along that axis. */
  private readonly facings = new Map<number, Float64Array>();

  /** Takes in the closed sides of one of its nodes. */
  add(air: Air, obstacles: Obstacles, node: number): void {
    const { lattice } = air;
    const { state, looseSort } = air.planes;
    const { skins, water } = obstacles.splat;
    for (let side = 0; side < SIDES; side++) {
      if (isOpen(state, lattice.steps, node, side)) continue;
      const walls = obstacles.nearest(node, side);
      const beyond = node + lattice.steps[side];
      const place = side < NORTH ? lattice.columnOf(node) : lattice.rowOf(node);
      if (walls) {
        const owner = walls.owners[SIDES * node + side];
        this.hasBody ||= owner !== SCENERY;
        if (walls.squareness[SIDES * node + side] > FACING) this.face(owner, side, place);
      } else if (state[beyond] & FILLED) {
        this.hasFill = true;
        this.isRough ||= skins[beyond] + water[beyond] > 0;
        // Powder is porous, and the side of a wave holds nothing in.
        if (skins[beyond] > INFLATED) this.face(skins[beyond], side, place);
        else if (side >= NORTH && (looseSort[beyond] !== POWDER || water[beyond] > 0))
          this.face(SCENERY, side, place);
      }
    }
  }

  /** The walls of a hollow lie beyond each other's nodes. Those of a ball, which also face both ways, do not. */
  get isVessel(): boolean {
    for (const sums of this.facings.values()) {
      const meanOf = (side: number): number => sums[SIDES + side] / sums[side];
      if (meanOf(EAST) >= meanOf(WEST) || meanOf(NORTH) >= meanOf(SOUTH)) return true;
    }
    return false;
  }

  private face(owner: number, side: number, place: number): void {
    let sums = this.facings.get(owner);
    if (!sums) {
      sums = new Float64Array(2 * SIDES);
      this.facings.set(owner, sums);
    }
    sums[side]++;
    sums[SIDES + side] += place;
  }
}
