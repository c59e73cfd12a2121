// Moves a member into open space once half a cell is due there, and keeps the liquid behind it whole; see routes.ts.
import { turnEddies } from "./eddies";
import { canBePushed, pushDownstream } from "./pushing";
import { dueOut, isFree, moveMember, occupy, speedToward } from "./routes";
import {
  beside,
  cellAt,
  clearPlane,
  duesAt,
  endByte,
  flow,
  hasBit,
  isInside,
  isMember,
  lowestSite,
  noteChange,
  rowBytes,
  stepTo,
  stressAt,
  stride,
  wordOf,
} from "./state";
import { fillFromUpstream, gapEnd, gapMoves, isAboutToBeCovered } from "./upstream";
import { closeVoids } from "./voids";

/** Cells. A member that pressure bears steps out this much later than halfway, so that ripples die away. */
const RELUCTANCE: f32 = 0.35;

/** Cells that a site may be owed before an eddy is looked for there, and before a route is forced through it. */
const EDDY_DUE: f32 = 1.75;
const OVERDUE: f32 = 3;
/** Routes that are forced in a step. */
const MOST_FORCED: i32 = 16;

/** Cells. Gas in a member's way is shoved this far to find room. Failing that, it goes to the route's other end. */
const FARTHEST_SHOVE: i32 = 32;

// Sites that wait for their turn, first in, first out.
let queueHead: i32 = 0;
let queueTail: i32 = 0;

/** The list has room for two numbers for each site. What does not fit waits for the next step. */
function enqueue(site: i32): void {
  if (queueTail < endByte << 4) store<i32>(flow.list + (queueTail++ << 2), site);
}

/** Returns what is left at a free site once its gas has been shoved on toward a side, or upward. */
function shoveGas(start: i32, side: i32): i32 {
  const cell = load<i32>(cellAt(start));
  let site = start;
  for (let steps = 0; cell !== 0 && steps < FARTHEST_SHOVE; steps++) {
    site += isFree(site + stepTo(side)) ? stepTo(side) : stride;
    if (!isFree(site) || !isInside(site)) break;
    if (load<i32>(cellAt(site)) !== 0) continue;
    store<i32>(cellAt(site), cell);
    noteChange(site);
    return 0;
  }
  return cell;
}

function wantsToGo(site: i32, side: i32): bool {
  const next = site + stepTo(side);
  const isDue = dueOut(site, side) > 0.5 + RELUCTANCE * stressAt(site).borne && speedToward(site, side) > 0;
  return isDue && isFree(next) && !hasBit(flow.early, next);
}

/** Moves a member into a free site, if it wants one. Those that may then follow are queued. */
function stepOut(site: i32): void {
  if (!hasBit(flow.awake, site)) return;
  let chosen = -1;
  for (let side = 0; side < 4; side++)
    if (wantsToGo(site, side) && (chosen < 0 || dueOut(site, side) > dueOut(site, chosen))) chosen = side;
  if (chosen < 0) return;
  const target = site + stepTo(chosen);
  const leftBehind = shoveGas(target, chosen);
  moveMember(site, target, chosen);
  occupy(target, site, chosen);
  fillFromUpstream(site, chosen, leftBehind);
  enqueue(target);
  enqueue(site);
  for (let side = 0; side < 4; side++) {
    const follower = gapEnd + stepTo(side);
    if (isMember(follower) && wantsToGo(follower, side ^ 2)) enqueue(follower);
  }
}

function isOwed(site: i32, cells: f32): bool {
  return v128.any_true(f32x4.lt(v128.load(changetype<usize>(duesAt(site))), f32x4.splat(-cells)));
}

/**
 * Between two wide tanks, a narrow pipe runs fast while neither surface moves enough for a member to step out. So a
 * route may also start in the middle: a member is pushed downstream, and its site is filled from upstream.
 */
function forceRoute(site: i32): void {
  const leftOver = pushDownstream(site, 0);
  if (leftOver !== 0) store<i32>(cellAt(site), leftOver);
  else if (load<i32>(cellAt(site)) === 0) fillFromUpstream(site, -1, 0);
}

/** Moves the members that no gap has come for. */
function settleDues(): void {
  clearPlane(flow.deadEnds);
  let forced = 0;
  for (let word = rowBytes; word < endByte; word += 4) {
    for (let bits = wordOf(flow.awake, word); bits !== 0; bits &= bits - 1) {
      const site = lowestSite(word, bits);
      if (!isOwed(site, EDDY_DUE) || !isMember(site)) continue;
      if (!hasBit(flow.deadEnds, site)) turnEddies(site);
      const mayBeForced = forced < MOST_FORCED && hasBit(flow.vented, site) && !hasBit(flow.torn, site);
      if (!mayBeForced || !isOwed(site, OVERDUE) || !canBePushed(site) || isAboutToBeCovered(site)) continue;
      forced++;
      forceRoute(site);
    }
  }
}

/** No more moves are begun after `mostMoves`, which bounds the work of the wildest step. */
export function advanceMembers(mostMoves: i32): void {
  const movesBefore = gapMoves;
  clearPlane(flow.early);
  closeVoids();
  queueHead = queueTail = 0;
  for (let word = rowBytes; word < endByte; word += 4) {
    const awake = wordOf(flow.awake, word);
    for (let bits = awake === 0 ? 0 : awake & beside(flow.open, word); bits !== 0; bits &= bits - 1)
      enqueue(lowestSite(word, bits));
  }
  while (queueHead < queueTail && gapMoves - movesBefore + queueHead < mostMoves)
    stepOut(load<i32>(flow.list + (queueHead++ << 2)));
  settleDues();
}
