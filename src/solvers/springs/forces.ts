// The equation of motion, in the model's units. Only springs divide by a mass's own size: the other terms are
// accelerations.
import { hypot, pow } from "../../base/math.ts";
import type { Vector } from "../../base/vector.ts";
import { type Masses, STRIDE, VX, VY, X, Y } from "./masses.ts";

/** The pointer's critically damped pull on one mass. */
export interface MouseSpring {
  readonly mass: number;
  readonly target: Vector;
  /** Radians in a unit of time. */
  readonly frequency: number;
  /** The pull grows no further beyond this distance. */
  readonly reach: number;
}

/** What acts on a model from outside, constant over a step. */
export interface Loads {
  readonly gravity: Vector;
  /** x and y for each mass. */
  readonly accelerations?: Float64Array | undefined;
  readonly mouseSpring?: MouseSpring | undefined;
}

/** Writes d(state)/dt into `rate`. It is zero for a fixed mass. */
export function differentiate(masses: Masses, loads: Loads, state: Float64Array, rate: Float64Array): void {
  const { model, free } = masses;
  const { centerMass, viscosity } = model;
  const center: Vector =
    centerMass === null
      ? [model.boxSize[0] / 2, model.boxSize[1] / 2]
      : [state[STRIDE * centerMass + X], state[STRIDE * centerMass + Y]];
  const [gravityX, gravityY] = loads.gravity;
  const [pullX, pullY] = model.centering ? centeringPull(masses, state, center) : [0, 0];

  // a = g + pull − μ·v
  for (let index = 0; index < free.length; index++) {
    const at = STRIDE * free[index];
    const isPulled = free[index] !== centerMass;
    rate[at + X] = state[at + VX];
    rate[at + Y] = state[at + VY];
    rate[at + VX] = gravityX + (isPulled ? pullX : 0) - viscosity * state[at + VX];
    rate[at + VY] = gravityY + (isPulled ? pullY : 0) - viscosity * state[at + VY];
  }
  if (model.attraction) addAttraction(masses, state, rate, center);
  if (model.repulsion) addRepulsion(masses, state, rate);
  addSprings(masses, state, rate);
  if (loads.accelerations) addAccelerations(masses, rate, loads.accelerations);
  if (loads.mouseSpring) addMouseSpring(state, rate, loads.mouseSpring);
  for (const mass of model.fixed) rate.fill(0, STRIDE * mass, STRIDE * (mass + 1));
}

/** −(K·(X − C) + D·V) / M, where M, X and V are the mass, mean position and mean velocity of those pulled. */
function centeringPull({ model, free }: Masses, state: Float64Array, center: Vector): Vector {
  let [total, x, y, vx, vy] = [0, 0, 0, 0, 0];
  for (const index of free) {
    if (index === model.centerMass) continue;
    const mass = model.masses[index];
    total += mass;
    x += mass * state[STRIDE * index + X];
    y += mass * state[STRIDE * index + Y];
    vx += mass * state[STRIDE * index + VX];
    vy += mass * state[STRIDE * index + VY];
  }
  if (total === 0) return [0, 0];
  const { centeringStiffness: stiffness, centeringDamping: damping } = model;
  return [
    -(stiffness * (x / total - center[0]) + damping * (vx / total)) / total,
    -(stiffness * (y / total - center[1]) + damping * (vy / total)) / total,
  ];
}

/** a = (A / ρᵖ)·d / ρ, with d = C − x and ρ = |d|. Within r + 1 of the centre it fades to zero. */
function addAttraction(
  { model, free, radii }: Masses,
  state: Float64Array,
  rate: Float64Array,
  center: Vector,
): void {
  for (const mass of free) {
    const at = STRIDE * mass;
    const dx = center[0] - state[at + X];
    const dy = center[1] - state[at + Y];
    const distance = hypot(dx, dy);
    const softened = Math.max(distance, radii[mass] + 1);
    const fade = distance < softened ? distance / softened : 1;
    const size = model.attractionStrength / pow(softened, model.attractionExponent);
    rate[at + VX] += (size * (dx * fade)) / softened;
    rate[at + VY] += (size * (dy * fade)) / softened;
  }
}

/** a = B / max(gap, 1)^q, inwards from each wall that the mass is inside. */
function addRepulsion({ model, free, radii }: Masses, state: Float64Array, rate: Float64Array): void {
  const [width, height] = model.boxSize;
  const push = (isOn: boolean, gap: number): number =>
    isOn && gap >= 0 ? model.repulsionStrength / pow(Math.max(gap, 1), model.repulsionExponent) : 0;
  for (const mass of free) {
    const at = STRIDE * mass;
    const radius = radii[mass];
    rate[at + VX] +=
      push(model.wallLeft, state[at + X] - radius) - push(model.wallRight, width - radius - state[at + X]);
    rate[at + VY] +=
      push(model.wallBottom, state[at + Y] - radius) - push(model.wallTop, height - radius - state[at + Y]);
  }
}

/** F = (k·(L − ℓ) − c·(va − vb)·d / ℓ)·d / ℓ on a, and −F on b, with d = xa − xb and ℓ = |d|. */
function addSprings({ model, stiffnesses, dampings }: Masses, state: Float64Array, rate: Float64Array): void {
  const { springs, restLengths, masses } = model;
  for (let spring = 0; spring < restLengths.length; spring++) {
    const first = springs[2 * spring];
    const second = springs[2 * spring + 1];
    const a = STRIDE * first;
    const b = STRIDE * second;
    const dx = state[a + X] - state[b + X];
    const dy = state[a + Y] - state[b + Y];
    if (dx === 0 && dy === 0) continue;
    const length = Math.sqrt(dx * dx + dy * dy);
    const stretching = ((state[a + VX] - state[b + VX]) * dx + (state[a + VY] - state[b + VY]) * dy) / length;
    const force =
      (stiffnesses[spring] * (restLengths[spring] - length) - dampings[spring] * stretching) / length;
    rate[a + VX] += (force * dx) / masses[first];
    rate[a + VY] += (force * dy) / masses[first];
    rate[b + VX] -= (force * dx) / masses[second];
    rate[b + VY] -= (force * dy) / masses[second];
  }
}

function addAccelerations({ free }: Masses, rate: Float64Array, accelerations: Float64Array): void {
  for (const mass of free) {
    rate[STRIDE * mass + VX] += accelerations[2 * mass];
    rate[STRIDE * mass + VY] += accelerations[2 * mass + 1];
  }
}

/** a = ω²·d − 2ω·v */
function addMouseSpring(
  state: Float64Array,
  rate: Float64Array,
  { mass, target, frequency, reach }: MouseSpring,
): void {
  const at = STRIDE * mass;
  const [dx, dy] = [target[0] - state[at + X], target[1] - state[at + Y]];
  const stiffness = frequency * frequency * Math.min(1, reach / hypot(dx, dy));
  rate[at + VX] += stiffness * dx - 2 * frequency * state[at + VX];
  rate[at + VY] += stiffness * dy - 2 * frequency * state[at + VY];
}
