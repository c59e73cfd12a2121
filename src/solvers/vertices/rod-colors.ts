/** Rods are solved in blocks of this many, one in each lane of a vector. */
export const LANES = 4;

/** One bit each in a vertex's mask of used colours. */
const MASKED_COLORS = 32;

/** How the rods of a vertex are solved. Each sort has colours of its own, in this order. */
export const Treatment = { plain: 0, crowded: 1, soft: 2, firm: 3 } as const;

export interface RodColoring {
  /** For each rod: its block times four, plus its lane. */
  readonly slots: Int32Array;
  /** The first block of each colour, and then the end. */
  readonly colorStarts: Int32Array;
  /** The colours of plain and crowded rods, in the order in which a solver substep solves them. */
  readonly sweep: readonly number[];
  readonly softColors: readonly number[];
  readonly firmColors: readonly number[];
}

/**
 * Gives each rod the first colour that neither of its vertices has yet. Rods of one colour share no vertex, so
 * lanes and threads can solve them at once. A hub with more rods than the mask has bits counts upward instead.
 *
 * One-way sweeps make nearly parallel rods on a vertex flutter. So the rods of crowded vertices have colours of
 * their own, which are swept forward and then backward.
 */
export function colorRods(ends: Uint32Array, treatments: Uint8Array): RodColoring {
  const slots = new Int32Array(ends.length / 2);
  const colors = new Int32Array(slots.length);
  const used = new Int32Array(treatments.length);
  const nextHighColor = new Int32Array(treatments.length).fill(MASKED_COLORS);
  const sizes: number[] = [];
  const colorAll = (treatment: number): number[] => {
    const firstColor = sizes.length;
    for (let rod = 0; rod < slots.length; rod++) {
      const a = ends[2 * rod];
      const b = ends[2 * rod + 1];
      if (treatments[a] !== treatment) continue;
      const free = ~(used[a] | used[b]);
      const lowestFree = free & -free;
      const color = free === 0 ? Math.max(nextHighColor[a], nextHighColor[b]) : 31 - Math.clz32(lowestFree);
      if (free === 0) nextHighColor[a] = nextHighColor[b] = color + 1;
      used[a] |= lowestFree;
      used[b] |= lowestFree;
      colors[rod] = firstColor + color;
      slots[rod] = sizes[firstColor + color] ?? 0;
      sizes[firstColor + color] = slots[rod] + 1;
    }
    return [...sizes.keys()].slice(firstColor);
  };
  const [plain, crowded, softColors, firmColors] = Object.values(Treatment).map(colorAll);
  const colorStarts = new Int32Array(sizes.length + 1);
  sizes.forEach((size, color) => {
    colorStarts[color + 1] = colorStarts[color] + Math.ceil(size / LANES);
  });
  for (let rod = 0; rod < slots.length; rod++) slots[rod] += LANES * colorStarts[colors[rod]];
  const sweep = [...plain, ...crowded, ...crowded.toReversed()];
  return { slots, colorStarts, sweep, softColors, firmColors };
}

/** Marks the whole connected component of any vertex that has two rods within about 30° of each other. */
export function findCrowded(ends: Uint32Array, positions: Float32Array, components: Int32Array): Uint8Array {
  const isCrowded = new Uint8Array(components.length);
  const takenSectors = new Int32Array(components.length);
  for (let end = 0; end < ends.length; end++) {
    const own = ends[end];
    const other = ends[end ^ 1];
    const x = positions[2 * other] - positions[2 * own];
    const y = positions[2 * other + 1] - positions[2 * own + 1];
    // One of 32 sectors, by the way around a diamond, which orders directions as their angle does.
    const slant = x / (Math.abs(x) + Math.abs(y));
    const sector = Math.round(8 * (y >= 0 ? 1 - slant : 3 + slant)) & 31;
    if (takenSectors[own] & (1 << sector)) isCrowded[components[own]] = 1;
    for (let offset = -2; offset <= 2; offset++) takenSectors[own] |= 1 << ((sector + offset) & 31);
  }
  return isCrowded.map((_, vertex) => isCrowded[components[vertex]]);
}
