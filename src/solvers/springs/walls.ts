// The walls are four whole lines. They stop a mass only on its way out, so one that starts outside can come in.
import { type Masses, STRIDE, VX, VY, X, Y } from "./masses.ts";

/** Model units. A mass at rest that is nearer than this to a wall can stick to it. */
const TOUCHING = 0.5;

/** Sticks and bounces the masses that have just gone from `before` to `state` in a step of length `step`. */
export function applyWalls(
  { model, free, radii }: Masses,
  before: Float64Array,
  state: Float64Array,
  step: number,
): void {
  const { wallLeft, wallRight, wallBottom, wallTop } = model;
  const [width, height] = model.boxSize;
  for (let index = 0; index < free.length; index++) {
    const mass = free[index];
    const at = STRIDE * mass;
    const radius = radii[mass];
    const left = wallLeft ? radius : -Infinity;
    const right = wallRight ? width - radius : Infinity;
    const bottom = wallBottom ? radius : -Infinity;
    const top = wallTop ? height - radius : Infinity;
    const grip = model.stickiness / model.masses[mass];

    if (before[at + VX] === 0 && before[at + VY] === 0) {
      let leavingSpeed = Infinity;
      if (touches(before[at + X], left, right)) leavingSpeed = Math.abs(state[at + VX]);
      else if (touches(before[at + Y], bottom, top)) leavingSpeed = Math.abs(state[at + VY]);
      if (leavingSpeed < step * grip) {
        state.set(before.subarray(at, at + STRIDE), at);
        continue;
      }
    }
    const elasticity = model.elasticities[mass];
    if (state[at + X] < left && before[at + X] >= left) bounce(state, at, X, left, 1, elasticity, grip);
    else if (state[at + X] > right && before[at + X] <= right)
      bounce(state, at, X, right, -1, elasticity, grip);
    if (state[at + Y] < bottom && before[at + Y] >= bottom) bounce(state, at, Y, bottom, 1, elasticity, grip);
    else if (state[at + Y] > top && before[at + Y] <= top) bounce(state, at, Y, top, -1, elasticity, grip);
  }
}

/**
 * Bounces the masses that would pass a wall in the coming step, where they are. Putting one back on the wall afterwards
 * would strain its springs, which in a stiff model is a gain of energy.
 */
export function bounceEarly({ model, free, radii }: Masses, state: Float64Array, step: number): void {
  const sides = [
    { isOn: model.wallLeft, axis: X, inwards: 1, edge: 0 },
    { isOn: model.wallBottom, axis: Y, inwards: 1, edge: 0 },
    { isOn: model.wallRight, axis: X, inwards: -1, edge: model.boxSize[0] },
    { isOn: model.wallTop, axis: Y, inwards: -1, edge: model.boxSize[1] },
  ];
  for (const { isOn, axis, inwards, edge } of sides) {
    for (let index = 0; isOn && index < free.length; index++) {
      const mass = free[index];
      const at = STRIDE * mass;
      const gap = inwards * (state[at + axis] - edge) - radii[mass];
      if (gap < 0 || gap + inwards * state[at + VX + axis] * step >= 0) continue;
      const grip = model.stickiness / model.masses[mass];
      bounce(state, at, axis, state[at + axis], inwards, model.elasticities[mass], grip);
    }
  }
}

function touches(coordinate: number, low: number, high: number): boolean {
  return Math.abs(coordinate - low) < TOUCHING || Math.abs(coordinate - high) < TOUCHING;
}

/** The elasticity scales the velocity along the wall too, which is all the friction that a wall has. */
function bounce(
  state: Float64Array,
  at: number,
  axis: number,
  line: number,
  inwards: number,
  elasticity: number,
  grip: number,
): void {
  const [across, along] = axis === X ? [at + VX, at + VY] : [at + VY, at + VX];
  state[at + axis] = line;
  if (state[across] * inwards >= 0) return;
  state[across] *= -elasticity;
  state[along] *= elasticity;
  if (state[across] * inwards <= 0) return;
  state[across] -= inwards * grip;
  if (state[across] * inwards < 0) state.fill(0, at + VX, at + STRIDE);
}
