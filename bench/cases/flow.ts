import type { World } from "../../src/world/world.ts";
import type { BenchCase } from "../harness.ts";
import { cellDam, contenderOf } from "../scenes.ts";

const CELLS = 40_000;
const PEER = "the same cells without flow";

const waterAt = (world: World, at: number[]): boolean => world.query(1, { at })?.element === "Water";

/** A lake of 640 × 240 cells. Heat is off, since water takes minutes to reach the air's. */
const lake = (flow: boolean): object => ({
  entities: [{ id: 1, kind: "sand", flow, heat: false, fill: [{ element: "Water", rect: [0, 0, 16, 6] }] }],
});

export const cases: BenchCase[] = [
  {
    name: "flow-dam",
    peer: PEER,
    warmUp: 20,
    turnLength: 5,
    turns: 16,
    async prepare() {
      const [ours, peer] = [await contenderOf(cellDam(CELLS)), await contenderOf(cellDam(CELLS, false))];
      return {
        ours,
        peer,
        check() {
          if (!waterAt(ours.world, [12, 0.1])) throw new Error("The flood did not run.");
        },
      };
    },
  },
  {
    name: "flow-still",
    peer: PEER,
    warmUp: 240,
    turnLength: 60,
    turns: 10,
    async prepare() {
      const [ours, peer] = [await contenderOf(lake(true)), await contenderOf(lake(false))];
      return {
        ours,
        peer,
        check() {
          if (!waterAt(ours.world, [8, 5.9])) throw new Error("The lake has gone.");
        },
      };
    },
  },
];
