// No gap passes through an eddy, so its members are turned in rings. A depth-first search upstream finds those.
import { addDue, arrive, dueOut, moveMember, velocityAt } from "./routes";
import { cellAt, flow, hasBit, isMember, LONGEST_ROUTE, setBit, stepTo } from "./state";

/** Cells. A search goes only across faces that owe more than this. */
const LEAST_DUE: f32 = 0.6;

/** A site on the search's way. */
@unmanaged
export class Stop {
  site: i32;
  /** The side on which the stop before it lies. */
  side: i32;
}

function stopAt(place: i32): Stop {
  return changetype<Stop>(flow.route + place * offsetof<Stop>());
}

function addStop(place: i32, site: i32, side: i32): void {
  stopAt(place).site = site;
  stopAt(place).side = side;
  store<u16>(flow.places + (site << 1), place);
}

/** Where a site is on a way of some length, or −1. The note of its place may be stale, and so is checked. */
function placeOf(site: i32, length: i32): i32 {
  const place: i32 = load<u16>(flow.places + (site << 1));
  return place < length && stopAt(place).site === site ? place : -1;
}

/**
 * The side that owes most, or −1. The two sites of a face each keep their own count, and both must say that over half
 * a cell is due. Then every ring lessens the dues, and the turning ends.
 */
function upstreamOf(site: i32): i32 {
  let best = -1;
  let most = LEAST_DUE;
  for (let side = 0; side < 4; side++) {
    const due = -dueOut(site, side);
    if (due <= most) continue;
    const next = site + stepTo(side);
    if (!isMember(next) || hasBit(flow.deadEnds, next) || dueOut(next, side ^ 2) <= LEAST_DUE) continue;
    most = due;
    best = side;
  }
  return best;
}

/** Each member moves to the stop before it, and the first goes round to the last, toward a side. */
function turnRing(first: i32, last: i32, toward: i32): void {
  const site = stopAt(first).site;
  const cell = load<i32>(cellAt(site));
  const velocity = velocityAt(site);
  for (let place = first + 1; place <= last; place++)
    moveMember(stopAt(place).site, stopAt(place - 1).site, stopAt(place).side);
  addDue(site, toward, -1);
  arrive(stopAt(last).site, cell, velocity, toward);
}

/** Turns every ring upstream of a member, and marks all that it has searched as dead ends. */
export function turnEddies(seed: i32): void {
  addStop(0, seed, -1);
  for (let length = 1; length > 0; ) {
    const site = stopAt(length - 1).site;
    const side = length < LONGEST_ROUTE ? upstreamOf(site) : -1;
    if (side < 0) {
      setBit(flow.deadEnds, site);
      length--;
      continue;
    }
    const place = placeOf(site + stepTo(side), length);
    if (place < 0) addStop(length++, site + stepTo(side), side ^ 2);
    else {
      turnRing(place, length - 1, side ^ 2);
      length = place + 1;
    }
  }
}
