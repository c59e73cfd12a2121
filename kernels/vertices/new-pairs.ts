// Things that are made on top of each other part gently. Only loose vertices burst apart, as they do in Phyz.
import { bandAt } from "./grid";
import { end } from "./lanes";
import { firstBlockOf, PAIR_BLOCK_BYTES } from "./pair-search";
import { FIRST_ROD_GROUP, loadFloat, loadInteger, state, storeFloat, storeInteger } from "./state";

/** Metres: all that a pair with a new vertex sees of its overlap. That parts it at about 0.5 m/s. */
const GENTLE_OVERLAP: f32 = 0.0012;

/** A vertex's `newness`. It is new until a search finds it clear of all others. */
export const NEW_VERTEX: i32 = 1;
const STILL_NEW: i32 = 3;

/** Call it once the pairs are found. */
export function easeNewPairs(): void {
  const newness = state().newness;
  const count = state().count;
  if (loadInteger(newness, count) === 0) return;
  for (let index = 0; index < state().bandCount; index++) {
    const band = bandAt(index);
    for (let block = 0; block < band.blockCount; block++)
      for (let lane = 0; lane < 4; lane++) easePair(firstBlockOf(band) + block * PAIR_BLOCK_BYTES, lane);
  }
  let isAnyNew = 0;
  for (let vertex = 0; vertex < count; vertex++) {
    const isNew = i32(loadInteger(newness, vertex) === STILL_NEW);
    storeInteger(newness, vertex, isNew);
    isAnyNew |= isNew;
  }
  storeInteger(newness, count, isAnyNew);
}

export function makeNew(vertex: i32): void {
  storeInteger(state().newness, vertex, NEW_VERTEX);
  storeInteger(state().newness, state().count, 1);
}

function isLoose(vertex: i32): bool {
  return loadInteger(state().groups, vertex) === vertex;
}

/** Within one object, vertices that have only sticks burst apart too. That is how a tightly packed bomb goes off. */
function burstApart(a: i32, b: i32): bool {
  if (isLoose(a) && isLoose(b)) return true;
  const groups = state().groups;
  const haveRods = max(loadInteger(groups, a), loadInteger(groups, b)) >= FIRST_ROD_GROUP;
  return !haveRods && loadInteger(state().components, a) === loadInteger(state().components, b);
}

function easePair(block: usize, lane: i32): void {
  const newness = state().newness;
  const motions = state().motions;
  const a = i32(end(block, lane) >> 4);
  const b = i32(end(block, lane + 4) >> 4);
  if (a === b || (loadInteger(newness, a) | loadInteger(newness, b)) === 0) return;
  if (burstApart(a, b)) return;
  const parted =
    loadFloat(block + 32, lane) * (loadFloat(motions, 4 * b) - loadFloat(motions, 4 * a)) +
    loadFloat(block + 48, lane) * (loadFloat(motions, 4 * b + 1) - loadFloat(motions, 4 * a + 1));
  if (loadFloat(block + 64, lane) + parted >= -GENTLE_OVERLAP) return;
  storeFloat(block + 64, lane, -GENTLE_OVERLAP - parted);
  if (loadInteger(newness, a) !== 0) storeInteger(newness, a, STILL_NEW);
  if (loadInteger(newness, b) !== 0) storeInteger(newness, b, STILL_NEW);
}
