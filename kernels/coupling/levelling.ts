// Liquid cells know no pressure: they would heap up beside a sinking hull, and leave a hollow under a rising one.
// Nor does flow help those that float in water particles, or that a thing has been put on top of.
// So where a body has stirred a pool, its highest cells are moved to its lowest hollows, as in communicating vessels.
import { ELEMENT_MASK } from "../sand/state";
import {
  addressOf,
  classOf,
  columnOfIndex,
  contains,
  elementOfIndex,
  field,
  height,
  LIQUID,
  LIST_LENGTH,
  moveCell,
  rowOfIndex,
  stride,
} from "./field";
import { beginSearch, enqueue, isReached, queued, reach } from "./search";
import { putRanked, rankedIndex, sortRanked } from "./sorting";

/** Cells of a pool's rim that are looked at, from the disturbance outward. */
const LONGEST_RIM: i32 = 1200;

let stirredCount: i32 = 0;
let hasMoved: bool = false;

// The walk that is under way.
let rimCount: i32 = 0;
let hollowCount: i32 = 0;

/** Notes a cell that has been freed or filled. */
export function noteStirred(index: i32): void {
  if (stirredCount < LIST_LENGTH) store<i32>(field.stirred + (stirredCount++ << 2), index);
}

/** The stirred cell itself, and then those below it, to its left and to its right. */
function besideStirred(number: i32): i32 {
  const side = number & 3;
  return load<i32>(field.stirred + (number & ~3)) + (side === 1 ? -stride : side === 0 ? 0 : 2 * side - 5);
}

function isLiquid(index: i32): bool {
  return classOf(elementOfIndex(index)) === LIQUID;
}

/** A heap of flowing liquid would come down as a wave, so it is levelled at once, in up to `rounds` rounds of a row each. */
export function levelPools(rounds: i32): void {
  const numbers = field.hasGravity ? 4 * stirredCount : 0;
  stirredCount = 0;
  hasMoved = true;
  for (let round = 0; round < rounds && hasMoved; round++) levelOnce(numbers);
}

/** Twice as many cells may move as there are liquid ones at and beside the stirred. */
function levelOnce(numbers: i32): void {
  hasMoved = false;
  let wetCount = 0;
  for (let number = 0; number < numbers; number++) wetCount += i32(isLiquid(besideStirred(number)));
  beginSearch();
  for (let number = 0; number < numbers; number++) {
    const start = besideStirred(number);
    if (isLiquid(start) && !isReached(start)) levelPool(start, 2 * wetCount);
  }
}

/** Whether a cell and the eight around it are all of one element. */
function isInner(index: i32, element: i32): bool {
  const own = i32x4.splat(element);
  const lower = v128.xor(v128.load(addressOf(index - stride - 1)), own);
  const middle = v128.xor(v128.load(addressOf(index - 1)), own);
  const upper = v128.xor(v128.load(addressOf(index + stride - 1)), own);
  const threeElements = i32x4(ELEMENT_MASK, ELEMENT_MASK, ELEMENT_MASK, 0);
  return !v128.any_true(v128.and(v128.or(lower, v128.or(middle, upper)), threeElements));
}

function hollows(): usize {
  return field.keys + (LONGEST_RIM << 3);
}

function walkTo(index: i32, element: i32): void {
  const found = elementOfIndex(index);
  if (found === element) {
    if (isReached(index)) return;
    reach(index);
    enqueue(rimCount, index);
    rimCount += i32(!isInner(index, element));
  } else if (found === 0 && !isReached(index) && contains(columnOfIndex(index), rowOfIndex(index))) {
    if (elementOfIndex(index - stride) === 0) return;
    reach(index);
    putRanked(hollows(), hollowCount++, rowOfIndex(index), index);
  }
}

function levelPool(start: i32, mostMoves: i32): void {
  const element = elementOfIndex(start);
  const tops = field.keys;
  let topCount = 0;
  rimCount = hollowCount = 0;
  reach(start);
  enqueue(rimCount++, start);
  for (let head = 0; head < rimCount && head < LONGEST_RIM; head++) {
    const index = queued(head);
    // A cell with an upward speed floats in water particles, and the gaps beside it are no hollows.
    if (load<i32>(addressOf(index)) < 0) continue;
    if (elementOfIndex(index + stride) === 0) putRanked(tops, topCount++, height - rowOfIndex(index), index);
    walkTo(index + stride, element);
    walkTo(index - 1, element);
    walkTo(index + 1, element);
    walkTo(index - stride, element);
  }
  if (topCount === 0 || hollowCount === 0) return;
  // Among cells of one row, the nearest go first.
  sortRanked(tops, topCount);
  sortRanked(hollows(), hollowCount);
  for (let move = 0; move < min(mostMoves, min(topCount, hollowCount)); move++) {
    const from = rankedIndex(tops, move);
    const to = rankedIndex(hollows(), move);
    if (rowOfIndex(from) <= rowOfIndex(to)) break;
    moveCell(from, to);
    hasMoved = true;
  }
}
