// Shapes and vertices that are made of an element trade heat with the air, and their reactions make gas.
import { coolnessAt, degreesAt } from "../../../scene/air-state.ts";
import { warm } from "../../../solvers/air/sources.ts";
import type { SurfaceAir } from "../../coupling/chemistry.ts";
import type { LiveGrid } from "../../matter/sand/sand-matter.ts";
import type { LiveAtmosphere } from "./live-atmosphere.ts";
import { AIR_WARMING, heatAt, isMild } from "./on-cells.ts";

/** `over` has the atmospheres that reach the grid. */
export function surfaceAirOf(
  { entity, grid }: LiveGrid,
  over: readonly LiveAtmosphere[],
  seconds: number,
): SurfaceAir {
  const { origin, cellSize } = entity;
  const airAt = (x: number, y: number): LiveAtmosphere | undefined =>
    over.find(({ probe }) =>
      probe.moveTo(origin[0] + (x + 0.5) * cellSize, origin[1] + (y + 0.5) * cellSize),
    );
  return {
    mayBeHot: entity.heat && over.some(({ isAwake }) => isAwake),
    heatAt(x, y) {
      const live = airAt(x, y);
      const celsius = live && degreesAt(live.probe.mean(live.air.planes.coolness));
      return celsius === undefined || isMild(celsius) ? undefined : heatAt(grid.physics, celsius);
    },
    warm(x, y, heat, width) {
      const live = airAt(x, y);
      if (!live) return;
      const share = (AIR_WARMING * seconds * width * cellSize) / live.air.lattice.spacing;
      warm(live.air, live.probe.nearest, coolnessAt(grid.physics.degrees[heat]), Math.min(1, share));
      live.disturb();
    },
    react: (x, y, from, to) => grid.onReaction?.(x, y, from, to),
  };
}
