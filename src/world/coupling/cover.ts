// Keeps a grid's covered cells under the things that are in it, and moves the cells that were there out of the way.
// What it remembers only saves work: a new `Cover` on the same grid does exactly the same.
import { COVERED } from "../../sand-rules/cell.ts";
import { VACUUM } from "../../sand-rules/physics.ts";
import { BODY, type CellField, EMPTY, POWDER } from "./cell-field.ts";
import { type Displaced, Displacer } from "./displacement.ts";
import { Leveller } from "./levelling.ts";

/** The cells under one thing. */
export interface Footprint {
  /** Row, first column and end column of each run, all within the grid. */
  readonly runs: readonly number[];
  /** How far the thing has just moved at one of its cells, in cells. */
  shiftAt(x: number, y: number): readonly [number, number];
}

interface Laid {
  readonly runs: readonly number[];
  /** Whether every cell under it is covered. Solid cells stay, and so do loose ones with nowhere to go. */
  isWhole: boolean;
}

export class Cover {
  /** How many things lie on each cell. */
  private readonly depths: Uint16Array;
  private readonly displacer: Displacer;
  private readonly leveller: Leveller;
  private laid = new Map<number, Laid>();
  private isNew = true;

  constructor(private readonly field: CellField) {
    this.depths = new Uint16Array(field.cells.length);
    this.displacer = new Displacer(field, this.depths);
    this.leveller = new Leveller(field);
  }

  /** `footprints` holds everything that now lies on the grid, by id. */
  update(footprints: ReadonlyMap<number, Footprint>): void {
    const [before, displaced]: [Map<number, Laid>, Displaced[]] = [this.laid, []];
    const stirred: number[] = [];
    this.laid = new Map();
    const left: number[] = [];
    for (const [id, footprint] of footprints) {
      const old = before.get(id);
      if (old?.isWhole) before.delete(id);
      const isSame = old?.isWhole && old.runs === footprint.runs;
      this.laid.set(id, isSame ? old : this.lay(footprint, old?.isWhole ? old.runs : [], left, displaced));
    }
    for (const { runs } of before.values()) this.lift(runs, stirred);
    this.lift(left, stirred);
    if (this.isNew) this.forgetStrayCover(stirred);
    const stuck = this.displacer.place(displaced, stirred);
    if (stirred.length > 0) this.leveller.level(stirred);
    // A cell that is stuck may lie under several things.
    if (stuck.length > 0) this.doubt();
  }

  /** Call it after writing to covered cells. */
  doubt(): void {
    for (const laid of this.laid.values()) laid.isWhole = false;
  }

  /** Pairs each run with an old one of its row, and covers only what is new. Adds the runs that are no longer under it to `left`. */
  private lay(footprint: Footprint, old: readonly number[], left: number[], displaced: Displaced[]): Laid {
    const { runs } = footprint;
    const laid = { runs, isWhole: true };
    let next = 0;
    for (let run = 0; run < runs.length; run += 3) {
      const y = runs[run];
      const first = runs[run + 1];
      const end = runs[run + 2];
      for (; next < old.length && old[next] < y; next += 3)
        left.push(old[next], old[next + 1], old[next + 2]);
      if (next === old.length || old[next] !== y) {
        this.layRun(footprint, laid, y, first, end, displaced);
        continue;
      }
      const oldFirst = old[next + 1];
      const oldEnd = old[next + 2];
      next += 3;
      if (first < oldFirst) this.layRun(footprint, laid, y, first, Math.min(end, oldFirst), displaced);
      if (end > oldEnd) this.layRun(footprint, laid, y, Math.max(first, oldEnd), end, displaced);
      if (oldFirst < first) left.push(y, oldFirst, Math.min(oldEnd, first));
      if (oldEnd > end) left.push(y, Math.max(oldFirst, end), oldEnd);
    }
    for (; next < old.length; next++) left.push(old[next]);
    return laid;
  }

  private layRun(
    footprint: Footprint,
    laid: Laid,
    y: number,
    first: number,
    end: number,
    displaced: Displaced[],
  ): void {
    const { depths } = this;
    const { cells, classes, grid } = this.field;
    let isChanged = false;
    for (let x = first, index = grid.indexOf(x, y); x < end; x++, index++) {
      depths[index]++;
      const cell = cells[index];
      const found = classes[cell & 255];
      if (found === BODY) continue;
      if (found > POWDER) {
        laid.isWhole = false;
        continue;
      }
      if (found !== EMPTY) displaced.push({ x, y, cell, shift: footprint.shiftAt(x, y) });
      cells[index] = COVERED;
      isChanged = true;
    }
    if (isChanged) grid.wake(first, y, end, y + 1);
  }

  private lift(runs: readonly number[], freed: number[]): void {
    const { depths } = this;
    const { cells, grid } = this.field;
    for (let run = 0; run < runs.length; run += 3) {
      const y = runs[run];
      let isChanged = false;
      for (
        let index = grid.indexOf(runs[run + 1], y), end = grid.indexOf(runs[run + 2], y);
        index < end;
        index++
      ) {
        if (--depths[index] > 0 || cells[index] !== COVERED) continue;
        cells[index] = VACUUM;
        freed.push(index);
        isChanged = true;
      }
      if (isChanged) grid.wake(runs[run + 1], y, runs[run + 2], y + 1);
    }
  }

  /** A restored grid comes with the cover of the step before. */
  private forgetStrayCover(freed: number[]): void {
    const { cells, grid, width, height } = this.field;
    for (let y = 0; y < height; y++) {
      for (let x = 0, index = grid.indexOf(0, y); x < width; x++, index++) {
        if (cells[index] !== COVERED || this.depths[index] > 0) continue;
        grid.set(x, y, VACUUM);
        freed.push(index);
      }
    }
    this.isNew = false;
  }
}
