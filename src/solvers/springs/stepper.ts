import { clamp, pow } from "../../base/math.ts";
import type { SpringModel } from "../../scene/kinds/spring-model.ts";
import { keepParts } from "../../scene/spring-model-parts.ts";
import { collideMasses } from "./collisions.ts";
import { differentiate, type Loads } from "./forces.ts";
import { type Derivative, Integrator } from "./integrator.ts";
import { describeMasses, type Masses, pairsOf, STRIDE, stateOf, VX, VY, X, Y } from "./masses.ts";
import { followsXSpringies } from "./stability.ts";
import { applyWalls, bounceEarly } from "./walls.ts";

/** Model time. An adaptive step is no shorter than this. */
const SHORTEST_STEP = 0.0001;
/** Model time. It is no longer than this. */
const LONGEST_STEP = 0.5;
/** Model time: its length when there are no springs to judge it by. */
const SPRINGLESS_STEP = 0.025;
/** Keeps a step from growing without bound where the error is nil. */
const SMALLEST_ERROR = 1e-5;
/** A new step aims a little under the allowed error, so that few are tried in vain. */
const SAFETY = 0.9;
/** Radians in a step. Springs that swing by less store next to nothing when a wall puts a mass back. */
const SUPPLE_TURN = 0.2;

/** One model in motion, in its own units. */
export class Stepper {
  /** The length that the next step will try. */
  stepLength: number;
  /** How many steps of fixed length stand for one `timeStep`. */
  readonly divisions: number;
  /** Whether the last step had more collisions than it could do. */
  isCrowded = false;
  private readonly before: Float64Array;
  private readonly integrator: Integrator;

  constructor(
    readonly masses: Masses,
    readonly state: Float64Array,
  ) {
    const { adaptive, adaptedStep, timeStep, springs } = masses.model;
    this.divisions = adaptive ? 1 : Math.max(1, Math.ceil(timeStep / masses.longestStep));
    if (!adaptive) this.stepLength = timeStep / this.divisions;
    else this.stepLength = springs.length === 0 ? SPRINGLESS_STEP : (adaptedStep ?? timeStep);
    this.before = new Float64Array(state.length);
    this.integrator = new Integrator(state.length);
  }

  static of(model: SpringModel): Stepper {
    return new Stepper(describeMasses(model), stateOf(model));
  }

  get isAdaptive(): boolean {
    return this.masses.model.adaptive && this.masses.model.springs.length > 0;
  }

  /** The model with its present state. */
  read(): SpringModel {
    return {
      ...this.masses.model,
      positions: pairsOf(this.state, X),
      velocities: pairsOf(this.state, VX),
      adaptedStep: this.isAdaptive ? this.stepLength : null,
    };
  }

  /** Integrates one accepted step and returns its length. Only an adaptive step heeds `longest`. */
  integrate(loads: Loads, longest = Infinity): number {
    const derivative: Derivative = (state, rate) => differentiate(this.masses, loads, state, rate);
    const step = Math.min(this.stepLength, this.masses.longestStep);
    if (!followsXSpringies(this.masses.model) && this.masses.frequency * step > SUPPLE_TURN)
      bounceEarly(this.masses, this.state, step);
    this.before.set(this.state);
    if (this.isAdaptive) return this.integrateAdaptively(derivative, longest);
    this.integrator.classical(derivative, this.before, this.state, this.stepLength);
    return this.stepLength;
  }

  /** With E = error / precision, a step is retried at h·0.9·E^(−1/4), and followed by one of h·0.9·E^(−1/8). */
  private integrateAdaptively(derivative: Derivative, longest: number): number {
    const { coefficients, precision } = this.masses.model;
    for (;;) {
      this.stepLength = clamp(this.stepLength, SHORTEST_STEP, LONGEST_STEP);
      const step = Math.min(this.stepLength, longest, this.masses.longestStep);
      const error = this.integrator.embedded(coefficients, derivative, this.before, this.state, step);
      const excess = Math.max(SMALLEST_ERROR, error) / precision;
      if (excess < 1) {
        // A step that was cut short says nothing about a longer one.
        if (step === this.stepLength) this.stepLength *= SAFETY * pow(excess, -1 / 8);
        return step;
      }
      if (step <= SHORTEST_STEP) return step;
      this.stepLength = step * SAFETY * pow(excess, -1 / 4);
    }
  }

  /**
   * Ends the step with the walls and collisions. Returns the stepper to go on with, which is a new one if masses
   * have blown up or passed the speed `fastest`; `onLoss` is told the id of each.
   */
  settle(fastest: number, onLoss: (id: number) => void): Stepper {
    const { masses, state } = this;
    const lost = new Set(masses.free.filter((mass) => this.hasBlownUp(mass, fastest)));
    applyWalls(masses, this.before, state, this.stepLength);
    for (const mass of lost) onLoss(masses.model.massIds[mass]);
    const next = lost.size === 0 ? this : Stepper.of(keepParts(this.read(), (mass) => !lost.has(mass)));
    next.isCrowded = masses.model.collisions && !collideMasses(next.masses, next.state);
    return next;
  }

  private hasBlownUp(mass: number, fastest: number): boolean {
    const { state } = this;
    const { lastRate } = this.integrator;
    const at = STRIDE * mass;
    if (Math.abs(state[at + VX]) + Math.abs(state[at + VY]) > fastest) return true;
    // Zero times a finite number is zero, and times any other is NaN.
    return 0 * state[at + X] + 0 * state[at + Y] + 0 * lastRate[at + VX] + 0 * lastRate[at + VY] !== 0;
  }
}
