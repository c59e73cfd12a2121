import { encodeText } from "../../src/base/bytes.ts";
import { Runtime } from "../../src/runtime/runtime.ts";
import { lattice } from "../../tests/support/scenes.ts";
import type { BenchCase, Contender } from "../harness.ts";

/** Ten times the vertices may cost this many times as much: n·log n gives 12.6. */
const ALLOWANCE = 15;

const vertexCount = (runtime: Runtime): number => runtime.world.frame().vertices.positions.length / 2;

/** Braced blocks of up to 32 × 32. */
async function editor(vertices: number): Promise<Contender> {
  const entities = [];
  for (let left = vertices; left > 0; ) {
    const columns = Math.min(left, 32);
    const rows = Math.min(Math.floor(left / columns), 32);
    entities.push(lattice(columns, rows, [5 * (entities.length % 8), 1 + 5 * (entities.length >> 3)]));
    left -= columns * rows;
  }
  const runtime = await Runtime.create({ entities });
  async function run(): Promise<void> {
    const all = await runtime.execute({ type: "thingsWithin" });
    await runtime.execute({ type: "transform", ...all, offset: [1, 1] });
    const text = await runtime.execute({ type: "copy", ...all });
    await runtime.execute({ type: "mark" });
    await runtime.execute({ type: "insert", bytes: encodeText(text), at: [100, 50] });
    if (vertexCount(runtime) !== 2 * vertices) throw new Error("The copy was not pasted.");
    await runtime.execute({ type: "erase", ...all });
    for (let edit = 0; edit < 3; edit++) await runtime.execute({ type: "undo" });
    if (vertexCount(runtime) !== vertices) throw new Error("The edits were not undone.");
  }
  return { run, dispose: () => runtime.dispose() };
}

export const cases: BenchCase[] = [
  {
    name: "edit-scaling",
    peer: `${ALLOWANCE} runs on 6,554 vertices`,
    warmUp: 1,
    turnLength: 1,
    turns: 5,
    async prepare() {
      const [large, small] = [await editor(65_536), await editor(6554)];
      const runAllowance = async (): Promise<void> => {
        for (let count = 0; count < ALLOWANCE; count++) await small.run();
      };
      return { ours: large, peer: { run: runAllowance, dispose: small.dispose } };
    },
  },
];
