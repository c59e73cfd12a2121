// Liquid cells know no pressure: they would heap up beside a sinking hull, and leave a hollow under a rising one.
// So where a body has stirred a pool, its highest cells are moved to its lowest hollows, as in communicating vessels.
import { type CellField, EMPTY, LIQUID } from "./cell-field.ts";

/** Cells of a pool's rim that are looked at, from the disturbance outward. */
const LONGEST_RIM = 1200;

export class Leveller {
  /** The number of the last call that reached each cell. */
  private readonly reached: Uint32Array;
  private call = 0;

  constructor(private readonly field: CellField) {
    this.reached = new Uint32Array(field.cells.length);
  }

  /** `stirred` are the indices of cells that have been freed or filled. As many cells may move, twice over. */
  level(stirred: number[]): void {
    const { cells, classes, grid, entity } = this.field;
    if (!entity.gravity) return;
    this.call++;
    const isLiquid = (index: number): boolean => classes[cells[index] & 255] === LIQUID;
    const [starts, steps]: number[][] = [[], [0, -grid.stride, -1, 1]];
    for (const index of stirred)
      for (const step of steps) if (isLiquid(index + step)) starts.push(index + step);
    starts.sort((a, b) => a - b);
    for (const start of starts)
      if (this.reached[start] !== this.call && isLiquid(start)) this.levelPool(start, 2 * starts.length);
  }

  private levelPool(start: number, mostMoves: number): void {
    const { reached, call } = this;
    const { cells, grid } = this.field;
    const { stride } = grid;
    const element = cells[start] & 255;
    const isOwn = (index: number): boolean => (cells[index] & 255) === element;
    const isInner = (at: number): boolean =>
      isOwn(at + stride) &&
      isOwn(at - stride) &&
      isOwn(at - 1) &&
      isOwn(at + 1) &&
      isOwn(at + stride - 1) &&
      isOwn(at + stride + 1) &&
      isOwn(at - stride - 1) &&
      isOwn(at - stride + 1);
    const [rim, tops, hollows]: number[][] = [[start], [], []];
    const steps = [stride, -1, 1, -stride];
    reached[start] = call;
    for (let head = 0; head < rim.length && head < LONGEST_RIM; head++) {
      const index = rim[head];
      if (cells[index + stride] === EMPTY) tops.push(index);
      for (const step of steps) {
        const next = index + step;
        if (reached[next] === call) continue;
        if (cells[next] === EMPTY && cells[next - stride] !== EMPTY) hollows.push(next);
        else if (!isOwn(next)) continue;
        else if (!isInner(next)) rim.push(next);
        reached[next] = call;
      }
    }
    // Among cells of one row the nearest go first, since sorting keeps their order.
    const rowOf = (index: number): number => Math.floor(index / stride) - 1;
    tops.sort((a, b) => rowOf(b) - rowOf(a));
    const open = hollows
      .filter((index) => grid.contains((index % stride) - 1, rowOf(index)))
      .sort((a, b) => rowOf(a) - rowOf(b));
    for (let move = 0; move < Math.min(mostMoves, tops.length, open.length); move++) {
      const [from, to] = [tops[move], open[move]];
      if (rowOf(from) <= rowOf(to)) break;
      grid.set((to % stride) - 1, rowOf(to), cells[from]);
      grid.set((from % stride) - 1, rowOf(from), EMPTY);
    }
  }
}
