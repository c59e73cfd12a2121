// An explicit step is stable only while it is short beside the fastest motion of the model. So a model's step is divided
// as far as its springs need, and a spring that would need more than is affordable is as stiff as it gets.
import type { SpringModel } from "../../scene/kinds/spring-model.ts";

/** rad/s: of two masses on the stiffest spring. The coupled solve, which takes over in a contact, can follow no more. */
const HIGHEST_FREQUENCY = 960;
/** 1/s: at which the strongest damper stops them. */
const HIGHEST_DAMPING_RATE = 3840;
/** A step times the fastest rate. The classical method is stable up to 2.6, whatever the damping. */
const STABLE_PRODUCT = 2;

/** The springs as they are solved, in the model's units. */
export interface Springs {
  readonly stiffnesses: Float64Array;
  readonly dampings: Float64Array;
  /** Radians in a unit of time. No part of the model swings faster. */
  readonly frequency: number;
  /** In a unit of time. No damper acts faster. */
  readonly dampingRate: number;
  /** Units of time. */
  readonly longestStep: number;
}

/** A model from an XSpringies file is solved just as that program did, even if it blows up. */
export const followsXSpringies = (model: SpringModel): boolean => model.coefficients === "xspringies";

/** By Gershgorin's theorem, ω² ≤ 2·Σ k/m and the rate of damping ≤ 2·Σ c/m, at the mass for which each is greatest. */
export function springsOf(model: SpringModel, isFixed: Uint8Array): Springs {
  const { springs, masses, stepRate, timeStep } = model;
  const seconds = stepRate === null ? model.secondsPerUnit : 1 / (stepRate * timeStep);
  const inverseMasses = masses.map((mass, index) => (isFixed[index] ? 0 : 1 / mass));
  const limited = (values: Float64Array, mostRate: number): Float64Array =>
    followsXSpringies(model)
      ? values
      : values.map((value, spring) =>
          Math.min(
            value,
            mostRate / (inverseMasses[springs[2 * spring]] + inverseMasses[springs[2 * spring + 1]]),
          ),
        );
  const fastest = (values: Float64Array): number => {
    const sums = new Float64Array(masses.length);
    for (const [end, mass] of springs.entries()) sums[mass] += Math.max(values[end >> 1], 0);
    return sums.reduce(
      (most, sum, mass) => (isFixed[mass] ? most : Math.max(most, (2 * sum) / masses[mass])),
      0,
    );
  };
  const highest = HIGHEST_FREQUENCY * seconds;
  const stiffnesses = limited(model.stiffnesses, highest * highest);
  const dampings = limited(model.dampings, HIGHEST_DAMPING_RATE * seconds);
  const frequency = Math.sqrt(fastest(stiffnesses));
  const dampingRate = fastest(dampings);
  const rate = Math.max(frequency, dampingRate + model.viscosity, centeringRate(model, isFixed));
  return {
    stiffnesses,
    dampings,
    frequency,
    dampingRate,
    longestStep: followsXSpringies(model) ? Infinity : STABLE_PRODUCT / rate,
  };
}

function centeringRate(model: SpringModel, isFixed: Uint8Array): number {
  const pulled = model.masses.reduce(
    (sum, mass, index) => (isFixed[index] || index === model.centerMass ? sum : sum + mass),
    0,
  );
  if (!model.centering || pulled === 0) return 0;
  return (
    Math.sqrt(Math.max(model.centeringStiffness, 0) / pulled) + Math.max(model.centeringDamping, 0) / pulled
  );
}
