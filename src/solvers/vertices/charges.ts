import { ForceQuestion } from "../../base/force-question.ts";

const ALL_LAYERS = -1;

/** Each charge sits on one of the `vertices`. Those of one group do not act on each other. */
export class Charges {
  private answer: Float32Array | undefined;

  constructor(
    readonly vertices: readonly number[],
    readonly amounts: readonly number[],
    readonly groups: readonly number[],
  ) {}

  /** Their forces, for something other than a `ChargeTree` to work out. */
  question(positions: ArrayLike<number>): ForceQuestion | undefined {
    const { vertices, amounts, groups } = this;
    if (vertices.length === 0) return undefined;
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
