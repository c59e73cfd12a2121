/** Rods are solved in blocks of this many, one in each lane of a vector. */
export const LANES = 4;

/** One bit each in a vertex's mask of used colours. */
const MASKED_COLORS = 32;

export interface RodColoring {
  /** For each rod: its block times four, plus its lane. */
  readonly slots: Int32Array;
  /** The first block of each colour, and then the end. */
  readonly colorStarts: Int32Array;
}

/**
 * Gives each rod the first colour that neither of its vertices has yet. Rods of one colour share no vertex, so
 * lanes and threads can solve them at once. A hub with more rods than the mask has bits counts upward instead.
 */
export function colorRods(ends: Uint32Array, vertexCount: number): RodColoring {
  const slots = new Int32Array(ends.length / 2);
  const colors = new Int32Array(slots.length);
  const used = new Int32Array(vertexCount);
  const nextHighColor = new Int32Array(vertexCount).fill(MASKED_COLORS);
  const sizes: number[] = [];
  for (let rod = 0; rod < slots.length; rod++) {
    const a = ends[2 * rod];
    const b = ends[2 * rod + 1];
    const free = ~(used[a] | used[b]);
    const lowestFree = free & -free;
    const color = free === 0 ? Math.max(nextHighColor[a], nextHighColor[b]) : 31 - Math.clz32(lowestFree);
    if (free === 0) nextHighColor[a] = nextHighColor[b] = color + 1;
    used[a] |= lowestFree;
    used[b] |= lowestFree;
    colors[rod] = color;
    slots[rod] = sizes[color] ?? 0;
    sizes[color] = slots[rod] + 1;
  }
  const colorStarts = new Int32Array(sizes.length + 1);
  sizes.forEach((size, color) => {
    colorStarts[color + 1] = colorStarts[color] + Math.ceil(size / LANES);
  });
  for (let rod = 0; rod < slots.length; rod++) slots[rod] += LANES * colorStarts[colors[rod]];
  return { slots, colorStarts };
}
