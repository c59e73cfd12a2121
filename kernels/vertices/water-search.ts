// Lists each water particle's neighbours. Four particles that are next to each other in sorted order share a list,
// one in each lane. A particle only ever changes itself, so threads need no bands.
import { dot } from "./lanes";
import { loadInteger, shareStart, state, storeFloat, storeInteger } from "./state";

/** Metres. Particles farther apart do not feel each other. */
export const SUPPORT: f32 = 0.2;

/** The group of all water, which keeps it out of the search for hard contacts with itself. */
export const WATER_GROUP: i32 = -1;

/** A row of a list: four neighbours' slots, times four; then the four x and four y of the kernel's gradient. */
export const ROW_BYTES: i32 = 48;
/** Rest needs 12. A list that is this long stops growing, less the four rows that a vector may add at once. */
export const MOST_ROWS: i32 = 44;
/** The lists of this many slots follow each other without gaps. */
export const CHUNK_SLOTS: i32 = 256;

/** What a particle keeps from pass to pass. See water.ts. */
@unmanaged
export class Drop {
  creep: f32;
  allowance: f32;
}

export function dropOf(vertex: i32): Drop {
  return changetype<Drop>(state().drops + (vertex - state().firstWater) * offsetof<Drop>());
}

/** The first slot of a thread's share, which is a whole number of chunks. */
export function shareSlot(part: i32, parts: i32): i32 {
  const count = state().count;
  return min(
    shareStart((count + CHUNK_SLOTS - 1) / CHUNK_SLOTS, part, parts) * CHUNK_SLOTS,
    (count + 3) & ~3,
  );
}

/** Where the list of the four slots from `slot` starts, given where the one before ended. */
export function listStart(slot: i32, previousEnd: usize): usize {
  return slot % CHUNK_SLOTS === 0
    ? state().neighbours + usize(slot >> 2) * MOST_ROWS * ROW_BYTES
    : previousEnd;
}

export function listEnd(slot: i32, start: usize): usize {
  return start + load<i32>(state().neighbourCounts + slot) * ROW_BYTES;
}

/** The slot that pads short lanes. It lies far from everything. */
export function spareSlot(): i32 {
  return state().count + 4;
}

export function isWaterSlot(slot: i32): bool {
  return slot < state().count && loadInteger(state().sortedGroups, slot) === WATER_GROUP;
}

export function findNeighbours(part: i32, parts: i32): void {
  const spare = spareSlot() << 2;
  const last = shareSlot(part + 1, parts);
  let list: usize = 0;
  for (let slot = shareSlot(part, parts); slot < last; slot += 4) {
    list = listStart(slot, list);
    const first = listLane(slot, list);
    const second = listLane(slot + 1, list + 4);
    const third = listLane(slot + 2, list + 8);
    const fourth = listLane(slot + 3, list + 12);
    const rows = max(max(first, second), max(third, fourth));
    const counts = i32x4(first, second, third, fourth);
    for (let row = 0; row < rows; row++, list += ROW_BYTES)
      v128.store(
        list,
        v128.bitselect(v128.load(list), i32x4.splat(spare), i32x4.gt_s(counts, i32x4.splat(row))),
      );
    store<i32>(state().neighbourCounts + slot, rows);
  }
}

/** Returns how many it found. Every candidate is written, and only a near one is stepped over, so nothing branches. */
function listLane(slot: i32, lane: usize): i32 {
  if (!isWaterSlot(slot)) return 0;
  const vertex = loadInteger(state().sortedVertices, slot);
  storeInteger(state().slots, vertex, slot);
  storeFloat(state().waterCreeps, slot, dropOf(vertex).creep);
  storeFloat(state().waterAllowances, slot, dropOf(vertex).allowance);

  const sortedX = state().sortedX;
  const sortedY = state().sortedY;
  const sortedGroups = state().sortedGroups;
  const x = v128.load_splat<f32>(sortedX + (slot << 2));
  const y = v128.load_splat<f32>(sortedY + (slot << 2));
  const own = i32x4.splat(slot << 2);
  const wrap = i32x4.splat(state().count << 2);
  const key = loadInteger(state().keys, vertex);
  const limit = lane + (MOST_ROWS - 4) * ROW_BYTES;
  let next = lane;
  // A list that overflows loses its last row of cells. That is the upper for half of the particles, so none rise.
  const side = 2 * (vertex & 1) - 1;
  for (let turn = 0; turn < 3; turn++) {
    const row = side * (((turn + 1) % 3) - 1);
    const firstKey = (key + row * state().rowKeys - 1) & (state().keyCount - 1);
    const stop = loadInteger(state().keyStarts, firstKey + 3) << 2;
    for (
      let other = loadInteger(state().keyStarts, firstKey) << 2;
      other < stop && next < limit;
      other += 16
    ) {
      const dx = f32x4.sub(v128.load(sortedX + other), x);
      const dy = f32x4.sub(v128.load(sortedY + other), y);
      const repeated = i32x4.add(i32x4.splat(other), i32x4(0, 4, 8, 12));
      const others = i32x4.min_u(repeated, i32x4.sub(repeated, wrap));
      const isNear = f32x4.lt(dot(dx, dy, dx, dy), f32x4.splat(SUPPORT * SUPPORT));
      const isWater = i32x4.eq(v128.load(sortedGroups + other), i32x4.splat(WATER_GROUP));
      const isOther = v128.andnot(i32x4.lt_s(repeated, i32x4.splat(stop)), i32x4.eq(others, own));
      const advance = v128.and(v128.and(v128.and(isNear, isWater), isOther), i32x4.splat(ROW_BYTES));
      v128.store_lane<u32>(next, others, 0);
      next += i32x4.extract_lane(advance, 0);
      v128.store_lane<u32>(next, others, 1);
      next += i32x4.extract_lane(advance, 1);
      v128.store_lane<u32>(next, others, 2);
      next += i32x4.extract_lane(advance, 2);
      v128.store_lane<u32>(next, others, 3);
      next += i32x4.extract_lane(advance, 3);
    }
  }
  return i32(next - lane) / ROW_BYTES;
}
