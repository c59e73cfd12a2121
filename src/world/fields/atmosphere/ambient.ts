// The air's pressure on flowing cells.
import { AIR_PRESSURE } from "../../../scene/air-state.ts";
import type { Air } from "../../../solvers/air/air.ts";
import type { Obstacles } from "../../../solvers/air/obstacles.ts";
import { nodeNear, searchFilled } from "../../../solvers/air/sources.ts";
import type { Probe } from "./readings.ts";

/** Nodes. Froth is too fine for the lattice, so it takes the pressure of the nearest air within a search of this many. */
const FROTH_SEARCH = 150;

/** Does the work of `Ambient.sample` for the points that lie in one atmosphere. */
export function sampleShore(
  air: Air,
  obstacles: Obstacles,
  probe: Probe,
  points: Float64Array,
  pressures: Float32Array,
): void {
  const { lattice } = air;
  const { meanGauge } = air.planes;
  const ofFroth = new Map<number, number>();
  for (let index = 0; index < points.length / 2; index++) {
    const across = lattice.across(points[2 * index]);
    const up = lattice.up(points[2 * index + 1]);
    if (!lattice.contains(across, up)) continue;
    if (probe.moveTo(points[2 * index], points[2 * index + 1])) {
      pressures[index] = AIR_PRESSURE * probe.mean(meanGauge);
      continue;
    }
    const node = nodeNear(air, obstacles, across, up);
    if (!ofFroth.has(node)) {
      const nearest = searchFilled(air, obstacles, node, FROTH_SEARCH);
      ofFroth.set(node, nearest === undefined ? 0 : meanGauge[nearest]);
    }
    pressures[index] = AIR_PRESSURE * (ofFroth.get(node) as number);
  }
}
