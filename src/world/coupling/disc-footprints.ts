// The cells that vertices and masses cover. An object's many discs are drawn into one bitmap, and leave it as few runs.
import { ORIGIN, type Vector } from "../../base/vector.ts";
import { VERTEX_DIAMETER } from "../../scene/kinds/vertex-object.ts";
import type { SpringSolver } from "../../solvers/springs/solver.ts";
import type { Placement } from "../../solvers/vertices/arrangement.ts";
import type { VertexSolver } from "../../solvers/vertices/solver.ts";
import type { CellField } from "./cell-field.ts";
import type { Footprint } from "./cover.ts";

const RADIUS = VERTEX_DIAMETER / 2;
/** Metres. A rod this short is plugged with a square at its middle, so that an object holds sand as it holds vertices. */
const [LONGEST_PLUGGED, PLUG_HALF_WIDTH] = [0.2, 0.03];
/** Cells. A grain falls no farther than this in a step. */
const NOTICE = 8;
const NOTHING: Footprint = { runs: [], shiftAt: () => ORIGIN };

/** A rectangle of the grid, with a bit for each cell. */
class Bitmap {
  private readonly words: Int32Array;
  private readonly rowWords: number;

  constructor(
    readonly left: number,
    readonly bottom: number,
    readonly right: number,
    readonly top: number,
  ) {
    this.rowWords = (right - left + 32) >> 5;
    this.words = new Int32Array(this.rowWords * (top - bottom));
  }

  /** Sets the cells whose centres lie between two columns and two rows. */
  fill(fromX: number, toX: number, fromY: number, toY: number): void {
    const { words, rowWords, left, bottom } = this;
    const first = Math.max(0, Math.floor(fromX + 0.5) - left) | 0;
    const last = (Math.min(this.right, Math.floor(toX + 0.5)) - left - 1) | 0;
    const firstRow = Math.max(0, Math.floor(fromY + 0.5) - bottom) | 0;
    const endRow = (Math.min(this.top, Math.floor(toY + 0.5)) - bottom) | 0;
    for (let word = first >> 5; first <= last && word <= last >> 5; word++) {
      const bits =
        (word === first >> 5 ? -1 << first : -1) & (word === last >> 5 ? -1 >>> (31 - (last & 31)) : -1);
      for (let row = firstRow; row < endRow; row++) words[row * rowWords + word] |= bits;
    }
  }

  addDisc(x: number, y: number, radius: number): void {
    const end = Math.min(this.top, Math.floor(y + radius + 0.5));
    for (let row = Math.max(this.bottom, Math.floor(y - radius + 0.5)); row < end; row++) {
      const half = Math.sqrt(Math.max(0, radius * radius - (row + 0.5 - y) * (row + 0.5 - y)));
      this.fill(x - half, x + half, row, row + 1);
    }
  }

  /** A run starts or ends wherever a bit differs from the one before. Each row has a spare bit, so its last run ends. */
  runs(): number[] {
    const runs: number[] = [];
    for (let row = this.bottom, index = 0; row < this.top; row++) {
      for (let word = 0, carry = 0; word < this.rowWords; word++, index++) {
        const bits = this.words[index];
        for (let edges = bits ^ ((bits << 1) | carry); edges !== 0; edges &= edges - 1) {
          if (runs.length % 3 === 0) runs.push(row);
          runs.push(this.left + 32 * word + 31 - Math.clz32(edges & -edges));
        }
        carry = bits >>> 31;
      }
    }
    return runs;
  }
}

/** x, y in metres of each disc, and their velocities likewise. */
type Pairs = ArrayLike<number>;

/** Discs that are far from every cell cover none, since nothing could notice them. */
function bitmapAround(field: CellField, points: Pairs, radius: number): Bitmap | undefined {
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let x = 0; x < points.length; x += 2) {
    left = Math.min(left, points[x]);
    right = Math.max(right, points[x]);
    bottom = Math.min(bottom, points[x + 1]);
    top = Math.max(top, points[x + 1]);
  }
  left = Math.max(0, Math.floor(field.columnOf(left - radius)));
  bottom = Math.max(0, Math.floor(field.rowOf(bottom - radius)));
  right = Math.min(field.width, Math.ceil(field.columnOf(right + radius)));
  top = Math.min(field.height, Math.ceil(field.rowOf(top + radius)));
  const isNear =
    left < right &&
    bottom < top &&
    field.sortsWithin(left - NOTICE, bottom - NOTICE, right + NOTICE, top + NOTICE) !== 0;
  return isNear ? new Bitmap(left, bottom, right, top) : undefined;
}

/** A cell moves as a disc in its square of the grid does, or one in a square beside that. */
function footprintOf(
  field: CellField,
  bitmap: Bitmap,
  points: Pairs,
  velocities: Pairs,
  radius: number,
  seconds: number,
): Footprint {
  const { cellSize } = field.entity;
  const side = Math.max(1, (2 * radius) / cellSize);
  const keyOf = (column: number, row: number): number =>
    Math.floor(row / side) * field.width + Math.floor(column / side);
  const squares = new Map<number, number>();
  const shiftAt = (column: number, row: number): Vector => {
    for (let x = squares.size === 0 ? 0 : points.length; x < points.length; x += 2)
      squares.set(keyOf(field.columnOf(points[x]), field.rowOf(points[x + 1])), x);
    for (const dy of [0, -side, side]) {
      for (const dx of [0, -side, side]) {
        const x = squares.get(keyOf(column + dx, row + dy));
        if (x !== undefined)
          return [(velocities[x] * seconds) / cellSize, (velocities[x + 1] * seconds) / cellSize];
      }
    }
    return ORIGIN;
  };
  return { runs: bitmap.runs(), shiftAt };
}

export function footprintOfObject(
  field: CellField,
  solver: VertexSolver,
  placement: Placement,
  seconds: number,
): Footprint {
  const { positions } = solver;
  const { firstVertex, vertexCount, firstRod, rodCount } = placement;
  const own = (all: Float32Array): Float32Array =>
    all.subarray(2 * firstVertex, 2 * (firstVertex + vertexCount));
  const points = own(positions);
  const bitmap = bitmapAround(field, points, RADIUS);
  if (!bitmap) return NOTHING;
  const { rodEnds } = solver.status.arrangement;
  const [radius, plug] = [RADIUS / field.entity.cellSize, PLUG_HALF_WIDTH / field.entity.cellSize];
  for (let x = 0; x < points.length; x += 2)
    bitmap.addDisc(field.columnOf(points[x]), field.rowOf(points[x + 1]), radius);
  for (let rod = firstRod; rod < firstRod + rodCount; rod++) {
    const a = 2 * rodEnds[2 * rod];
    const b = 2 * rodEnds[2 * rod + 1];
    const dx = positions[b] - positions[a];
    const dy = positions[b + 1] - positions[a + 1];
    if (dx * dx + dy * dy >= LONGEST_PLUGGED * LONGEST_PLUGGED) continue;
    const x = field.columnOf(positions[a] + dx / 2);
    const y = field.rowOf(positions[a + 1] + dy / 2);
    bitmap.fill(x - plug, x + plug, y - plug, y + plug);
  }
  return footprintOf(field, bitmap, points, own(solver.velocities), RADIUS, seconds);
}

export function footprintOfModel(field: CellField, solver: SpringSolver, seconds: number): Footprint {
  const discs = Array.from({ length: solver.count }, (_, index) => solver.disc(index));
  const [points, velocities]: number[][] = [[], []];
  for (const { position, velocity } of discs) {
    points.push(position[0], position[1]);
    velocities.push(velocity[0], velocity[1]);
  }
  const widest = discs.reduce((most, { radius }) => Math.max(most, radius), 0);
  const bitmap = bitmapAround(field, points, widest);
  if (!bitmap) return NOTHING;
  for (const { position, radius } of discs)
    bitmap.addDisc(field.columnOf(position[0]), field.rowOf(position[1]), radius / field.entity.cellSize);
  return footprintOf(field, bitmap, points, velocities, widest, seconds);
}
