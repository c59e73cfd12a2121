import { AIR_PRESSURE, degreesAt } from "../../../scene/air-state.ts";
import type { Atmosphere } from "../../../scene/kinds/atmosphere.ts";
import { type Air, FREE } from "../../../solvers/air/air.ts";
import { flowAt } from "../../../solvers/air/flow.ts";
import type { DrawnAtmosphere } from "./picture.ts";

/** Atmospheres. A smaller jump from node to node is only sound. */
const LEAST_SHOCK = 0.012;

function shockIn({ lattice, planes }: Air): Float32Array | undefined {
  const { columns, rows, stride } = lattice;
  const { pressure, openX, openY } = planes;
  let shock: Float32Array | undefined;
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0, node = lattice.nodeAt(0, row); column < columns - 1; column++, node++) {
      const east = openX[node] * (pressure[node + 1] - pressure[node]);
      const north = openY[node] * (pressure[node + stride] - pressure[node]);
      const square = east * east + north * north;
      if (square <= LEAST_SHOCK * LEAST_SHOCK) continue;
      shock ??= new Float32Array(columns * rows);
      shock[row * columns + column] = Math.sqrt(square) - LEAST_SHOCK;
    }
  }
  return shock;
}

export function drawAir(
  air: Air,
  view: Atmosphere["view"],
): Pick<DrawnAtmosphere, "smoke" | "shock" | "shown"> {
  const { lattice } = air;
  const { columns, rows } = lattice;
  const { state, pressure, coolness, smoke } = air.planes;
  const planeOf = (
    width: number,
    missing: number,
    read: (node: number, part: number) => number,
  ): Float32Array => {
    const plane = new Float32Array(width * columns * rows);
    for (let row = 0, at = 0; row < rows; row++)
      for (let node = lattice.nodeAt(0, row); node < lattice.nodeAt(columns, row); node++)
        for (let part = 0; part < width; part++)
          plane[at++] = state[node] & FREE ? read(node, part) : missing;
    return plane;
  };
  const shown = {
    smoke: () => undefined,
    pressure: () => planeOf(1, Number.NaN, (node) => AIR_PRESSURE * pressure[node]),
    temperature: () => planeOf(1, Number.NaN, (node) => degreesAt(coolness[node])),
    velocity: () => planeOf(2, Number.NaN, (node, axis) => flowAt(air, node, axis, 0)),
  }[view]();
  const isSmoky = smoke.some((each) => each > 0);
  return {
    shown,
    shock: view === "smoke" ? shockIn(air) : undefined,
    smoke: isSmoky ? planeOf(1, Number.NaN, (node) => smoke[node] * pressure[node]) : undefined,
  };
}
