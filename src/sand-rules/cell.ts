// A cell is one 32-bit word: element, heat, then two signed speeds, a byte each from the lowest.

/** Not an element: a cell that a body covers. It never moves, reacts or conducts, and is never saved or counted. */
export const COVERED = 255;

/**
 * A bit that only scenes have: a solid cell was put there on purpose, and has never had support. So it needs none.
 * In a live grid, this bit is the kernel's.
 */
export const PLACED = 0x8000;

export const makeCell = (element: number, heat = 0): number => element | (heat << 8);

export const elementIn = (cell: number): number => cell & 255;

export const heatIn = (cell: number): number => (cell >> 8) & 127;

export const withElement = (cell: number, element: number): number => (cell & ~255) | element;

export const withHeat = (cell: number, heat: number): number => (cell & ~(127 << 8)) | (heat << 8);
