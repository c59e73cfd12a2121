import { lattice } from "../support/scenes.ts";
import { bomb, pool } from "./support.ts";

/** Bombs between a breakable block and water, with enough vertices that every task is shared among threads. */
export const warScene = () => ({
  world: { breakable: true, breakingForce: 6 },
  entities: [
    pool(50, 30, [1.2, 0]),
    lattice(70, 60, [-9.2, 0.05], { id: 2 }),
    bomb([0, 1], 40, 0.06, { id: 3, explosiveness: 50 }),
    bomb([0.1, 2], 30, 0.125, { id: 4, charge: 1, heat: 1 }),
    { kind: "spring", anchorB: null, a: 2, vertexA: 4199, b: 4 },
    { kind: "box", position: [3, 3.4], size: [1, 0.5], density: 0.5 },
  ],
});
