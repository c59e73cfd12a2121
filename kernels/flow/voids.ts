// The vacuum makes no bubbles. Liquid that is under pressure closes over a void at once, and the gap comes out at the
// nearest free surface.
import { dueOut, isFree, moveMember, vacate } from "./routes";
import {
  beside,
  cellAt,
  clearBit,
  clearPlane,
  endByte,
  flow,
  hasBit,
  isMember,
  lowestSite,
  rowBytes,
  setBit,
  stepTo,
  wordOf,
} from "./state";
import { isAboutToBeCovered } from "./upstream";

function isVoid(site: i32): bool {
  return isMember(site) && load<i32>(cellAt(site)) === 0 && !isAboutToBeCovered(site);
}

function bubblesIn(word: i32): i32 {
  return wordOf(flow.bubbles, word) & wordOf(flow.vented, word) & ~wordOf(flow.torn, word);
}

/** Moves from the surface. It is known where `deadEnds` has a bit. */
function depthOf(site: i32): i32 {
  return load<u16>(flow.places + (site << 1));
}

let queued: i32 = 0;

function reach(site: i32, depth: i32): void {
  setBit(flow.deadEnds, site);
  store<u16>(flow.places + (site << 1), depth);
  store<i32>(flow.list + (queued++ << 2), site);
}

/** A breadth-first search from every surface, until it has met so many of the sites in the spare plane. */
function sound(voids: i32): void {
  clearPlane(flow.deadEnds);
  queued = 0;
  for (let word = rowBytes; word < endByte; word += 4) {
    for (let bits = wordOf(flow.vented, word) & beside(flow.open, word); bits !== 0; bits &= bits - 1)
      if (touchesFree(lowestSite(word, bits))) reach(lowestSite(word, bits), 0);
  }
  for (let head = 0, left = voids; head < queued && left > 0; head++) {
    const site = load<i32>(flow.list + (head << 2));
    left -= i32(hasBit(flow.spare, site));
    for (let side = 0; side < 4 && depthOf(site) < i32(u16.MAX_VALUE); side++) {
      const next = site + stepTo(side);
      if (isMember(next) && !hasBit(flow.deadEnds, next)) reach(next, depthOf(site) + 1);
    }
  }
}

function touchesFree(site: i32): bool {
  return (
    isFree(site + stepTo(0)) ||
    isFree(site + stepTo(1)) ||
    isFree(site + stepTo(2)) ||
    isFree(site + stepTo(3))
  );
}

/** Of the ways toward the surface, the gap takes the one that owes most. */
function closeVoid(start: i32): void {
  let site = start;
  clearBit(flow.open, start);
  while (!touchesFree(site)) {
    let best = -1;
    for (let side = 0; side < 4; side++) {
      const next = site + stepTo(side);
      if (!hasBit(flow.deadEnds, next) || depthOf(next) >= depthOf(site)) continue;
      if (best < 0 || dueOut(site, side) < dueOut(site, best)) best = side;
    }
    moveMember(site + stepTo(best), site, best ^ 2);
    site += stepTo(best);
  }
  vacate(site, 0);
}

export function closeVoids(): void {
  let voids = 0;
  for (let word = rowBytes; word < endByte; word += 4) {
    let found = 0;
    for (let bits = bubblesIn(word); bits !== 0; bits &= bits - 1)
      if (isVoid(lowestSite(word, bits))) found |= bits & -bits;
    store<i32>(flow.spare + word, found);
    voids += popcnt(found);
  }
  if (voids === 0) return;
  sound(voids);
  for (let word = rowBytes; word < endByte; word += 4) {
    for (let bits = wordOf(flow.spare, word) & wordOf(flow.deadEnds, word); bits !== 0; bits &= bits - 1)
      if (isVoid(lowestSite(word, bits))) closeVoid(lowestSite(word, bits));
  }
}
