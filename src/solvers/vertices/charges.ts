import { ForceQuestion } from "../../base/force-question.ts";
import { hypot } from "../../base/math.ts";

const ALL_LAYERS = -1;

/**
 * m/s²: the most that charges which attract give a vertex. Contacts between vertices bear about four times this. Any
 * stronger charges would pull their objects into each other, and be flung out on the far side.
 */
const STRONGEST_PULL = 500;
/** What is left after a first weakening is let be up to this many times that, which saves summing all forces once more. */
const TOLERANCE = 2;

/** Each charge sits on one of the `vertices`. Those of one group do not act on each other. */
export class Charges {
  private answer: Float32Array | undefined;
  private readonly hasAttraction: boolean;

  constructor(
    readonly vertices: readonly number[],
    readonly amounts: readonly number[],
    readonly groups: readonly number[],
  ) {
    this.hasAttraction = amounts.some((amount) => amount * amounts[0] <= 0);
  }

  /** The positions, with each charge where it will be in the middle of a step. Forces that are found there keep energy. */
  midway(positions: Float32Array, velocities: Float32Array, seconds: number): Float32Array {
    const points = positions.slice();
    for (const vertex of this.vertices)
      for (let at = 2 * vertex; at < 2 * vertex + 2; at++)
        points[at] = positions[at] + (velocities[at] * seconds) / 2;
    return points;
  }

  /**
   * Weakens the charges of each group that is pulled too hard, which leaves every action equal to its reaction. Each of
   * two groups first takes half of the weakening. What then remains is taken whole, for the other may be immovable.
   */
  bearable(
    full: ArrayLike<number>,
    inverseMasses: Float32Array,
    forcesWith: (shares: Float64Array) => Float64Array,
  ): ArrayLike<number> {
    if (!this.hasAttraction) return full;
    const { vertices, groups } = this;
    let forces = full;
    let shares: Float64Array | undefined;
    for (const weakening of [Math.sqrt, (share: number) => share]) {
      const hardest = new Map<number, number>();
      for (let index = 0; index < vertices.length; index++) {
        const pull = hypot(forces[2 * index], forces[2 * index + 1]) * inverseMasses[vertices[index]];
        if (pull > (hardest.get(groups[index]) ?? STRONGEST_PULL)) hardest.set(groups[index], pull);
      }
      const bearable = (shares ? TOLERANCE : 1) * STRONGEST_PULL;
      if (![...hardest.values()].some((pull) => pull > bearable)) break;
      shares = (shares ?? new Float64Array(vertices.length).fill(1)).map(
        (share, index) => share * weakening(STRONGEST_PULL / (hardest.get(groups[index]) ?? STRONGEST_PULL)),
      );
      forces = forcesWith(shares);
    }
    return forces;
  }

  /** Their forces, for something other than a `ChargeTree` to work out. */
  question(positions: ArrayLike<number>): ForceQuestion {
    const { vertices, amounts, groups } = this;
    const question = new ForceQuestion("charges", vertices.length, (forces) => {
      this.answer = forces;
    });
    vertices.forEach((vertex, index) => {
      question.place(index, positions[2 * vertex], positions[2 * vertex + 1], groups[index], ALL_LAYERS);
      question.describe(index, Math.abs(amounts[index]) || 1, Math.sign(amounts[index]));
    });
    return question;
  }

  /** An answer serves one step. */
  takeAnswer(): Float32Array | undefined {
    const { answer } = this;
    this.answer = undefined;
    return answer;
  }
}
