// The head of liquid over a cell: Σ density from it up to its free surface, in kg/m². Under a body or a roof, which we
// call a lid, that surface lies to one side.
import { LONGEST_GAP } from "./columns";
import { classAt, classOf, densityOf, elementAt, field, indexOf, LIQUID } from "./field";
import { isReached, reach } from "./search";

/** Rows. Liquid in a pocket under a lid is looked for a way out this far down, as between the vertices of a raft. */
const DEEPEST_DIVE: i32 = 6;

/** A way up is followed past this many lids, each of which takes room on the stack. */
const MOST_LIDS: i32 = 1024;
let lidsPassed: i32 = 0;

/** The cells of a column or of a row that were last measured, from `first` to `last`, with the head at the first. */
@unmanaged
export class Measure {
  reading: i32;
  first: i32;
  last: i32;
  isOpen: i32;
  head: f64;
}

/** Whether the last head was measured from a free surface. If not, the liquid is shut in, as far as we can tell. */
export let isOpen: bool = false;

/** Where `climb` stopped: the highest liquid cell. */
let summit: i32 = 0;

function measureAt(measures: usize, index: i32): Measure {
  return changetype<Measure>(measures + index * offsetof<Measure>());
}

function holds(known: Measure, place: i32): bool {
  return known.reading === field.reading && place >= known.first && place <= known.last;
}

function remember(known: Measure, first: i32, last: i32, head: f64): f64 {
  known.reading = field.reading;
  known.first = first;
  known.last = last;
  known.isOpen = i32(isOpen);
  known.head = head;
  return head;
}

function recall(known: Measure): f64 {
  isOpen = known.isOpen !== 0;
  return known.head;
}

/** It counts the liquid cell itself. */
export function headFrom(column: i32, bottom: i32): f64 {
  const known = measureAt(field.stretches, column);
  const element = elementAt(column, bottom);
  const density = densityOf(element);
  if (holds(known, bottom)) return recall(known) - density * (bottom - known.first);
  let top = bottom;
  while (elementAt(column, top + 1) === element) {
    if (holds(known, ++top))
      return remember(known, bottom, known.last, recall(known) + density * (top - bottom));
  }
  let head = density * (top + 1 - bottom) + climb(column, top);
  if (!isOpen) head += headAtLid(column, summit);
  return remember(known, bottom, top, head);
}

/** The head on top of a liquid cell from what is straight above it, up to a free surface or a lid. */
function climb(column: i32, bottom: i32): f64 {
  let sum: f64 = 0;
  summit = bottom;
  isOpen = true;
  for (let row = bottom + 1; row - summit <= LONGEST_GAP; row++) {
    const element = elementAt(column, row);
    const found = classOf(element);
    if (found > LIQUID) {
      isOpen = false;
      return sum + (row - summit - 1) * densityOf(elementAt(column, summit));
    }
    if (found !== LIQUID) continue;
    sum += densityOf(element) * (row - summit);
    summit = row;
  }
  return sum;
}

/** The head on top of a cell that has no liquid above it. Many ways lead to one lid, so each is measured once. */
function headAtLid(column: i32, row: i32): f64 {
  const known = measureAt(field.lids, row);
  if (holds(known, column)) return recall(known);
  const index = indexOf(column, row);
  const noted = field.queue + (index << 2);
  if (!isReached(index)) {
    lidsPassed++;
    const head = lidsPassed < MOST_LIDS ? measureAtLid(column, row) : 0;
    lidsPassed--;
    reach(index);
    store<f32>(noted, f32(isOpen ? head : -head));
  }
  isOpen = load<i32>(noted) >= 0;
  return abs(load<f32>(noted));
}

/** It is that of the nearest column that goes on up to a free surface. */
function measureAtLid(column: i32, row: i32): f64 {
  const left = nextRiser(column, row, -1);
  const right = nextRiser(column, row, 1);
  const nearer = column - left < right - column ? left : right;
  const farther = left + right - nearer;
  isOpen = false;
  let head = goesUp(nearer, row) ? headFrom(nearer, row + 1) : 0;
  if (!isOpen && goesUp(farther, row)) head = max(head, headFrom(farther, row + 1));
  const density = densityOf(elementAt(column, row));
  for (let dive = 1; !isOpen && dive <= DEEPEST_DIVE && classAt(column, row - dive) === LIQUID; dive++)
    head = max(head, headOfOpenColumn(column, row - dive) - dive * density);
  return remember(measureAt(field.lids, row), left + 1, right - 1, head);
}

/** The head on top of a row, from the nearest column along it that rises straight to a free surface; or 0. */
function headOfOpenColumn(column: i32, row: i32): f64 {
  const known = measureAt(field.dives, row);
  if (holds(known, column)) return recall(known);
  let head: f64 = 0;
  let left = column;
  let right = column;
  let mayGoLeft = true;
  let mayGoRight = true;
  isOpen = false;
  while (!isOpen && (mayGoLeft || mayGoRight)) {
    const goesLeft = mayGoLeft && (!mayGoRight || column - left < right - column);
    const next = goesLeft ? left - 1 : right + 1;
    if (classAt(next, row) === LIQUID) {
      head = climbUnlessShut(next, row);
      if (goesLeft) left = next;
      else right = next;
    } else if (goesLeft) mayGoLeft = false;
    else mayGoRight = false;
  }
  return remember(known, left, right, isOpen ? head : 0);
}

/** Rows are searched from the top down, so a column that was found to end under a lid is met again just below. */
function climbUnlessShut(column: i32, row: i32): f64 {
  const shut = measureAt(field.shutColumns, column);
  if (holds(shut, row)) return recall(shut);
  if (holds(shut, row + 1)) {
    shut.first = row;
    return recall(shut);
  }
  const head = climb(column, row);
  return isOpen ? head : remember(shut, row, summit, 0);
}

function goesUp(column: i32, row: i32): bool {
  return classAt(column, row) === LIQUID && classAt(column, row + 1) === LIQUID;
}

/** The first column to one side in which a row's liquid goes up, or else the one in which it ends. */
function nextRiser(start: i32, row: i32, side: i32): i32 {
  let column = start + side;
  for (let gap = 0; ; column += side) {
    const found = classAt(column, row);
    gap = found === LIQUID ? 0 : gap + 1;
    if (found > LIQUID || gap > 2 * LONGEST_GAP || goesUp(column, row)) break;
  }
  return column;
}
