// A sand grid as other matter feels it. Coordinates here are in cells, with the centre of cell (0, 0) at (½, ½).
import { COVERED } from "../../sand-rules/cell.ts";
import { type Element, phaseOf, VACUUM } from "../../sand-rules/physics.ts";
import type { Sand } from "../../scene/kinds/sand.ts";
import { PARTICLE_MASS, WATER_SPACING } from "../../scene/kinds/water.ts";
import type { SandGrid } from "../../solvers/sand/grid.ts";

/** What a cell is to a body. Those from `GAS` to `POWDER` are loose, and can be pushed aside. */
export const [EMPTY, GAS, LIQUID, POWDER, SOLID, CRUMBLING, BODY] = [0, 1, 2, 3, 4, 5, 6];

/** Bits that say what a part of the grid holds: any element, ground, liquid, or something loose that floats on water. */
export const [ANY, FIRM, WET, BUOYANT] = [1, 2, 4, 8];

/** kg/m² for each unit of an element's density, which makes sand's Water as dense as particle water. */
export const DENSITY_UNIT = 2;

const WATER_DENSITY = PARTICLE_MASS / (WATER_SPACING * WATER_SPACING);

/** A solid that decays by itself with more than this chance in a tick, such as an ember, bears nothing. */
const CRUMBLING_RATE = 0.002;

/** Cells across a block. `isNear` looks at least this far. */
export const BLOCK_CELLS = 16;

/** Cells. A column is followed across gaps this long, which falling and flowing leave in it. */
const LONGEST_GAP = 3;
/** Cells. A powder this deep bears load, whatever is beneath. One that ends sooner must lie on something firm. */
const [FIRM_DEPTH, DEEPEST_SEARCH] = [8, 96];

function classOf(element: Element): number {
  const phase = phaseOf(element);
  if (phase !== "solid") return { gas: GAS, liquid: LIQUID, powder: POWDER }[phase];
  const { self } = element;
  return self && self.heat < 0 && self.rate > CRUMBLING_RATE ? CRUMBLING : SOLID;
}

/** What `footingOf` gives for a powder that is falling, or that lies on the grid itself. */
export const [FALLING, GROUNDED] = [-2, -1];

export class CellField {
  readonly classes = new Uint8Array(256);
  /** kg/m² */
  readonly densities = new Float64Array(256);
  private readonly sorts = new Uint8Array(256);
  readonly width: number;
  readonly height: number;
  cells: Int32Array;
  private readonly stride: number;
  private readonly blockColumns: number;
  /** For each block: the sorts that it holds, the grid's age and the reading when that was found, and the like for its surroundings. */
  private readonly blockSorts: Uint8Array;
  private readonly filledAge: Float64Array;
  private readonly filledReading: Uint32Array;
  private readonly nearSorts: Uint8Array;
  private readonly nearReading: Uint32Array;
  private reading = 1;
  /** By row: the last stretch of liquid under a lid, with the head at that lid. */
  private readonly lids = new Map<number, readonly [left: number, right: number, head: number]>();

  constructor(
    readonly entity: Sand,
    readonly grid: SandGrid,
  ) {
    ({ width: this.width, height: this.height, stride: this.stride, cells: this.cells } = grid);
    for (const [index, element] of grid.physics.elements.entries()) {
      if (index === VACUUM) continue;
      this.classes[index] = classOf(element);
      this.densities[index] = DENSITY_UNIT * Math.max(0, element.density);
      const found = this.classes[index];
      const floats = (found === LIQUID || found === POWDER) && this.densities[index] < 0.99 * WATER_DENSITY;
      this.sorts[index] =
        ANY |
        (found === SOLID || found === POWDER ? FIRM : 0) |
        (found === LIQUID ? WET : 0) |
        (floats ? BUOYANT : 0);
    }
    this.classes[COVERED] = BODY;
    this.blockColumns = Math.ceil(this.width / BLOCK_CELLS);
    const blocks = this.blockColumns * Math.ceil(this.height / BLOCK_CELLS);
    this.blockSorts = new Uint8Array(blocks);
    this.filledAge = new Float64Array(blocks).fill(-Infinity);
    this.filledReading = new Uint32Array(blocks);
    this.nearSorts = new Uint8Array(blocks);
    this.nearReading = new Uint32Array(blocks);
  }

  /** Call it before reading cells that may have changed. */
  refresh(): this {
    this.cells = this.grid.cells;
    this.reading++;
    this.lids.clear();
    return this;
  }

  columnOf(x: number): number {
    return (x - this.entity.origin[0]) / this.entity.cellSize;
  }

  rowOf(y: number): number {
    return (y - this.entity.origin[1]) / this.entity.cellSize;
  }

  /** Outside the grid there is nothing: its walls hold only cells. */
  elementAt(x: number, y: number): number {
    if (!(x >= 0 && y >= 0 && x < this.width && y < this.height)) return VACUUM;
    return this.cells[((y | 0) + 1) * this.stride + (x | 0) + 1] & 255;
  }

  sortsAt(x: number, y: number): number {
    return this.sorts[this.elementAt(x, y)];
  }

  classAt(x: number, y: number): number {
    return this.classes[this.elementAt(x, y)];
  }

  /** False only if no cell of a sort lies within `BLOCK_CELLS` of a point. */
  isNear(sort: number, x: number, y: number): boolean {
    const { width, height } = this;
    if (!(x > -BLOCK_CELLS && y > -BLOCK_CELLS && x < width + BLOCK_CELLS && y < height + BLOCK_CELLS))
      return false;
    const column = (Math.max(0, Math.min(width - 1, x)) / BLOCK_CELLS) | 0;
    const row = (Math.max(0, Math.min(height - 1, y)) / BLOCK_CELLS) | 0;
    const block = row * this.blockColumns + column;
    if (this.nearReading[block] !== this.reading) {
      const left = (column - 1) * BLOCK_CELLS;
      const bottom = (row - 1) * BLOCK_CELLS;
      this.nearSorts[block] = this.sortsWithin(
        left,
        bottom,
        left + 3 * BLOCK_CELLS - 1,
        bottom + 3 * BLOCK_CELLS - 1,
      );
      this.nearReading[block] = this.reading;
    }
    return (this.nearSorts[block] & sort) !== 0;
  }

  /** The sorts of cell that may lie within a rectangle. */
  sortsWithin(left: number, bottom: number, right: number, top: number): number {
    const lastX = Math.min(right, this.width - 1);
    const lastY = Math.min(top, this.height - 1);
    let sorts = 0;
    for (let row = Math.floor(Math.max(bottom, 0) / BLOCK_CELLS); row * BLOCK_CELLS <= lastY; row++) {
      for (let column = Math.floor(Math.max(left, 0) / BLOCK_CELLS); column * BLOCK_CELLS <= lastX; column++)
        sorts |= this.sortsOfBlock(column, row);
    }
    return sorts;
  }

  private sortsOfBlock(column: number, row: number): number {
    const { grid, cells, sorts } = this;
    const block = row * this.blockColumns + column;
    if (this.filledReading[block] === this.reading) return this.blockSorts[block];
    const left = column * BLOCK_CELLS;
    const bottom = row * BLOCK_CELLS;
    const right = Math.min(left + BLOCK_CELLS, this.width);
    const top = Math.min(bottom + BLOCK_CELLS, this.height);
    if (!grid.isUnchangedSince(this.filledAge[block], left, bottom, right, top)) {
      let found = 0;
      for (let y = bottom; y < top; y++) {
        for (let index = grid.indexOf(left, y), end = index + right - left; index < end; index++)
          found |= sorts[cells[index] & 255];
      }
      this.blockSorts[block] = found;
    }
    this.filledAge[block] = grid.age;
    this.filledReading[block] = this.reading;
    return this.blockSorts[block];
  }

  /** What a powder cell's column stands on: the row of a body's top, `GROUNDED` or `FALLING`. */
  footingOf(x: number, y: number): number {
    let gaps = 0;
    for (let row = y - 1; row >= 0 && row > y - DEEPEST_SEARCH; row--) {
      const found = this.classAt(x, row);
      if (found === BODY) return row;
      if (found === SOLID || found === CRUMBLING) return GROUNDED;
      if (found === POWDER) continue;
      if (y - row <= FIRM_DEPTH && this.entity.gravity && gaps++ > 0) return FALLING;
    }
    return GROUNDED;
  }

  /** Σ density over the loose cells that are stacked from this one up, in kg/m². */
  burdenFrom(x: number, y: number): number {
    let sum = 0;
    for (let row = y, gap = 0; gap <= LONGEST_GAP; row++) {
      const element = this.elementAt(x, row);
      const found = this.classes[element];
      if (found > POWDER) break;
      if (found < LIQUID) gap++;
      else {
        sum += this.densities[element];
        gap = 0;
      }
    }
    return sum;
  }

  /** Σ density from a liquid cell up to its free surface, which may lie to one side, in kg/m². */
  headFrom(x: number, y: number): number {
    let [sum, top] = [0, y];
    for (let row = y; row - top <= LONGEST_GAP; row++) {
      const element = this.elementAt(x, row);
      const found = this.classes[element];
      if (found > LIQUID)
        return sum + this.headAtLid(x, top) + (row - top - 1) * this.densities[this.elementAt(x, top)];
      if (found !== LIQUID) continue;
      sum += this.densities[element] * Math.max(1, row - top);
      top = row;
    }
    return sum;
  }

  /** The head on top of a row that has no liquid above it here: that of the nearest columns that go on up. */
  private headAtLid(x: number, y: number): number {
    const known = this.lids.get(y);
    if (known && x > known[0] && x < known[1]) return known[2];
    let head = 0;
    const [left, right] = [-1, 1].map((step) => {
      let column = x + step;
      for (let gap = 0; gap <= 2 * LONGEST_GAP; column += step) {
        const found = this.classAt(column, y);
        if (found > LIQUID) break;
        gap = found === LIQUID ? 0 : gap + 1;
        if (found !== LIQUID || this.classAt(column, y + 1) !== LIQUID) continue;
        head = Math.max(head, this.headFrom(column, y + 1));
        break;
      }
      return column;
    });
    this.lids.set(y, [left, right, head]);
    return head;
  }
}
