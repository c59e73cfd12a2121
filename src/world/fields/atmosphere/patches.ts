// Painting the air, with a brush or from an atmosphere's `fill`.
import { boundsOf } from "../../../base/bounds.ts";
import { distanceToSegment, type Vector } from "../../../base/vector.ts";
import { AIR_PRESSURE, coolnessAt } from "../../../scene/air-state.ts";
import type { AirPatch } from "../../../scene/kinds/atmosphere.ts";
import { type Air, FREE, SEALED } from "../../../solvers/air/air.ts";
import type { Obstacles } from "../../../solvers/air/obstacles.ts";
import { nodeNear, nodesOf, warm } from "../../../solvers/air/sources.ts";

/** Metres, for a path that gives none. */
const USUAL_RADIUS = 0.3;

function nodesUnder(
  air: Air,
  obstacles: Obstacles,
  { rect, path = [], radius = USUAL_RADIUS, around }: AirPatch,
) {
  const { lattice } = air;
  const { state, region } = air.planes;
  if (around) {
    const across = lattice.across(around[0]);
    const up = lattice.up(around[1]);
    const node = lattice.contains(across, up) && nodeNear(air, obstacles, across, up);
    return node !== false && state[node] & FREE ? nodesOf(air, region[node]) : [];
  }
  const nodes = new Set<number>();
  const take = (corners: readonly Vector[], margin: number, isUnder: (point: Vector) => boolean): void => {
    const [left, bottom, right, top] = boundsOf(corners, margin);
    const lastRow = Math.min(lattice.rows - 1, lattice.up(top));
    const lastColumn = Math.min(lattice.columns - 1, lattice.across(right));
    for (let row = Math.max(0, Math.ceil(lattice.up(bottom))); row <= lastRow; row++) {
      for (let column = Math.max(0, Math.ceil(lattice.across(left))); column <= lastColumn; column++) {
        const { origin, spacing } = lattice;
        if (isUnder([origin[0] + (column + 0.5) * spacing, origin[1] + (row + 0.5) * spacing]))
          nodes.add(lattice.nodeAt(column, row));
      }
    }
  };
  if (rect)
    take(
      [
        [rect[0], rect[1]],
        [rect[2], rect[3]],
      ],
      0,
      () => true,
    );
  // However fine the brush, it reaches a node.
  const reach = Math.max(radius, Math.SQRT1_2 * lattice.spacing);
  for (const [index, to] of path.entries()) {
    const from = path[index - 1] ?? to;
    take([from, to], reach, (point) => distanceToSegment(point, from, to) <= reach);
  }
  return [...nodes].filter((node) => state[node] & FREE);
}

/** Air that is heated in a sealed vessel gains pressure. In the open it has room, and keeps the pressure that it had. */
export function paintAir(air: Air, obstacles: Obstacles, patch: AirPatch): void {
  const { state, gas, volume, smoke } = air.planes;
  for (const node of nodesUnder(air, obstacles, patch)) {
    if (patch.temperature !== undefined) {
      const before = gas[node];
      warm(air, node, coolnessAt(patch.temperature), 1);
      if (!(state[node] & SEALED)) air.setGas(node, before);
    }
    if (patch.pressure !== undefined) air.setGas(node, (volume[node] * patch.pressure) / AIR_PRESSURE);
    if (patch.smoke !== undefined) smoke[node] = patch.smoke;
  }
}
