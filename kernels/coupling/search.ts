// Marks the cells that a search has reached, in a way that needs no clearing between searches.
import { field, height, stride } from "./field";

/** Past this, there are still more marks left than a sweep can use. */
const LAST_SEARCH: u32 = 0xf000_0000;

export function clearOldMarks(): void {
  if (field.search < LAST_SEARCH) return;
  memory.fill(field.reached, 0, ((height + 2) * stride) << 2);
  field.search = 0;
}

/** Returns the new search's mark. */
export function beginSearch(): u32 {
  return ++field.search;
}

export function markOf(index: i32): u32 {
  return load<u32>(field.reached + (index << 2));
}

export function mark(index: i32, search: u32): void {
  store<u32>(field.reached + (index << 2), search);
}

export function isReached(index: i32): bool {
  return markOf(index) === field.search;
}

export function reach(index: i32): void {
  mark(index, field.search);
}

export function queued(place: i32): i32 {
  return load<i32>(field.queue + (place << 2));
}

export function enqueue(place: i32, index: i32): void {
  store<i32>(field.queue + (place << 2), index);
}
