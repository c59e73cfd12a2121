// Verlet integration on displacements. With d what a vertex has moved, p the same a solver substep h earlier:
//   d′ = d + (d − p) + g·h²      p′ = d      and at the end v = (d − p)/h
import { REACH, shareStart, state } from "./state";

/** m/s. A vertex that reaches it along either axis has run away. */
export const SPEED_CAP: f32 = 10_000;

/** Metres. No scene can start beyond this. */
const FARTHEST: f32 = 1.1e7;

export function begin(part: i32, parts: i32): void {
  const motions = state().motions;
  const remainders = state().remainders;
  const velocities = state().velocities;
  const count = state().count;
  const seconds = f32x4.splat(state().substepSeconds);
  const last = shareStart(count, part + 1, parts);
  for (let vertex = shareStart(count, part, parts); vertex < last; vertex++) {
    const moved = v128.load_zero<u64>(remainders + (vertex << 3));
    const velocity = v128.load_zero<u64>(velocities + (vertex << 3));
    const earlier = f32x4.sub(moved, f32x4.mul(velocity, seconds));
    v128.store(motions + (vertex << 4), v128.shuffle<f32>(moved, earlier, 0, 1, 4, 5));
  }
}

export function predict(part: i32, parts: i32): void {
  const first = shareStart(state().count, part, parts);
  const last = shareStart(state().count, part + 1, parts);
  if (first === last) return;
  const squared = state().substepSeconds * state().substepSeconds;
  const fall = f32x4(state().gravityX * squared, state().gravityY * squared, 0, 0);
  const stop = state().motions + (last << 4);
  let at = state().motions + (first << 4);
  let inverseMass = state().inverseMasses + (first << 2);
  do {
    const motion = v128.load(at);
    const stride = f32x4.sub(motion, v128.shuffle<f32>(motion, motion, 2, 3, 2, 3));
    const isMovable = f32x4.gt(v128.load_splat<f32>(inverseMass), f32x4.splat(0));
    const moved = f32x4.add(motion, f32x4.add(stride, v128.and(fall, isMovable)));
    v128.store(at, v128.shuffle<f32>(moved, motion, 0, 1, 4, 5));
    inverseMass += 4;
    at += 16;
  } while (at < stop);
  if (!state().hasForces) return;
  const motions = state().motions;
  const accelerations = state().accelerations;
  for (let vertex = first; vertex < last; vertex++) {
    const push = f32x4.mul(v128.load_zero<u64>(accelerations + (vertex << 3)), f32x4.splat(squared));
    v128.store(motions + (vertex << 4), f32x4.add(v128.load(motions + (vertex << 4)), push));
  }
}

export function finish(part: i32, parts: i32): void {
  const motions = state().motions;
  const positions = state().positions;
  const remainders = state().remainders;
  const velocities = state().velocities;
  const count = state().count;
  const rate = f32x4.splat(1 / state().substepSeconds);
  const cap = f32x4.splat(SPEED_CAP);
  const last = shareStart(count, part + 1, parts);
  let vertex = shareStart(count, part, parts);
  if (vertex >= last) return;
  do {
    const motion = v128.load(motions + (vertex << 4));
    const velocity = f32x4.mul(f32x4.sub(motion, v128.shuffle<f32>(motion, motion, 2, 3, 2, 3)), rate);
    const before = v128.load_zero<u64>(positions + (vertex << 3));
    const after = f32x4.add(before, motion);
    v128.store_lane<u64>(
      velocities + (vertex << 3),
      f32x4.pmax(f32x4.pmin(velocity, cap), f32x4.neg(cap)),
      0,
    );
    v128.store_lane<u64>(positions + (vertex << 3), after, 0);
    v128.store_lane<u64>(remainders + (vertex << 3), f32x4.sub(motion, f32x4.sub(after, before)), 0);
    vertex++;
  } while (vertex < last);
}

/** The next vertex from `first` on that has run away, or −1. */
export function findRunaway(first: i32): i32 {
  const limits = f32x4(FARTHEST, FARTHEST, SPEED_CAP, SPEED_CAP);
  const count = state().count;
  for (let vertex = first; vertex < count; vertex++)
    if (!i32x4.all_true(f32x4.lt(f32x4.abs(phaseOf(vertex)), limits))) return vertex;
  return -1;
}

/** x, y, and then the velocity. */
function phaseOf(vertex: i32): v128 {
  const position = v128.load_zero<u64>(state().positions + (vertex << 3));
  return v128.load_lane<u64>(state().velocities + (vertex << 3), position, 1);
}

function velocityOf(phase: v128): v128 {
  return v128.shuffle<f32>(phase, phase, 2, 3, 2, 3);
}

/** Finds the bounds on all positions and velocities, and the closing speed. */
export function survey(): void {
  let least = f32x4.splat(Infinity);
  let most = f32x4.splat(-Infinity);
  for (let vertex = 0; vertex < state().firstWater; vertex++) {
    least = f32x4.pmin(least, phaseOf(vertex));
    most = f32x4.pmax(most, phaseOf(vertex));
  }
  // Water that cannot reach the others in this step asks for no passes, however fast it is.
  const seconds = f32x4.splat(state().stepSeconds);
  const ownSpeed = velocityOf(f32x4.pmax(f32x4.abs(least), f32x4.abs(most)));
  const margin = f32x4.add(f32x4.mul(ownSpeed, seconds), f32x4.splat(2 * REACH));
  const low = f32x4.sub(least, margin);
  const high = f32x4.add(most, margin);
  let leastNear = least;
  let mostNear = most;
  for (let vertex = state().firstWater; vertex < state().count; vertex++) {
    const phase = phaseOf(vertex);
    least = f32x4.pmin(least, phase);
    most = f32x4.pmax(most, phase);
    const travel = f32x4.mul(f32x4.abs(velocityOf(phase)), seconds);
    const isWithin = v128.and(
      f32x4.gt(f32x4.add(phase, travel), low),
      f32x4.lt(f32x4.sub(phase, travel), high),
    );
    if ((i32x4.bitmask(isWithin) & 3) !== 3) continue;
    leastNear = f32x4.pmin(leastNear, phase);
    mostNear = f32x4.pmax(mostNear, phase);
  }
  const spread = f32x4.sub(mostNear, leastNear);
  const squares = f32x4.mul(spread, spread);
  state().closingSpeed =
    state().firstWater > 0 ? sqrt(f32x4.extract_lane(squares, 2) + f32x4.extract_lane(squares, 3)) : 0;
  state().left = f32x4.extract_lane(least, 0);
  state().bottom = f32x4.extract_lane(least, 1);
  state().leastVelocityX = f32x4.extract_lane(least, 2);
  state().leastVelocityY = f32x4.extract_lane(least, 3);
  state().right = f32x4.extract_lane(most, 0);
  state().top = f32x4.extract_lane(most, 1);
  state().mostVelocityX = f32x4.extract_lane(most, 2);
  state().mostVelocityY = f32x4.extract_lane(most, 3);
}
