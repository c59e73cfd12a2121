// Takes the bodies that are awake from Box2D before its solve, and hands them back.
import { AWAKE_SET, BodyState, NONE } from "./box2d";
import { approachOf, contactOf, gapOf, isTouching } from "./contacts";
import { lengthOf } from "./geometry";
import { enqueueContactsOf } from "./impact-times";
import { BodyRecord, Mover, moverAt, state } from "./state";
import { MILLIMETRE } from "./units";

/** A body may not catch up if that would leave it this deep in another at the end of the step. */
const TOO_DEEP: f64 = 2 * MILLIMETRE;
/** A body has flown freely if its change of speed is within this share of what its acceleration gives. */
const FLIGHT_TOLERANCE: f64 = 0.01;

export function gatherMovers(): void {
  const world = state.world;
  const count = world.awakeCount;
  state.movers.reach<Mover>(count);
  state.movers.count = count;
  memory.fill(state.movers.data, 0, changetype<usize>(moverAt(count)) - state.movers.data);
  moverAt(NONE).lastImpact = -Infinity;
  for (let index = 0; index < count; index++) {
    const mover = moverAt(index);
    const sim = world.sim(AWAKE_SET, index);
    const own = world.state(index);
    const record = state.bodies.at<BodyRecord>(sim.bodyId);
    mover.bodyId = sim.bodyId;
    mover.body = world.body(sim.bodyId);
    mover.sim = sim;
    mover.state = own;
    mover.record = record;
    mover.isJoined = mover.body.firstJointKey !== NONE;
    mover.wasParted = record.wasParted;
    record.wasParted = false;
    mover.inverseMass = sim.inverseMass;
    mover.inverseInertia = sim.inverseInertia;
    if (sim.inverseMass > 0) {
      mover.accelerationX = mover.inverseMass * sim.forceX + world.gravityX * sim.gravityScale;
      mover.accelerationY = mover.inverseMass * sim.forceY + world.gravityY * sim.gravityScale;
      mover.accelerationAngle = mover.inverseInertia * sim.torque;
    }
    mover.velocityX = own.velocityX;
    mover.velocityY = own.velocityY;
    mover.spin = own.spin;
    mover.shiftX = record.residualX;
    mover.shiftY = record.residualY;
    mover.lastImpact = -Infinity;
    mover.span = state.seconds + record.lag;
  }
}

/** Moves each body that a sweep stopped short on to where it would have been. Its impact then lies in the past. */
export function catchUp(): void {
  for (let index = 0; index < state.movers.count; index++) {
    const mover = moverAt(index);
    const lag: f64 = mover.record.lag;
    if (lag === 0) continue;
    const gained = mover.isFree ? lag : 0;
    mover.shiftX += lag * (mover.velocityX + (gained * mover.accelerationX) / 2);
    mover.shiftY += lag * (mover.velocityY + (gained * mover.accelerationY) / 2);
    mover.shiftAngle += lag * mover.spin;
    mover.velocityX += gained * mover.accelerationX;
    mover.velocityY += gained * mover.accelerationY;
  }
}

function wouldEndDeep(mover: Mover): bool {
  const world = state.world;
  for (let key = mover.body.firstContactKey; key !== NONE; key = world.contactEntry(key).nextKey(key)) {
    if (!isTouching(world.contactEntry(key))) continue;
    const contact = contactOf(world.contactEntry(key));
    for (let index = 0; index < contact.manifold.count; index++) {
      const point = contact.manifold.point(index);
      const rebound = max(0, -approachOf(contact, point)) * state.seconds;
      if (gapOf(contact, point) + rebound < min<f64>(point.separation, 0) - TOO_DEEP) return true;
    }
  }
  return false;
}

/** Call it after the impacts. Such a body stays where the sweep left it, and its contacts are queued anew. */
export function undoRashCatchUps(): void {
  for (let index = 0; index < state.movers.count; index++) {
    const mover = moverAt(index);
    if (mover.record.lag === 0 || mover.isPaused || !wouldEndDeep(mover)) continue;
    mover.shiftX = 0;
    mover.shiftY = 0;
    mover.shiftAngle = 0;
    mover.span = state.seconds;
    enqueueContactsOf(mover);
  }
}

/** Turns a body's step further. This rational form is a true rotation, by 2·atan(angle/2). */
export function turn(own: BodyState, angle: f64): void {
  const scale = 1 + (angle * angle) / 4;
  const cosine = (2 - scale) / scale;
  const sine = angle / scale;
  const before: f64 = own.turnedCosine;
  own.turnedCosine = f32(cosine * before - sine * own.turnedSine);
  own.turnedSine = f32(sine * before + cosine * own.turnedSine);
}

export function scatterMovers(): void {
  for (let index = 0; index < state.movers.count; index++) {
    const mover = moverAt(index);
    const own = mover.state;
    mover.record.lag = 0;
    own.velocityX = f32(mover.velocityX);
    own.velocityY = f32(mover.velocityY);
    own.spin = f32(mover.spin);
    own.movedX = f32(mover.shiftX);
    own.movedY = f32(mover.shiftY);
    if (mover.shiftAngle !== 0) turn(own, mover.shiftAngle);
  }
}

/**
 * Box2D's substeps of h take a body to  x + v·Δt + ½·a·Δt·(Δt + h).  One that has flown freely is put back on its
 * parabola, so that its path does not depend on how many substeps the rest of the scene needs.
 */
export function finishFlight(mover: Mover): void {
  const own = mover.state;
  const record = mover.record;
  const x = mover.accelerationX * state.seconds;
  const y = mover.accelerationY * state.seconds;
  const stray = lengthOf(own.velocityX - mover.velocityX - x, own.velocityY - mover.velocityY - y);
  mover.hasFlown = !mover.isJoined && (!mover.isTouched || stray < FLIGHT_TOLERANCE * lengthOf(x, y));
  const lead = mover.hasFlown && !record.isCoupled ? state.substepSeconds / 2 : 0;
  own.movedX += f32(record.nudgeX - lead * x);
  own.movedY += f32(record.nudgeY - lead * y);
  record.nudgeX = 0;
  record.nudgeY = 0;
  record.isCoupled = false;
}
