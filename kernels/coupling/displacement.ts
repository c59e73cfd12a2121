// Finds room for the cells that a moving thing has run into. A cell leaves on the side that it was on, and shoves
// its way through loose cells to the nearest empty one. So it never crosses a wall, and none is ever lost.
import { canBePushed, pushDownstream, pushedTo } from "../flow/pushing";
import { kick } from "../flow/things";
import { INERT, SEGMENT_CELLS } from "../sand/state";
import {
  addressOf,
  cellOf,
  classOf,
  columnOfIndex,
  contains,
  elementOfIndex,
  field,
  flows,
  GAS,
  hasBit,
  height,
  indexOf,
  LIQUID,
  LIST_LENGTH,
  POWDER,
  rowOfIndex,
  setCell,
  width,
} from "./field";
import { noteStirred } from "./levelling";
import { findRoom, forgetSearches } from "./room";

@unmanaged
export class Displaced {
  index: i32;
  /** Its word, until it has been placed; then 0. */
  cell: i32;
  /** How far what hit it has moved. */
  shiftX: f32;
  shiftY: f32;
  /** The index of the open cell by which it leaves; −1 if it is deep inside. */
  exit: i32;
}

let displacedCount: i32 = 0;

// The thing that is being laid has just moved a point p by  shift + (R − 1)·(p − pivot),  for a rotation R.
let shiftX: f64 = 0;
let shiftY: f64 = 0;
let pivotX: f64 = 0;
let pivotY: f64 = 0;
let turnCosine: f64 = 1;
let turnSine: f64 = 0;

export function noteShift(x: f64, y: f64): void {
  shiftX = x;
  shiftY = y;
}

export function noteTurn(x: f64, y: f64, cosine: f64, sine: f64): void {
  pivotX = x;
  pivotY = y;
  turnCosine = cosine;
  turnSine = sine;
}

function displacedAt(place: i32): Displaced {
  return changetype<Displaced>(field.displaced + place * offsetof<Displaced>());
}

/** Takes the cells whose bits are set, from a segment on, out of the grid, and covers their places. */
export function displace(segment: i32, hit: u64): void {
  for (let bits = hit; bits !== 0 && displacedCount < LIST_LENGTH; bits &= bits - 1) {
    const index = segment * SEGMENT_CELLS + i32(ctz(bits));
    const x = columnOfIndex(index) + 0.5 - pivotX;
    const y = rowOfIndex(index) + 0.5 - pivotY;
    const each = displacedAt(displacedCount++);
    each.index = index;
    each.cell = load<i32>(addressOf(index));
    each.shiftX = f32(shiftX + turnCosine * x - turnSine * y - x);
    each.shiftY = f32(shiftY + turnSine * x + turnCosine * y - y);
    setCell(index, INERT);
  }
}

/** Those for which there is no room go back where they were, to be tried again. */
export function placeDisplaced(): void {
  for (let place = 0; place < displacedCount; place++) displacedAt(place).exit = exitOf(displacedAt(place));
  placeAll(false);
  placeAll(true);
  for (let place = 0; place < displacedCount; place++) {
    const each = displacedAt(place);
    if (each.cell !== 0) setCell(each.index, each.cell);
  }
  displacedCount = 0;
}

/** Only a cell that began deep inside a body may pass through bodies. */
function placeAll(areBuried: bool): void {
  forgetSearches(areBuried);
  for (let place = 0; place < displacedCount; place++) {
    const each = displacedAt(place);
    if (each.exit < 0 !== areBuried) continue;
    const isLiquid = classOf(each.cell) === LIQUID;
    let start = areBuried ? each.index : each.exit;
    if (flows && isLiquid && !areBuried && canBePushed(start)) {
      each.cell = pushDownstream(start, each.cell);
      if (each.cell === 0) continue;
      start = pushedTo;
    }
    const index = findRoom(start, isLiquid);
    if (index < 0) continue;
    setCell(index, each.cell);
    if (flows && index === each.exit && classOf(each.cell) !== GAS) kick(each.index, index);
    each.cell = 0;
    if (isLiquid && (areBuried || !flows)) noteStirred(index);
  }
}

/** The open cell nearest to where the cell would be if it had moved with what hit it. */
function exitOf(each: Displaced): i32 {
  const x = columnOfIndex(each.index);
  const y = rowOfIndex(each.index);
  const wantedX = f64(x) + each.shiftX;
  const wantedY = f64(y) + each.shiftY;
  if (!(abs(wantedX) + abs(wantedY) < 2 * (width + height))) return -1;
  let exit = -1;
  let least: f64 = Infinity;
  for (let row = cellOf(wantedY) - 1; row <= wantedY + 2; row++) {
    for (let column = cellOf(wantedX) - 1; column <= wantedX + 2; column++) {
      const index = indexOf(column, row);
      if (
        !contains(column, row) ||
        hasBit(field.wantedPlane, index) ||
        classOf(elementOfIndex(index)) > POWDER
      )
        continue;
      const squared = (column - wantedX) * (column - wantedX) + (row - wantedY) * (row - wantedY);
      const isBehind = f32(column - x) * each.shiftX + f32(row - y) * each.shiftY < 0;
      if (squared >= least || (isBehind && squared > 2)) continue;
      exit = index;
      least = squared;
    }
  }
  return exit;
}
