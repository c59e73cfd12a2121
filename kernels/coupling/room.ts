// Finds the nearest empty cell by a breadth-first search through loose ones. Cells that start in what a search has
// reached share it, since all of that is connected.
import { BODY, classOf, columnOfIndex, elementOfIndex, field, height, POWDER, stride, width } from "./field";
import { beginSearch, enqueue, mark, markOf, queued } from "./search";

/**
 * Cells. A search that has gone this far, as through a pool under a raft, is kept at the front of the queue. Any other
 * that runs into it takes it up, instead of crossing the pool again.
 */
const LONG_SEARCH: i32 = 1024;

let passesBodies: bool = false;

// The search that is under way, and the last long one.
let ownMark: u32 = 0;
let head: i32 = 0;
let tail: i32 = 0;
let longMark: u32 = 0;
let longTail: i32 = 0;
let hasMetLong: bool = false;

/** Call it whenever cells may have been emptied. */
export function forgetSearches(throughBodies: bool): void {
  passesBodies = throughBodies;
  ownMark = beginSearch();
  longMark = beginSearch();
  longTail = 0;
}

/** The index of an empty cell, or −1. Liquid, which is levelled afterwards, `climbs` straight up wherever it can. */
export function findRoom(start: i32, climbs: bool): i32 {
  if (elementOfIndex(start) === 0) return start;
  hasMetLong = false;
  if (markOf(start) !== ownMark) {
    ownMark = beginSearch();
    head = tail = longTail;
    visit(start);
  }
  let found = nextEmpty(climbs);
  if (hasMetLong) {
    hasMetLong = false;
    ownMark = longMark;
    head = 0;
    tail = longTail;
    found = nextEmpty(climbs);
  }
  if (ownMark !== longMark && tail - longTail < LONG_SEARCH) return found;
  // Only what is still waiting is needed.
  memory.copy(field.queue, field.queue + (head << 2), (tail - head) << 2);
  longMark = ownMark;
  longTail = tail = tail - head;
  head = 0;
  return found;
}

function visit(index: i32): void {
  const known = markOf(index);
  if (known === ownMark) return;
  if (known === longMark) {
    hasMetLong = true;
    return;
  }
  const found = classOf(elementOfIndex(index));
  if (found > POWDER && !(passesBodies && found === BODY)) return;
  mark(index, ownMark);
  enqueue(tail++, index);
}

function nextEmpty(climbs: bool): i32 {
  // The cell that was filled last must not be climbed, or the next ones would stack up on it.
  for (const filled = head; head < tail && !hasMetLong; head++) {
    const index = queued(head);
    if (elementOfIndex(index) === 0) return index;
    const column = columnOfIndex(index);
    if (column > 0) visit(index - 1);
    if (column < width - 1) visit(index + 1);
    if (index >= 2 * stride) visit(index - stride);
    const waiting = tail;
    if (index < height * stride) visit(index + stride);
    if (climbs && head > filled && tail > waiting) enqueue(head--, queued(--tail));
  }
  return -1;
}
