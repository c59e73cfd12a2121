// Makes room for a cell among members. It takes the place of one, which takes that of the next downstream, and so on.
import { addDue, arrive, dueOut, occupy, speedToward, velocityAt } from "./routes";
import { cellAt, isInside, isMember, LIGHT_POWDER, noteChange, stepTo, substanceAt } from "./state";

/** Moves, after which the caller must find room by other means. */
const LONGEST_PUSH: i32 = 2048;
/** m/s. With nothing else to go by, a push goes up. */
const UPWARD_SPEED: f32 = 0.05;

function isEmpty(site: i32): bool {
  return load<i32>(cellAt(site)) === 0;
}

/** The cells may have reacted since the members were last found. */
export function canBePushed(site: i32): bool {
  return isMember(site) && !isEmpty(site) && substanceAt(site).sort <= LIGHT_POWDER;
}

/** The side that is owed most, or if none is, the one toward which the member moves; −1 if it is shut in. */
function downstreamOf(site: i32, back: i32): i32 {
  let best = -1;
  let bestUrge: f32 = -Infinity;
  for (let side = 0; side < 4; side++) {
    const next = site + stepTo(side);
    const due = dueOut(site, side);
    const speed = speedToward(site, side) + (side === 1 ? UPWARD_SPEED : 0);
    // Any due outranks any speed.
    const urge = due > 0 ? due : speed - 1000;
    if (side === back || urge <= bestUrge || !(canBePushed(next) || (isEmpty(next) && isInside(next))))
      continue;
    bestUrge = urge;
    best = side;
  }
  return best;
}

/** Where the last push ended. */
export let pushedTo: i32 = 0;

/** Puts a cell at a member's site. Returns 0, or else the cell that was left over at `pushedTo` with nowhere to go. */
export function pushDownstream(start: i32, cell: i32): i32 {
  let carried = load<i32>(cellAt(start));
  let velocity = velocityAt(start);
  store<i32>(cellAt(start), cell);
  noteChange(start);
  pushedTo = start;
  for (let moves = 0, back = -1; moves < LONGEST_PUSH; moves++) {
    const side = downstreamOf(pushedTo, back);
    if (side < 0) break;
    const next = pushedTo + stepTo(side);
    const ousted = load<i32>(cellAt(next));
    const oustedVelocity = velocityAt(next);
    addDue(pushedTo, side, -1);
    arrive(next, carried, velocity, side);
    if (ousted === 0) {
      if (!isMember(next)) occupy(next, pushedTo, side);
      return 0;
    }
    carried = ousted;
    velocity = oustedVelocity;
    pushedTo = next;
    back = side ^ 2;
  }
  return carried;
}
