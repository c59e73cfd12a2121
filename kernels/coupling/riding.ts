// Cells have no friction, so a tray would slide out from under its heap. Instead, the heap is moved along with it.
import { SEGMENT_CELLS } from "../sand/state";
import {
  classAt,
  classOf,
  columnOfIndex,
  contains,
  elementAt,
  elementOfIndex,
  field,
  indexOf,
  isFlowing,
  LIST_LENGTH,
  moveCell,
  POWDER,
  rowOfIndex,
} from "./field";
import { putRanked, rankedIndex, sortRanked } from "./sorting";

let footCount: i32 = 0;

/** Notes the powder among those cells of a segment that lie just above a thing. */
export function noteFeet(segment: i32, above: i32): void {
  for (let bits = above; bits !== 0 && footCount < LIST_LENGTH; bits &= bits - 1) {
    const index = segment * SEGMENT_CELLS + ctz(bits);
    if (classOf(elementOfIndex(index)) === POWDER)
      putRanked(field.keys, footCount++, columnOfIndex(index), index);
  }
}

/** Moves the columns that stand on the noted feet, wherever there is room. The leading ones go first. */
export function carryPowder(side: i32): void {
  sortRanked(field.keys, footCount);
  for (let turn = 0; turn < footCount; turn++) {
    const foot = rankedIndex(field.keys, side < 0 ? turn : footCount - 1 - turn);
    const column = columnOfIndex(foot);
    for (let row = rowOfIndex(foot); classAt(column, row) === POWDER && !isFlowing(column, row); row++) {
      if (contains(column + side, row) && elementAt(column + side, row) === 0)
        moveCell(indexOf(column, row), indexOf(column + side, row));
    }
  }
  footCount = 0;
}
