/** Cells in rows. Neighbours with the same label are joined; 0 is an empty cell. */
export interface Lattice {
  readonly columns: number;
  readonly labels: Uint8Array | Uint32Array;
}

const NO_RODS = 0;
export const DENSE = 1;

/** Cells from one strut to the next. */
const STRUT_INTERVAL = 8;

/**
 * Calls `visit` with the two cells of each rod, the earlier first. Dense joins all eight neighbours. Sparse keeps
 * diagonals only along the outline, which braces every row and column, and along a few struts, which stiffen it.
 */
export function forEachRod(
  { columns, labels }: Lattice,
  autoConnect: number,
  visit: (earlier: number, cell: number) => void,
): void {
  if (autoConnect === NO_RODS) return;
  for (let cell = 0; cell < labels.length; cell++) {
    const label = labels[cell];
    if (label === 0) continue;
    const column = cell % columns;
    const has = (dx: number, dy: number): boolean =>
      column + dx >= 0 && column + dx < columns && labels[cell + dy * columns + dx] === label;
    const isInner = (): boolean => [-2, -1, 0, 1].every((dy) => [-2, -1, 0, 1].every((dx) => has(dx, dy)));
    const isOnStrut = (column - Math.floor(cell / columns)) % STRUT_INTERVAL === 0;
    if (has(-1, 0)) visit(cell - 1, cell);
    if (has(0, -1)) visit(cell - columns, cell);
    if (has(-1, -1) && (autoConnect === DENSE || isOnStrut || !isInner())) visit(cell - columns - 1, cell);
    if (has(1, -1) && (autoConnect === DENSE || !has(0, -1) || !has(1, 0))) visit(cell - columns + 1, cell);
  }
}
