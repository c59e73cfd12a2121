// Painting the air, with a brush or from an atmosphere's `fill`.
import { type Bounds, boundsOf } from "../../../base/bounds.ts";
import { distanceToSegment, pointAt, type Vector } from "../../../base/vector.ts";
import { AIR_PRESSURE, coolnessAt } from "../../../scene/air-state.ts";
import type { AirPatch } from "../../../scene/kinds/atmosphere.ts";
import { type Air, FREE, SEALED } from "../../../solvers/air/air.ts";
import type { Obstacles } from "../../../solvers/air/obstacles.ts";
import { nodeNear, nodesOf, warm } from "../../../solvers/air/sources.ts";

/** Metres, for a path that gives none. */
const USUAL_RADIUS = 0.3;

/** The nodes of a patch, each with how far within it it lies, from 0 to 1. That gives smoke a soft edge. */
function nodesUnder(air: Air, obstacles: Obstacles, patch: AirPatch): Map<number, number> {
  const { rect, path = [], radius = USUAL_RADIUS, around } = patch;
  const { lattice } = air;
  const { origin, spacing } = lattice;
  const { state, region } = air.planes;
  if (around) {
    const across = lattice.across(around[0]);
    const up = lattice.up(around[1]);
    const node = lattice.contains(across, up) && nodeNear(air, obstacles, across, up);
    const nodes = node !== false && state[node] & FREE ? nodesOf(air, region[node]) : [];
    return new Map(nodes.map((each) => [each, 1]));
  }
  const depths = new Map<number, number>();
  const take = ([left, bottom, right, top]: Bounds, depthAt: (point: Vector) => number): void => {
    const lastRow = Math.min(lattice.rows - 1, lattice.up(top));
    const lastColumn = Math.min(lattice.columns - 1, lattice.across(right));
    for (let row = Math.max(0, Math.ceil(lattice.up(bottom))); row <= lastRow; row++) {
      for (let column = Math.max(0, Math.ceil(lattice.across(left))); column <= lastColumn; column++) {
        const node = lattice.nodeAt(column, row);
        const depth = Math.min(
          1,
          depthAt([origin[0] + (column + 0.5) * spacing, origin[1] + (row + 0.5) * spacing]),
        );
        if (state[node] & FREE && depth > (depths.get(node) ?? 0)) depths.set(node, depth);
      }
    }
  };
  if (rect) take(boundsOf([pointAt(rect, 0), pointAt(rect, 1)]), () => 1);
  // However fine the brush, it reaches a node.
  const reach = Math.max(radius, spacing);
  for (const [index, to] of path.entries()) {
    const from = path[index - 1] ?? to;
    take(boundsOf([from, to], reach), (point) => (reach - distanceToSegment(point, from, to)) / spacing);
  }
  return depths;
}

/** Air that is heated in a sealed vessel gains pressure. In the open it has room, and keeps the pressure that it had. */
export function paintAir(air: Air, obstacles: Obstacles, patch: AirPatch): void {
  const { state, gas, inflow, volume, smoke } = air.planes;
  for (const [node, depth] of nodesUnder(air, obstacles, patch)) {
    if (patch.temperature !== undefined) {
      warm(air, node, coolnessAt(patch.temperature), 1);
      if (state[node] & SEALED) air.setGas(node, gas[node] + inflow[node]);
      inflow[node] = 0;
    }
    if (patch.pressure !== undefined) air.setGas(node, (volume[node] * patch.pressure) / AIR_PRESSURE);
    if (patch.smoke !== undefined) smoke[node] += depth * (patch.smoke - smoke[node]);
  }
}
