// All that stands in the air's way. The world writes it here, and the air is then fitted around it.
import { type Lattice, SIDES } from "./lattice.ts";
import { COVERED, Walls } from "./walls.ts";

/** The owner of every skin that has a gas of its own. It makes no vessel, or its inside would count twice. */
export const INFLATED = 1;

/** Water particles and the skins of vertex objects, each shared among its four nearest nodes. */
export class Splat {
  /** The sum of the shares, and of the shares times velocity. */
  readonly weights: Float32Array;
  readonly flowsX: Float32Array;
  readonly flowsY: Float32Array;
  /** Nodes of volume that water takes. */
  readonly water: Float32Array;
  /** The owner of the skin that passes through each node, or 0. */
  readonly skins: Int32Array;
  /** Atmospheres above the air outside: the part of the water's pressure that its particles do not carry. */
  readonly references: Float32Array;
  isEmpty = true;

  constructor(count: number) {
    this.weights = new Float32Array(count);
    this.flowsX = new Float32Array(count);
    this.flowsY = new Float32Array(count);
    this.water = new Float32Array(count);
    this.skins = new Int32Array(count);
    this.references = new Float32Array(count);
  }

  clear(): void {
    if (this.isEmpty) return;
    for (const plane of [this.weights, this.flowsX, this.flowsY, this.water, this.skins, this.references])
      plane.fill(0);
    this.isEmpty = true;
  }
}

export class Obstacles {
  readonly cells: Walls;
  readonly scenery: Walls;
  readonly bodies: Walls;
  readonly splat: Splat;
  private readonly layers: readonly Walls[];

  constructor(readonly lattice: Lattice) {
    this.cells = new Walls(lattice);
    this.scenery = new Walls(lattice);
    this.bodies = new Walls(lattice);
    this.splat = new Splat(lattice.count);
    this.layers = [this.cells, this.scenery, this.bodies];
  }

  marksAt(node: number): number {
    return this.cells.marks[node] | this.scenery.marks[node] | this.bodies.marks[node];
  }

  /** The walls that hold the nearest one on a side of a node, if there is any. */
  nearest(node: number, side: number): Walls | undefined {
    const end = SIDES * node + side;
    let nearest: Walls | undefined;
    for (const walls of this.layers)
      if (walls.marks[node] & (1 << side) && !(nearest && nearest.distances[end] <= walls.distances[end]))
        nearest = walls;
    return nearest;
  }

  /** Whether no wall lies between a node and its neighbour. */
  isPassable(node: number, side: number): boolean {
    const beyond = this.marksAt(node + this.lattice.steps[side]);
    return !(this.marksAt(node) & (COVERED | (1 << side))) && !(beyond & (COVERED | (1 << (side ^ 1))));
  }

  /**
   * The spacings that walls leave a node along one axis. For each wall at the distance d, whose normal has the part
   * n along the axis:  w = 1 + Σ (d − ½)·n².  The volume is the product of the two, which changes smoothly in sum as
   * a wall moves over the nodes, at any slant.
   */
  widthOf(node: number, axis: number): number {
    let width = 1;
    for (let side = 2 * axis; side < 2 * axis + 2; side++) {
      const walls = this.nearest(node, side);
      const end = SIDES * node + side;
      if (walls) width += (walls.distances[end] - 0.5) * walls.squareness[end];
    }
    return width;
  }

  /** Whether a node can be reached from a point that lies so many spacings east and north of it. */
  isInSight(node: number, east: number, north: number): boolean {
    const marks = this.marksAt(node);
    if (marks === 0) return true;
    if (marks & COVERED) return false;
    return this.isClear(node, east < 0 ? 1 : 0, east) && this.isClear(node, north < 0 ? 3 : 2, north);
  }

  private isClear(node: number, side: number, offset: number): boolean {
    const walls = this.nearest(node, side);
    return !walls || walls.distances[SIDES * node + side] >= Math.abs(offset);
  }
}
