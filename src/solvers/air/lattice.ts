import { constants } from "#generated/air-kernel";
import type { Vector } from "../../base/vector.ts";
import type { AirPlace } from "../../scene/air-state.ts";

const { PAD_COLUMNS, PAD_ROWS } = constants;

// The four sides of a node. The opposite of a side is `side ^ 1`, and its axis is `side >> 1`.
export const EAST = 0;
export const WEST = 1;
export const NORTH = 2;
export const SOUTH = 3;
export const SIDES = 4;

/** +1 for a side that lies up its axis, and −1 for the other. */
export const signOf = (side: number): number => 1 - 2 * (side & 1);

/** Where the nodes lie, in the world and in a plane. Node (0, 0) is half a spacing inside the lower left corner. */
export class Lattice implements AirPlace {
  readonly origin: Vector;
  readonly spacing: number;
  readonly columns: number;
  readonly rows: number;
  /** Nodes from one row to the next, and in a whole plane, with the padding. */
  readonly stride: number;
  readonly count: number;
  /** From a node to its neighbour on each side. */
  readonly steps: Int32Array;

  constructor({ origin, spacing, columns, rows }: AirPlace) {
    this.origin = origin;
    this.spacing = spacing;
    this.columns = columns;
    this.rows = rows;
    this.stride = 4 * Math.ceil((columns + 2 * PAD_COLUMNS) / 4);
    this.count = this.stride * (rows + 2 * PAD_ROWS);
    this.steps = Int32Array.of(1, -1, this.stride, -this.stride);
  }

  /** The first and last columns and rows may be passed by two. */
  nodeAt(column: number, row: number): number {
    return (row + PAD_ROWS) * this.stride + column + PAD_COLUMNS;
  }

  columnOf(node: number): number {
    return (node % this.stride) - PAD_COLUMNS;
  }

  rowOf(node: number): number {
    return Math.floor(node / this.stride) - PAD_ROWS;
  }

  /** A coordinate of the world, in spacings from node (0, 0). */
  across(x: number): number {
    return (x - this.origin[0]) / this.spacing - 0.5;
  }

  up(y: number): number {
    return (y - this.origin[1]) / this.spacing - 0.5;
  }

  /** Whether a point, in spacings, lies in the square of some node. */
  contains(across: number, up: number): boolean {
    return across >= -0.5 && across < this.columns - 0.5 && up >= -0.5 && up < this.rows - 0.5;
  }
}
