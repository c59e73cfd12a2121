// Lists of cells that are sorted by a rank. Cells of one rank keep their order.

/** A key is a rank of 13 bits, the place in the list, and a cell's index. */
const RANK_SHIFT: u64 = 50;
const PLACE_SHIFT: u64 = 32;

export function putRanked(keys: usize, place: i32, rank: i32, index: i32): void {
  store<u64>(keys + (place << 3), (u64(rank) << RANK_SHIFT) | (u64(place) << PLACE_SHIFT) | u64(index));
}

export function rankedIndex(keys: usize, place: i32): i32 {
  return load<i32>(keys + (place << 3));
}

/** Shell's method, with Knuth's gaps. */
export function sortRanked(keys: usize, count: i32): void {
  let gap = 1;
  while (gap < count / 9) gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3) {
    for (let next = gap; next < count; next++) {
      const key = load<u64>(keys + (next << 3));
      let place = next;
      for (; place >= gap && load<u64>(keys + ((place - gap) << 3)) > key; place -= gap)
        store<u64>(keys + (place << 3), load<u64>(keys + ((place - gap) << 3)));
      store<u64>(keys + (place << 3), key);
    }
  }
}
