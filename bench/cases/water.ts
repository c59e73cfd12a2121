import { WATER_SPACING } from "../../src/scene/kinds/water.ts";
import type { BenchCase } from "../harness.ts";
import { liquidFun, PARTICLE_ITERATIONS } from "../peers/liquidfun.ts";
import { waterCompression } from "../quality.ts";
import { contenderOf, dam, damScene, pointsIn } from "../scenes.ts";

export const cases: BenchCase[] = [
  {
    name: "water",
    peer: `LiquidFun, ${PARTICLE_ITERATIONS} iterations`,
    quality: "compression in %",
    warmUp: 15,
    turnLength: 4,
    turns: 15,
    async prepare() {
      const bin = dam(40_000);
      const [ours, peer] = [await contenderOf(damScene(bin)), await liquidFun(bin)];
      return {
        ours: { ...ours, quality: () => waterCompression(pointsIn(ours.world), WATER_SPACING) },
        peer: { run: peer.run, quality: () => waterCompression(peer.points(), WATER_SPACING) },
      };
    },
  },
];
