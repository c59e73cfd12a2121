import { type Ring, signedArea } from "./polygon.ts";
import { add, perpendicular, scale, type Vector } from "./vector.ts";

/** Cells side by side in a row, up to but not including the end. */
export type Run = readonly [y: number, first: number, end: number];

/** The outline of some cells, with holes. It joins the middles of their outer sides, so a staircase becomes a slope. */
export function outlineOfCells(runs: readonly Run[]): Ring[] {
  const keyOf = (x: number, y: number): number => (y + 1) * 0x4000 + x + 1;
  const cells = new Set<number>();
  for (const [y, first, end] of runs) for (let x = first; x < end; x++) cells.add(keyOf(x, y));
  const has = ([x, y]: Vector): boolean => cells.has(keyOf(x, y));
  const [rings, seen]: [Ring[], Set<number>] = [[], new Set()];
  for (const [y, first] of runs) {
    // Every ring has a side that faces left. The walk keeps the cells on its left hand.
    let [cell, out]: Vector[] = [
      [first, y],
      [-1, 0],
    ];
    const ring: Vector[] = [];
    while (out[0] !== -1 || !seen.has(keyOf(...cell))) {
      if (out[0] === -1) seen.add(keyOf(...cell));
      ring.push([cell[0] + 0.5 + out[0] / 2, cell[1] + 0.5 + out[1] / 2]);
      const ahead = perpendicular(out);
      if (!has(add(cell, ahead))) out = ahead;
      else if (!has(add(add(cell, ahead), out))) cell = add(cell, ahead);
      else [cell, out] = [add(add(cell, ahead), out), scale(ahead, -1)];
    }
    const corners = ring.filter(
      (point, index) =>
        signedArea([ring.at(index - 1) as Vector, point, ring[(index + 1) % ring.length]]) !== 0,
    );
    if (corners.length > 0) rings.push(corners);
  }
  return rings;
}
