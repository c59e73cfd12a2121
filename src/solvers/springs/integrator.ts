// Explicit Runge–Kutta steps for y′ = f(y): kᵢ = h·f(y + Σ aᵢⱼ·kⱼ), and then y ← y + Σ bᵢ·kᵢ.
import { STRIDE } from "./masses.ts";

type Rows = readonly (readonly number[])[];

export type Derivative = (state: Float64Array, rate: Float64Array) => void;

const CLASSICAL: Rows = [[], [1 / 2], [0, 1 / 2], [0, 0, 1]];

const cashKarp = (denominator: number): Rows => [
  [],
  [1 / 5],
  [3 / 40, 9 / 40],
  [3 / 10, -9 / 10, 6 / 5],
  [-11 / 54, 5 / 2, -70 / 27, 35 / 27],
  [1631 / denominator, 175 / 512, 575 / 13824, 44275 / 110592, 253 / 4096],
];

/** XSpringies transposed two digits, which costs the method its fifth order. */
const CASH_KARP = { textbook: cashKarp(55296), xspringies: cashKarp(55926) };
const FIFTH_ORDER = [37 / 378, 0, 250 / 621, 125 / 594, 0, 512 / 1771];
const FOURTH_ORDER = [2825 / 27648, 0, 18575 / 48384, 13525 / 55296, 277 / 14336, 1 / 4];
const ERROR = FIFTH_ORDER.map((weight, stage) => weight - FOURTH_ORDER[stage]);

export class Integrator {
  /** The rate of change at the last stage. If it is not finite, the mass has blown up. */
  readonly lastRate: Float64Array;
  private readonly stages: Float64Array[];
  private readonly sum: Float64Array;

  constructor(size: number) {
    this.lastRate = new Float64Array(size);
    this.sum = new Float64Array(size);
    this.stages = FIFTH_ORDER.map(() => new Float64Array(size));
  }

  /** Classical fourth order: y ← y + (k₁/2 + k₂ + k₃ + k₄/2) / 3. */
  classical(derivative: Derivative, from: Float64Array, to: Float64Array, step: number): void {
    this.findStages(CLASSICAL, derivative, from, step);
    const [k1, k2, k3, k4] = this.stages;
    for (let index = 0; index < from.length; index++)
      to[index] = from[index] + (k1[index] / 2 + k2[index] + k3[index] + k4[index] / 2) / 3;
  }

  /** Cash and Karp's fifth order. Returns the largest error of a mass, summed over its four numbers. */
  embedded(
    coefficients: keyof typeof CASH_KARP,
    derivative: Derivative,
    from: Float64Array,
    to: Float64Array,
    step: number,
  ): number {
    const { sum } = this;
    this.findStages(CASH_KARP[coefficients], derivative, from, step);
    this.weigh(FIFTH_ORDER);
    for (let index = 0; index < from.length; index++) to[index] = from[index] + sum[index];
    this.weigh(ERROR);
    let largest = 0;
    for (let at = 0; at < sum.length; at += STRIDE) {
      const error = Math.abs(sum[at]) + Math.abs(sum[at + 1]) + Math.abs(sum[at + 2]) + Math.abs(sum[at + 3]);
      // A NaN is passed over: no shorter step would save that mass.
      if (error > largest) largest = error;
    }
    return largest;
  }

  private findStages(rows: Rows, derivative: Derivative, from: Float64Array, step: number): void {
    const { sum, lastRate } = this;
    for (let stage = 0; stage < rows.length; stage++) {
      this.weigh(rows[stage]);
      for (let index = 0; index < from.length; index++) sum[index] += from[index];
      derivative(sum, lastRate);
      const k = this.stages[stage];
      for (let index = 0; index < from.length; index++) k[index] = step * lastRate[index];
    }
  }

  /** sum ← Σ weightᵢ·kᵢ */
  private weigh(weights: readonly number[]): void {
    const { sum } = this;
    sum.fill(0);
    for (let stage = 0; stage < weights.length; stage++) {
      const weight = weights[stage];
      const k = this.stages[stage];
      if (weight !== 0) for (let index = 0; index < sum.length; index++) sum[index] += weight * k[index];
    }
  }
}
