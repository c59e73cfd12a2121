// A connected body of members sleeps once nothing in it or beside it has stirred for a while, and then costs nothing.
import { bitsIn, draw, findPatches, firstWord, lastWord, patchOf, runAt } from "./runs";
import { beside, clearPlane, endByte, flow, rowBytes, stride, wordOf } from "./state";

/** Steps of calm before sleep: longer than a wave takes to turn at its crest. */
const CALM_STEPS: i32 = 60;

/** Cells in a step. What is slower than this, 6 cm/s in a usual grid, is calm. */
export const CALM_PACE: f32 = 0.02;

// What is known of a body.
const IS_STIRRED: i32 = 1;
const IS_VENTED: i32 = 2;

export function stir(site: i32): void {
  store<u8>(flow.unrest + (site >> 5), CALM_STEPS);
}

/** Stirs the segments that hold or touch some sites of a word. */
export function stirAround(word: i32, bits: i32): void {
  const first = word << 3;
  stir(first);
  stir(first - stride);
  stir(first + stride);
  if (bits & 1) stir(first - 1);
  if (bits < 0) stir(first + 32);
}

export function stirAll(): void {
  memory.fill(flow.unrest, u8(CALM_STEPS), (endByte + rowBytes) >> 2);
}

export function isAnyStirred(): bool {
  let found = 0;
  for (let segment = 0; segment << 2 < endByte + rowBytes; segment += 4)
    found |= load<i32>(flow.unrest + segment);
  return found !== 0;
}

/** Marks the bodies that have been stirred as awake, and lets a step of calm pass. */
export function wakeBodies(): void {
  clearPlane(flow.awake);
  clearPlane(flow.vented);
  for (let word = 0; word < endByte + rowBytes; word += 4)
    store<i32>(flow.spare + word, wordOf(flow.open, word) & ~wordOf(flow.members, word));
  const count = findPatches(flow.members, false);
  for (let number = 0; number < count; number++) {
    const run = runAt(number);
    const body = patchOf(run);
    for (
      let word = firstWord(run);
      word <= lastWord(run) && body.notes !== (IS_STIRRED | IS_VENTED);
      word += 4
    ) {
      if (load<u8>(flow.unrest + (word >> 2)) > 1) body.notes |= IS_STIRRED;
      if (beside(flow.spare, word) & bitsIn(run, word)) body.notes |= IS_VENTED;
    }
  }
  for (let number = 0; number < count; number++) {
    const notes = patchOf(runAt(number)).notes;
    if (notes & IS_STIRRED) draw(runAt(number), flow.awake);
    if (notes === (IS_STIRRED | IS_VENTED)) draw(runAt(number), flow.vented);
  }
  for (let word = 0; word < endByte + rowBytes; word += 4) {
    const steps: i32 = load<u8>(flow.unrest + (word >> 2));
    // A segment with no members keeps one step, in which the cells are sorted again.
    if (steps !== 0)
      store<u8>(flow.unrest + (word >> 2), wordOf(flow.members, word) === 0 ? min(steps - 1, 1) : steps - 1);
  }
}
