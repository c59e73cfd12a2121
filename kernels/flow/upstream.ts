// Fills a member's site from upstream. The gap moves against the flow, until it comes out at a free surface.
import { CALM_PACE } from "./rest";
import { addDue, dueOut, isFree, moveMember, speedToward, vacate } from "./routes";
import { cellAt, duesAt, flow, hasBit, isMember, noteChange, setBit, stepTo } from "./state";

/** Moves, after which a gap stays where it is, as a bubble. */
const LONGEST_WALK: i32 = 4096;

/** Cells. The way back is taken only from a dead end, and a wall never. */
const BACK_PENALTY: f32 = 1e4;
const WALL_PENALTY: f32 = 1e8;

/** Where the last gap ended. */
export let gapEnd: i32 = 0;
/** All the moves that gaps have made, modulo 2³². */
export let gapMoves: i32 = 0;

function pushes(site: i32, toward: i32): bool {
  return (
    hasBit(flow.moving, site) &&
    hasBit(flow.cover, site) &&
    speedToward(site, toward) * flow.seconds > CALM_PACE * flow.cellSize
  );
}

export function isAboutToBeCovered(site: i32): bool {
  for (let side = 0; side < 4; side++)
    if (dueOut(site, side) < 0.5 && pushes(site + stepTo(side), side ^ 2)) return true;
  return false;
}

/** The least of four numbers, in every lane. */
function leastOf(lanes: v128): v128 {
  const pairs = f32x4.pmin(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return f32x4.pmin(pairs, i32x4.shuffle(pairs, pairs, 1, 0, 3, 2));
}

/** A due that puts one side after every other. */
function shunned(side: i32, penalty: f32): v128 {
  return v128.and(i32x4.eq(i32x4.splat(side), i32x4(0, 1, 2, 3)), f32x4.splat(penalty));
}

function duesWithout(site: i32, back: i32): v128 {
  return f32x4.add(v128.load(changetype<usize>(duesAt(site))), shunned(back, BACK_PENALTY));
}

/** `back` is the side by which the site's member has left, or −1. `leftBehind` is the gas or vacuum in the gap. */
export function fillFromUpstream(start: i32, back: i32, leftBehind: i32): void {
  let site = start;
  let dues = duesWithout(site, back);
  let wasDue = true;
  for (let moves = 0; moves < LONGEST_WALK; moves++) {
    const least = leastOf(dues);
    const side = ctz(i32x4.bitmask(f32x4.eq(dues, least))) & 3;
    if (f32x4.extract_lane(least, 0) > WALL_PENALTY / 2) break;
    const due = -dueOut(site, side);
    const next = site + stepTo(side);
    const isParting = due < 0.5 && hasBit(flow.torn, site);
    if (isParting || (!isMember(next) && isFree(next))) {
      vacate(site, leftBehind);
      // A member that has had to move before it was due does not move back in the same step.
      if (!wasDue) setBit(flow.early, site);
      gapEnd = site;
      return;
    }
    if (isMember(next)) {
      wasDue = due > 0.5;
      moveMember(next, site, side ^ 2);
      site = next;
      gapMoves++;
      dues = duesWithout(site, side ^ 2);
    } else if (due > 0 && pushes(next, side ^ 2)) {
      // The thing is about to cover this site.
      addDue(site, side, 1);
      break;
    } else dues = f32x4.add(dues, shunned(side, WALL_PENALTY));
  }
  store<i32>(cellAt(site), leftBehind);
  noteChange(site);
  gapEnd = site;
}
