import { AIR_PRESSURE, degreesAt } from "../../../scene/air-state.ts";
import type { Atmosphere } from "../../../scene/kinds/atmosphere.ts";
import { type Air, FREE } from "../../../solvers/air/air.ts";
import { flowAt } from "../../../solvers/air/flow.ts";
import type { DrawnAtmosphere } from "./picture.ts";

export function drawAir(air: Air, view: Atmosphere["view"]): Pick<DrawnAtmosphere, "smoke" | "shown"> {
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
    smoke: isSmoky ? planeOf(1, Number.NaN, (node) => smoke[node] * pressure[node]) : undefined,
  };
}
