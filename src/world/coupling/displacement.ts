// Finds room for the cells that a moving thing has run into. A cell leaves on the side that it was on, and shoves
// its way through loose cells to the nearest empty one. So it never crosses a wall, and none is ever lost.
import { BODY, type CellField, EMPTY, LIQUID, POWDER } from "./cell-field.ts";

export interface Displaced {
  readonly x: number;
  readonly y: number;
  readonly cell: number;
  /** How far what hit it has moved, in cells. */
  readonly shift: readonly [number, number];
}

export class Displacer {
  /** The number of the last search that reached each cell. */
  private readonly reached: Uint32Array;
  private search = 0;
  private queue: number[] = [];
  private head = 0;
  private isBuried = false;

  constructor(
    private readonly field: CellField,
    private readonly depths: Uint16Array,
  ) {
    this.reached = new Uint32Array(depths.length);
  }

  /** Returns those for which there is no room. They stay where they were, to be tried again. Adds the places of liquid to `stirred`. */
  place(displaced: readonly Displaced[], stirred: number[]): Displaced[] {
    const { grid, classes } = this.field;
    const stuck: Displaced[] = [];
    this.search++;
    const buriedLast = displaced.map((each) => ({ each, exit: this.exitOf(each) }));
    for (const { each, exit } of buriedLast.sort((a, b) => Number(a.exit < 0) - Number(b.exit < 0))) {
      const [start, isBuried] = exit < 0 ? [grid.indexOf(each.x, each.y), true] : [exit, false];
      // Neighbours along one face share a search, since what has been reached is connected.
      if (this.reached[start] !== this.search || isBuried !== this.isBuried) this.begin(start, isBuried);
      const index =
        exit >= 0 && this.field.cells[exit] === EMPTY
          ? exit
          : this.nextEmpty(classes[each.cell & 255] === LIQUID);
      if (index < 0) {
        stuck.push(each);
        continue;
      }
      const [x, y] = [(index % grid.stride) - 1, Math.floor(index / grid.stride) - 1];
      grid.set(x, y, each.cell);
      if (classes[each.cell & 255] === LIQUID) stirred.push(index);
    }
    for (const { x, y, cell } of stuck) grid.set(x, y, cell);
    return stuck;
  }

  /** The open cell nearest to where the cell would be if it had moved with what hit it; −1 if it is deep inside. */
  private exitOf({ x, y, shift }: Displaced): number {
    const { grid, classes, cells } = this.field;
    const [wantedX, wantedY] = [x + shift[0], y + shift[1]];
    let [exit, least] = [-1, Infinity];
    for (let row = Math.floor(wantedY) - 1; row <= wantedY + 2; row++) {
      for (let column = Math.floor(wantedX) - 1; column <= wantedX + 2; column++) {
        const index = grid.indexOf(column, row);
        if (!grid.contains(column, row) || this.depths[index] > 0 || classes[cells[index] & 255] > POWDER)
          continue;
        const squared = (column - wantedX) * (column - wantedX) + (row - wantedY) * (row - wantedY);
        const isBehind = (column - x) * shift[0] + (row - y) * shift[1] < 0;
        if (squared < least && !(isBehind && squared > 2)) [exit, least] = [index, squared];
      }
    }
    return exit;
  }

  private begin(start: number, isBuried: boolean): void {
    this.reached[start] = ++this.search;
    [this.queue, this.head, this.isBuried] = [[start], 0, isBuried];
  }

  /** Goes on with a breadth-first search. Only a cell that began deep inside a body may pass through bodies.
   * Liquid, which is levelled afterwards, climbs straight to the surface wherever it can. */
  private nextEmpty(climbs: boolean): number {
    const { reached, queue, search, isBuried } = this;
    const { cells, classes, grid } = this.field;
    const { stride, width, height } = grid;
    const visit = (index: number): void => {
      if (reached[index] === search) return;
      const found = classes[cells[index] & 255];
      if (found > POWDER && !(isBuried && found === BODY)) return;
      reached[index] = search;
      queue.push(index);
    };
    // The cell that was filled last must not be climbed, or the next ones would stack up on it.
    for (const filled = this.head; this.head < queue.length; this.head++) {
      const index = queue[this.head];
      if (cells[index] === EMPTY) return index;
      const column = index % stride;
      if (column > 1) visit(index - 1);
      if (column < width) visit(index + 1);
      if (index >= 2 * stride) visit(index - stride);
      const waiting = queue.length;
      if (index < height * stride) visit(index + stride);
      if (climbs && this.head > filled && queue.length > waiting) queue[this.head--] = queue.pop() as number;
    }
    return -1;
  }
}
