// Finds the patches of solid cells that nothing holds up.
import { bitsIn, draw, erase, findPatches, firstWord, lastWord, meets, patchOf, Run, runAt } from "./runs";
import {
  beside,
  clearPlane,
  endByte,
  flow,
  grid,
  hasBit,
  lowestSite,
  rowBytes,
  stride,
  wordOf,
} from "./state";

/** Cells. A smaller patch falls as crumbs, and a larger one as a shape. */
export const FEWEST_IN_SHAPE: i32 = 24;

// A patch's notes are these bits, and above them its count of cells.
const IS_ANCHORED: i32 = 1;
const IS_RESTING: i32 = 2;
const IS_PLACED: i32 = 4;
const IS_HELD: i32 = 7;
const COUNT_SHIFT: i32 = 3;

/** Whether a thing that lies on the grid has been fixed or freed since the last call. */
export function hasCoverChanged(): bool {
  let differences = 0;
  for (let word = rowBytes; word < endByte; word += 4)
    differences |= wordOf(flow.moving, word) ^ wordOf(flow.wasMoving, word);
  if (differences !== 0) memory.copy(flow.wasMoving, flow.moving, endByte);
  return differences !== 0;
}

/** The grid's floor holds what stands on it, with or without walls. */
function isAnchored(run: Run): bool {
  for (let word = firstWord(run); word <= lastWord(run); word += 4)
    if (beside(flow.spare, word) & bitsIn(run, word)) return true;
  return run.first < 2 * stride;
}

function restingPowderIn(word: i32): i32 {
  return wordOf(flow.heavy, word) & ~wordOf(flow.members, word);
}

/** The patch that holds a site, or −1. The runs are in the order of their sites. */
function patchHolding(site: i32, count: i32): i32 {
  let low = 0;
  for (let high = count; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (runAt(middle).first <= site) low = middle;
    else high = middle;
  }
  return site >= runAt(low).first && site < runAt(low).end ? runAt(low).patch : -1;
}

/** Powder that lies on the patch itself, as in a closed box, does not count. */
function restsOnPowder(run: Run, count: i32): bool {
  for (let word = firstWord(run); word <= lastWord(run); word += 4) {
    const under = restingPowderIn(word - rowBytes) & bitsIn(run, word);
    if (under === 0) continue;
    let site = lowestSite(word - rowBytes, under);
    while (hasBit(flow.heavy, site)) site -= stride;
    if (patchHolding(site, count) !== run.patch) return true;
  }
  return false;
}

/**
 * Marks the crumbs, and returns how many runs the larger patches have. Those are then at the start of the list, and
 * are crumbs too unless they are taken out of the grid.
 */
export function findUnsupported(): i32 {
  clearPlane(flow.crumbs);
  const count = findPatches(flow.solid, true);
  if (count === 0) return 0;
  for (let word = 0; word < endByte + rowBytes; word += 4)
    store<i32>(
      flow.spare + word,
      wordOf(flow.fixed, word) | (wordOf(flow.cover, word) & ~wordOf(flow.moving, word)),
    );
  for (let number = 0; number < count; number++) {
    const run = runAt(number);
    const patch = patchOf(run);
    if (patch.notes & IS_ANCHORED) continue;
    patch.notes += (run.end - run.first) << COUNT_SHIFT;
    if (isAnchored(run)) patch.notes |= IS_ANCHORED;
    if (meets(run, grid.placed)) patch.notes |= IS_PLACED;
    if ((patch.notes & IS_RESTING) === 0 && restsOnPowder(run, count)) patch.notes |= IS_RESTING;
  }
  // Each run takes its patch's notes, so that the list can be closed up.
  for (let number = 0; number < count; number++) runAt(number).notes = patchOf(runAt(number)).notes;
  let listed = 0;
  for (let number = 0; number < count; number++) {
    const run = runAt(number);
    if (run.notes & IS_ANCHORED) erase(run, grid.placed);
    if (run.notes & IS_HELD) continue;
    draw(run, flow.crumbs);
    if (run.notes >>> COUNT_SHIFT >= FEWEST_IN_SHAPE)
      memory.copy(changetype<usize>(runAt(listed++)), changetype<usize>(run), offsetof<Run>());
  }
  return listed;
}
