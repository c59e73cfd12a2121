import { ORIGIN } from "../../src/base/vector.ts";
import type { Air } from "../../src/solvers/air/air.ts";
import { createWorld, type World } from "../../src/world/world.ts";
import type { BenchCase } from "../harness.ts";
import { PlainAir } from "../plain/air.ts";
import { windyAir } from "../scenes.ts";

const NODES = 160 * 120;
/** Steps in which the wind gets up. */
const GUST_STEPS = 30;
/** m/s by which rounding may part the two sides in a run of the benchmark. */
const MOST_DIFFERENCE = 0.02;

const airOf = (world: World): Air => world.subsystems.air.over(...ORIGIN)?.air as Air;

async function windy(nodes: number, threads = 1): Promise<World> {
  const world = await createWorld(windyAir(nodes), { threads });
  world.step(GUST_STEPS);
  return world;
}

/** A world, and the plain method at the same moment. */
export async function airDuel(nodes: number) {
  const world = await windy(nodes);
  const air = airOf(world);
  const plain = new PlainAir(air, world.settings);
  return {
    ours: { run: () => world.step() },
    peer: { run: () => plain.step() },
    check() {
      for (const name of ["velocityX", "velocityY", "smoke"] as const)
        if (
          !air.planes[name].every(
            (value, node) => Math.abs(value - plain.planes[name][node]) < MOST_DIFFERENCE,
          )
        )
          throw new Error(`The two airs differ in ${name}.`);
    },
  };
}

const PACE = { warmUp: 12, turnLength: 4, turns: 12 };

export const cases: BenchCase[] = [
  { name: "air", peer: "plain TypeScript", ...PACE, prepare: () => airDuel(NODES) },
  {
    name: "air-still",
    peer: "the same in a wind",
    ...PACE,
    async prepare() {
      const scene = { ...windyAir(NODES), world: { groundPlane: false } };
      const [still, blown] = [await createWorld(scene), await windy(NODES)];
      still.edit({ type: "set", ids: [1], values: { fill: [] } });
      return { ours: { run: () => still.step() }, peer: { run: () => blown.step() } };
    },
  },
  {
    name: "threads-air",
    peer: "one thread",
    ...PACE,
    async prepare() {
      const [two, one] = [await windy(4 * NODES, 2), await windy(4 * NODES)];
      return {
        ours: { run: () => two.step(), dispose: () => two.dispose() },
        peer: { run: () => one.step() },
        check() {
          if (two.hash() !== one.hash()) throw new Error("The two hashes differ.");
        },
      };
    },
  },
];
