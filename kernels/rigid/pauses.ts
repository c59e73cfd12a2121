// Time stops for an island at the moment of a blow, until the solve is over. No contact or joint leads out of an
// island, so it keeps its energy and its momentum exactly, and meets the shards in the next step.

import { greater } from "../extremes";
import { NONE } from "./box2d";
import { contactOf, isTouching } from "./contacts";
import { jointAt, moverOf } from "./joints";
import { turn } from "./movers";
import { memberAt } from "./rows";
import { Mover, moverAt, state } from "./state";
import { SECOND } from "./units";

/** After a pause, bodies go on for this long. A ball that waited for every shard of a wall would crawl through it. */
const GOING_SECONDS: f64 = 0.1 * SECOND;

@unmanaged
class Pause {
  time: f64;
  mover: Mover;
}

function add(mover: Mover, time: f64): void {
  if (mover.isPaused || mover.inverseMass === 0) return;
  mover.isPaused = true;
  mover.record.pausedIn = state.step;
  mover.record.nextPause = state.time + GOING_SECONDS;
  const pause = state.pauses.append<Pause>();
  pause.mover = mover;
  pause.time = time;
}

/** Whether the group of an impact has gone on for long enough. Its members pass the wait on to each other. */
export function isDueForPause(): bool {
  let nextPause: f64 = 0;
  for (let index = 0; index < state.members.count; index++) {
    const record = memberAt(index).mover.record;
    // The shards are made only after the last solve of a step.
    if (record.pausedIn === state.step) return true;
    nextPause = greater(nextPause, record.nextPause);
  }
  if (nextPause <= state.time) return true;
  for (let index = 0; index < state.members.count; index++)
    memberAt(index).mover.record.nextPause = nextPause;
  return false;
}

export function pauseIsland(seed: Mover, time: f64): void {
  const world = state.world;
  let index = state.pauses.count;
  for (add(seed, time); index < state.pauses.count; index++) {
    const body = state.pauses.at<Pause>(index).mover.body;
    for (let key = body.firstContactKey; key !== NONE; key = world.contactEntry(key).nextKey(key)) {
      if (!isTouching(world.contactEntry(key))) continue;
      const contact = contactOf(world.contactEntry(key));
      add(moverAt(key & 1 ? contact.indexA : contact.indexB), time);
    }
    for (let key = body.firstJointKey; key !== NONE; key = world.jointEntry(key).nextKey(key))
      add(moverOf(key & 1 ? jointAt(key).bodyIdA : jointAt(key).bodyIdB), time);
  }
}

/** For a body that is put back against its acceleration:  v′² = v² + 2·a·Δx */
function payForRise(mover: Mover): void {
  const own = mover.state;
  const gain = 2 * (mover.accelerationX * own.movedX + mover.accelerationY * own.movedY);
  const squared = mover.velocityX * mover.velocityX + mover.velocityY * mover.velocityY;
  if (gain >= 0 || squared === 0) return;
  const share = f32(sqrt(max(0, 1 + gain / squared)));
  own.velocityX *= share;
  own.velocityY *= share;
}

/** Call it after Box2D's solve, whose work on these bodies it replaces. */
export function applyPauses(): void {
  for (let index = 0; index < state.pauses.count; index++) {
    const mover = state.pauses.at<Pause>(index).mover;
    const time = state.pauses.at<Pause>(index).time;
    const own = mover.state;
    const flown = mover.isFree ? time : 0;
    own.velocityX = f32(mover.velocityX + flown * mover.accelerationX);
    own.velocityY = f32(mover.velocityY + flown * mover.accelerationY);
    own.spin = f32(mover.spin);
    own.movedX = f32(mover.shiftX + (time * (mover.velocityX + own.velocityX)) / 2);
    own.movedY = f32(mover.shiftY + (time * (mover.velocityY + own.velocityY)) / 2);
    own.turnedCosine = 1;
    own.turnedSine = 0;
    turn(own, mover.shiftAngle + time * mover.spin);
    if (!mover.isFree && !mover.isJoined) payForRise(mover);
  }
  state.pauses.count = 0;
}
