// Continuous collision. Box2D stops a fast body where its path meets scenery, and a bullet at other bodies too. This
// says which bodies are which, sweeps them against planes, and keeps the time that a stopped body has lost.
import { greater, lesser, within } from "../extremes";
import {
  AWAKE_SET,
  BodyState,
  CONTACT_REACH,
  HAD_TIME_OF_IMPACT,
  IS_BULLET,
  NONE,
  PLANE,
  Shape,
} from "./box2d";
import { bottomOf, lengthOf, localX, localY } from "./geometry";
import { jointAt, moverOf } from "./joints";
import { heightAbovePlane, planeNormalX, planeNormalY } from "./planes";
import { isHiddenFrom } from "./seams";
import { Mover, state } from "./state";

/** A body whose points move more than this share of its thickness in a solve is swept. */
export const FAST_SHARE: f64 = 0.333;
/** One that moves more than this share could pass the middle of a thin one, so it is a bullet. */
export const BULLET_SHARE: f64 = 0.5;
/** Extents with which Box2D always and never sweeps a body. */
const ALWAYS_FAST: f32 = -1;
const NEVER_FAST: f32 = 1e18;

/** Stopping a body short would tear it from another that moves on. */
function isJoinedToMover(mover: Mover): bool {
  for (let key = mover.body.firstJointKey; key !== NONE; key = state.world.jointEntry(key).nextKey(key))
    if (moverOf(key & 1 ? jointAt(key).bodyIdA : jointAt(key).bodyIdB).inverseMass > 0) return true;
  return false;
}

function setAsking(mover: Mover, asks: bool): void {
  for (let id = mover.body.firstShapeId; id !== NONE; id = state.world.shape(id).nextId)
    state.world.shape(id).asksBeforeHit = asks;
  mover.isAsking = asks;
}

/** Box2D asks this before a sweep stops a shape. The first two arguments point to the shapes' handles. */
export function mayHit(obstacle: usize, rider: usize, _point: usize, _normal: usize, _context: usize): bool {
  return !isHiddenFrom(state.world.shape(load<i32>(rider) - 1), state.world.shape(load<i32>(obstacle) - 1));
}

/** The share of its way after which a shape reaches a plane, if it ends well inside. */
function shareBefore(plane: Shape, shape: Shape, mover: Mover): f64 {
  const pose = state.world.simOf(plane.bodyId);
  const sim = mover.sim;
  const own = mover.state;
  const x = planeNormalX(plane, pose);
  const y = planeNormalY(plane, pose);
  const upX = localX(sim, x, y);
  const upY = localY(sim, x, y);
  const height = heightAbovePlane(plane, pose, sim.x, sim.y);
  const start = height + bottomOf(shape, upX, upY);
  const endUpX = own.turnedCosine * upX + own.turnedSine * upY;
  const endUpY = own.turnedCosine * upY - own.turnedSine * upX;
  const end = height + x * own.movedX + y * own.movedY + bottomOf(shape, endUpX, endUpY);
  return start > CONTACT_REACH && end < -CONTACT_REACH ? start / (start - end) : 1;
}

function sweepAgainstPlanes(mover: Mover): void {
  const world = state.world;
  let share: f64 = 1;
  for (let key = mover.body.firstContactKey; key !== NONE; key = world.contactEntry(key).nextKey(key)) {
    const entry = world.contactEntry(key);
    const other = world.shape(key & 1 ? entry.shapeIdA : entry.shapeIdB);
    if (other.type === PLANE)
      share = lesser(
        share,
        shareBefore(other, world.shape(key & 1 ? entry.shapeIdB : entry.shapeIdA), mover),
      );
  }
  if (share === 1) return;
  const own = mover.state;
  const cosine = 1 + share * (own.turnedCosine - 1);
  const sine = share * own.turnedSine;
  const size = greater(lengthOf(cosine, sine), f32.EPSILON);
  fallBehind(mover, own, share, (share - 1) * own.movedX, (share - 1) * own.movedY);
  own.movedX *= f32(share);
  own.movedY *= f32(share);
  own.turnedCosine = f32(cosine / size);
  own.turnedSine = f32(sine / size);
}

/** Call it after Box2D's solve, and before that moves the bodies. */
export function prepareSweep(mover: Mover): void {
  const sim = mover.sim;
  const own = mover.state;
  const record = mover.record;
  sim.flags &= ~IS_BULLET;
  sim.minExtent = NEVER_FAST;
  const lever: f64 = mover.isJoined && isJoinedToMover(mover) ? 0 : record.lever;
  const speed = lengthOf(own.velocityX, own.velocityY) + abs(own.spin) * lever;
  const travel = greater(speed * state.seconds, lengthOf(own.movedX, own.movedY));
  const isSwept =
    state.isSweeping && record.thickness > 0 && mover.inverseMass > 0 && speed > state.sweepSpeed;
  if (isSwept && travel > FAST_SHARE * record.thickness) {
    sim.minExtent = ALWAYS_FAST;
    if (!mover.isJoined && (state.sweepSpeed >= 0 || travel > BULLET_SHARE * record.thickness))
      sim.flags |= IS_BULLET;
    if (mover.isTouched) setAsking(mover, true);
    sweepAgainstPlanes(mover);
  }
  mover.startX = sim.x;
  mover.startY = sim.y;
  mover.startCosine = sim.cosine;
  mover.startSine = sim.sine;
  mover.wayX = own.movedX;
  mover.wayY = own.movedY;
  mover.wayAngle = own.turnedSine;
}

/**
 * For a body that is put back by Δx, to a share of its way. If it flies, it gets the velocity of that earlier moment,
 * at the speed that keeps its energy:  v′² = v² + 2·a·Δx
 */
export function fallBehind(mover: Mover, own: BodyState, share: f64, backX: f64, backY: f64): void {
  if (mover.isJoined) return;
  const lost = (1 - share) * mover.span;
  mover.span -= lost;
  mover.record.lag = f32(lesser(mover.record.lag + lost, state.seconds));
  if (!mover.hasFlown) return;
  const x = own.velocityX - mover.accelerationX * lost;
  const y = own.velocityY - mover.accelerationY * lost;
  const speed = lengthOf(own.velocityX, own.velocityY);
  const squared = speed * speed + 2 * (mover.accelerationX * backX + mover.accelerationY * backY);
  if (!(squared > 0) || (x === 0 && y === 0)) return;
  const scale = sqrt(squared) / lengthOf(x, y);
  own.velocityX = f32(scale * x);
  own.velocityY = f32(scale * y);
}

/** Call it after Box2D's whole step. */
export function finishSweep(mover: Mover): void {
  const body = mover.body;
  const sim = state.world.sim(body.setIndex, body.localIndex);
  const record = mover.record;
  if (mover.isAsking) setAsking(mover, false);
  const backX = f64(sim.x) - mover.startX - mover.wayX;
  const backY = f64(sim.y) - mover.startY - mover.wayY;
  const wasStopped = (sim.flags & HAD_TIME_OF_IMPACT) !== 0 && body.setIndex === AWAKE_SET;
  record.residualX = wasStopped ? 0 : f32(-backX);
  record.residualY = wasStopped ? 0 : f32(-backY);
  if (!wasStopped) return;
  const way = lengthOf(mover.wayX, mover.wayY);
  const turned = mover.startCosine * sim.sine - mover.startSine * sim.cosine;
  const share: f64 =
    way > abs(mover.wayAngle) * record.lever ? 1 - lengthOf(backX, backY) / way : turned / mover.wayAngle;
  if (abs(share) < Infinity)
    fallBehind(mover, state.world.state(body.localIndex), within(share, 0, 1), backX, backY);
}
