// Walls, as the lattice sees them: which nodes they cover, and where they cross the links of the others.
import type { Vector } from "../../base/vector.ts";
import { EAST, type Lattice, NORTH, SIDES, SOUTH, WEST } from "./lattice.ts";

/**
 * Spacings by which an outline is grown, so that a wall is never too thin to stop a node, and a piston seals with
 * some play. It is no round number, so that a wall at a round place does not run exactly through nodes.
 */
export const MARGIN = 0.2013;

/** In `marks`, above a bit for each side. */
export const COVERED = 16;
/** Who owns all that is fixed. A body that moves has a higher number. */
export const SCENERY = 0;

/** The pose and motion of an outline's frame, in metres, m/s and rad/s. */
export interface Placing {
  readonly x: number;
  readonly y: number;
  readonly cosine: number;
  readonly sine: number;
  readonly velocityX: number;
  readonly velocityY: number;
  readonly spin: number;
}

/** Solid cells are read at 4 × 4 points of a node. These are the bits of a column's two middle points, and a row's. */
const MIDDLE_OF_COLUMN = 0x0110;
const MIDDLE_OF_ROW = 0x0006;
const MIDDLE = 0x0660;

/** One set of walls. What is kept for each side of a node means something only where its mark is set. */
export class Walls {
  readonly marks: Uint8Array;
  /** Spacings along the link to the wall's true surface. */
  readonly distances: Float32Array;
  /** The square of the part of the wall's normal that lies along the link. */
  readonly squareness: Float32Array;
  /** m/s at which the wall's motion along its normal frees volume on this link. */
  readonly speeds: Float32Array;
  readonly owners: Int32Array;
  /** How many more outlines hold each node than hold the one to its west. */
  private readonly windings: Int16Array;
  private firstRow = Infinity;
  private lastRow = -Infinity;

  constructor(private readonly lattice: Lattice) {
    const { count } = lattice;
    this.marks = new Uint8Array(count);
    this.distances = new Float32Array(SIDES * count);
    this.squareness = new Float32Array(SIDES * count);
    this.speeds = new Float32Array(SIDES * count);
    this.owners = new Int32Array(SIDES * count);
    this.windings = new Int16Array(count);
  }

  clear(): void {
    this.marks.fill(0);
  }

  /** The rings are tidy, and already grown by the margin. Call `finish` after the last outline. */
  addOutline(rings: readonly (readonly Vector[])[], placing: Placing, owner: number): void {
    const { lattice } = this;
    const { x, y, cosine, sine } = placing;
    for (const ring of rings) {
      let fromX = 0;
      let fromY = 0;
      for (let corner = 0; corner <= ring.length; corner++) {
        const local = ring[corner % ring.length];
        const toX = lattice.across(x + cosine * local[0] - sine * local[1]);
        const toY = lattice.up(y + sine * local[0] + cosine * local[1]);
        if (corner > 0) this.addEdge(fromX, fromY, toX, toY, placing, owner);
        fromX = toX;
        fromY = toY;
      }
    }
  }

  /** Covers the nodes within the outlines. */
  finish(): void {
    const { lattice, marks, windings } = this;
    for (let row = this.firstRow; row <= this.lastRow; row++) {
      const first = lattice.nodeAt(-1, row);
      let depth = 0;
      for (let node = first; node <= first + lattice.columns + 1; node++) {
        depth += windings[node];
        windings[node] = 0;
        if (depth > 0) marks[node] |= COVERED;
      }
    }
    this.firstRow = Infinity;
    this.lastRow = -Infinity;
  }

  /** Makes a node's walls those of the solid cells in it and beside it. */
  setFromCells(node: number, solids: Uint16Array): void {
    const own = solids[node];
    this.marks[node] = own & MIDDLE ? COVERED : 0;
    for (let side = 0; side < SIDES && !(own & MIDDLE); side++) {
      const both = solids[node + this.lattice.steps[side]];
      const middle = side < NORTH ? MIDDLE_OF_COLUMN : MIDDLE_OF_ROW;
      const shift = side < NORTH ? 1 : 4;
      // The link passes its own last line of points, and then three of its neighbour's.
      for (let line = 0; line < 4; line++) {
        const place = side & 1 ? (4 - line) & 3 : (line + 3) & 3;
        if (((line === 0 ? own : both) & (middle << (shift * place))) === 0) continue;
        this.close(node, side, (line + 1) / 4, 1, 0, SCENERY);
        break;
      }
    }
  }

  /** The inside lies to the left of an edge. */
  private addEdge(
    fromX: number,
    fromY: number,
    toX: number,
    toY: number,
    placing: Placing,
    owner: number,
  ): void {
    const { lattice, windings } = this;
    const { columns, rows, spacing } = lattice;
    const length = Math.sqrt((toX - fromX) * (toX - fromX) + (toY - fromY) * (toY - fromY));
    const normalX = (toY - fromY) / length;
    const normalY = (fromX - toX) / length;
    // Along a straight edge v·n = (v₀ + ω × r)·n, for the point r from the frame's origin.
    const drift = placing.velocityX * normalX + placing.velocityY * normalY;
    const centerX = lattice.across(placing.x);
    const centerY = lattice.up(placing.y);
    const turning = placing.spin * spacing;

    const endRow = Math.min(rows + 1, Math.ceil(Math.max(fromY, toY)));
    for (let row = Math.max(-1, Math.ceil(Math.min(fromY, toY))); row < endRow; row++) {
      const x = fromX + ((row - fromY) * (toX - fromX)) / (toY - fromY);
      const after = Math.max(-1, Math.ceil(x));
      if (after <= columns) windings[lattice.nodeAt(after, row)] += normalX < 0 ? 1 : -1;
      this.firstRow = Math.min(this.firstRow, row);
      this.lastRow = Math.max(this.lastRow, row);
      if (after < 0 || after > columns) continue;
      const column = normalX < 0 ? after - 1 : after;
      const advance = drift + turning * ((x - centerX) * normalY - (row - centerY) * normalX);
      const distance = Math.abs(x - column) + MARGIN;
      const side = normalX < 0 ? EAST : WEST;
      this.close(
        lattice.nodeAt(column, row),
        side,
        distance,
        normalX * normalX,
        -advance * Math.abs(normalX),
        owner,
      );
    }

    const endColumn = Math.min(columns, Math.ceil(Math.max(fromX, toX)));
    for (let column = Math.max(0, Math.ceil(Math.min(fromX, toX))); column < endColumn; column++) {
      const y = fromY + ((column - fromX) * (toY - fromY)) / (toX - fromX);
      const after = Math.ceil(y);
      if (after < 0 || after > rows) continue;
      const row = normalY < 0 ? after - 1 : after;
      const advance = drift + turning * ((column - centerX) * normalY - (y - centerY) * normalX);
      const distance = Math.abs(y - row) + MARGIN;
      const side = normalY < 0 ? NORTH : SOUTH;
      this.close(
        lattice.nodeAt(column, row),
        side,
        distance,
        normalY * normalY,
        -advance * Math.abs(normalY),
        owner,
      );
    }
  }

  /** The nearest wall on a side is the one that counts. */
  private close(
    node: number,
    side: number,
    distance: number,
    squareness: number,
    speed: number,
    owner: number,
  ): void {
    const end = SIDES * node + side;
    if (this.marks[node] & (1 << side) && this.distances[end] <= distance) return;
    this.marks[node] |= 1 << side;
    this.distances[end] = distance;
    this.squareness[end] = squareness;
    this.speeds[end] = speed;
    this.owners[end] = owner;
  }
}
