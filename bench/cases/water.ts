import { WATER_SPACING } from "../../src/scene/kinds/water.ts";
import type { BenchCase } from "../harness.ts";
import { ADVISED_ITERATIONS, liquidFun } from "../peers/liquidfun.ts";
import { waterCompression } from "../quality.ts";
import { contenderOf, dam, damScene, pointsIn } from "../scenes.ts";

/** The fewest with which LiquidFun's water is about as firm as ours. */
const FIRM_ITERATIONS = 12;

function damBreak(name: string, iterations: number): BenchCase {
  return {
    name,
    peer: `LiquidFun, ${iterations} iterations`,
    quality: "compression in %",
    warmUp: 15,
    turnLength: 4,
    turns: 15,
    async prepare() {
      const bin = dam(40_000);
      const [ours, peer] = [await contenderOf(damScene(bin)), await liquidFun(bin, iterations)];
      return {
        ours: { ...ours, quality: () => waterCompression(pointsIn(ours.world), WATER_SPACING) },
        peer: { run: peer.run, quality: () => waterCompression(peer.points(), WATER_SPACING) },
      };
    },
  };
}

export const cases: BenchCase[] = [
  damBreak("water", ADVISED_ITERATIONS),
  damBreak("water-firm", FIRM_ITERATIONS),
];
