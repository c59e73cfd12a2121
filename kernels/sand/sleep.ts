// A segment sleeps only while no cell in it could do anything, whatever it rolled. So sleep changes no result.
import { touchesAir } from "./chemistry";
import {
  ACTS_ALONE,
  CHANGED_FOR_ALL,
  DONE,
  ELEMENT_MASK,
  Element,
  elementOf,
  FALLS,
  FEELS,
  fallChance,
  Grid,
  HOTTEST,
  hasRule,
  heatOf,
  INERT,
  pairOf,
  RISES,
  SEGMENT_CELLS,
  SPEED_X_SHIFT,
  STIRRED,
  sideChance,
} from "./state";

function segmentAt(grid: Grid, x: i32, y: i32): usize {
  return grid.wakefulness + ((y * grid.stride + x) as u32) / (SEGMENT_CELLS as u32);
}

export function isAwake(grid: Grid, x: i32, count: i32, y: i32): bool {
  const middle = load<u8>(segmentAt(grid, x + (count >> 1), y));
  return (load<u8>(segmentAt(grid, x, y)) | middle | load<u8>(segmentAt(grid, x + count - 1, y))) !== 0;
}

/** A turn changes cells one away, and so the prospects of cells two away. Four segments cover that for a strip. */
export function stir(grid: Grid, x: i32, y: i32): void {
  const up = (grid.stride as u32) / (SEGMENT_CELLS as u32);
  const first = segmentAt(grid, x - 2, y);
  const four = STIRRED * 0x01010101;
  store<i32>(first - 2 * up, four);
  store<i32>(first - up, four);
  store<i32>(first, four);
  store<i32>(first + up, four);
  store<i32>(first + 2 * up, four);
}

function mayMeet(element: Element, cell: i32, other: i32): bool {
  if (element.pull !== 0 && heatOf(other) > heatOf(cell)) return true;
  if (!hasRule(element, other)) return false;
  const pair = pairOf(element, other);
  return pair.mark !== 0 || heatOf(cell) + heatOf(other) > pair.heat;
}

function mayAct(grid: Grid, at: usize): bool {
  const cell = load<i32>(at);
  if ((cell & ELEMENT_MASK) === 0 || (cell & ELEMENT_MASK) === INERT) return false;
  if (cell >>> SPEED_X_SHIFT !== 0) return true;
  const up = grid.stride << 2;
  const element = elementOf(grid, cell);
  if (element.traits & ACTS_ALONE) {
    if (element.mark !== 0 || (element.selfRate !== 0 && heatOf(cell) > element.selfHeat)) return true;
    if (element.warming !== 0 && heatOf(cell) < HOTTEST) return true;
  }
  if (element.traits & (FALLS | RISES)) {
    const ahead = element.traits & FALLS ? at - up : at + up;
    const falls =
      fallChance(element, ahead - 4) | fallChance(element, ahead) | fallChance(element, ahead + 4);
    if (falls | sideChance(element, at - 4) | sideChance(element, at + 4)) return true;
  }
  if ((element.traits & FEELS) === 0) return false;
  if (element.driftChance !== 0 && heatOf(cell) !== grid.ambient && touchesAir(at, up)) return true;
  for (let side = -4; side <= 4; side += 4) {
    if (
      mayMeet(element, cell, load<i32>(at - up + side)) ||
      mayMeet(element, cell, load<i32>(at + up + side))
    )
      return true;
  }
  return mayMeet(element, cell, load<i32>(at - 4)) || mayMeet(element, cell, load<i32>(at + 4));
}

/** Whether four cells have the same neighbourhoods as the four that start one cell to the left. */
function repeatsLeft(at: usize, up: i32): bool {
  let differences = i32x4.splat(0);
  for (let row = at - up; row <= at + up; row += up) {
    differences = v128.or(differences, v128.xor(v128.load(row - 8), v128.load(row - 4)));
    differences = v128.or(differences, v128.xor(v128.load(row), v128.load(row + 4)));
  }
  return !v128.any_true(v128.and(differences, i32x4.splat(~DONE)));
}

function mayAnyAct(grid: Grid, segment: usize): bool {
  for (let at = segment; at < segment + 4 * SEGMENT_CELLS; at += 16) {
    if (!v128.any_true(v128.load(at)) || (at > segment && repeatsLeft(at, grid.stride << 2))) continue;
    if (mayAct(grid, at) || mayAct(grid, at + 4) || mayAct(grid, at + 8) || mayAct(grid, at + 12))
      return true;
  }
  return false;
}

/** Ends a tick: clears the done flags, and puts to sleep the segments that can. */
export function settleRows(grid: Grid, firstRow: i32, endRow: i32): void {
  const end = segmentAt(grid, 0, endRow);
  const kept = i32x4.splat(~DONE);
  for (let state = segmentAt(grid, 0, firstRow); state < end; state++) {
    const ticks = load<u8>(state) as i32;
    if (ticks === 0) continue;
    const segment = grid.cells + (state - grid.wakefulness) * 4 * SEGMENT_CELLS;
    if (ticks === STIRRED) {
      store<u8>(grid.changes + (state - grid.wakefulness), CHANGED_FOR_ALL);
      for (let at = segment; at < segment + 4 * SEGMENT_CELLS; at += 16)
        v128.store(at, v128.and(v128.load(at), kept));
    }
    const staysAwake = ticks === 1 && (!grid.maySleep || mayAnyAct(grid, segment));
    store<u8>(state, staysAwake ? STIRRED - 1 : ticks - 1);
  }
}
