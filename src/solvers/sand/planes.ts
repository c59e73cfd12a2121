// A plane has a bit for each cell of a grid, at its index.

/** Calls `visit` with the index of each set bit. */
export function forEachBit(plane: Int32Array, visit: (index: number) => void): void {
  for (let word = 0; word < plane.length; word++)
    for (let bits = plane[word]; bits !== 0; bits &= bits - 1)
      visit(32 * word + 31 - Math.clz32(bits & -bits));
}

export function countBits(plane: Int32Array): number {
  let count = 0;
  forEachBit(plane, () => count++);
  return count;
}
