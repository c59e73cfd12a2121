import type { Bounds } from "../../base/bounds.ts";
import type { Settings } from "../../scene/settings.ts";
import { universeReach } from "../../scene/vertex-settings.ts";
import type { VertexKernel } from "./kernel.ts";

/** The share of its speed with which a vertex comes back from the edge. */
const EDGE_RESTITUTION = 0.5;
/** Metres. What is farther out than this, beyond one step's travel, was put there on purpose, and is let be. */
const EDGE_DEPTH = 1;

/** Turns back the vertices that have crossed the edge, or else returns them. `reach` bounds where they can be. */
export function enforceEdge(
  kernel: VertexKernel,
  reach: Bounds,
  settings: Settings,
  seconds: number,
): number[] {
  const edge = universeReach(settings);
  const lost: number[] = [];
  if (reach.every((side) => Math.abs(side) <= edge)) return lost;
  const { count } = kernel.state;
  const positions = kernel.floats("positions", 2 * count);
  const velocities = kernel.floats("velocities", 2 * count);
  const inverseMasses = kernel.floats("inverseMasses", count);
  for (let index = 0; index < positions.length; index++) {
    const depth = Math.abs(positions[index]) - edge;
    if (depth <= 0) continue;
    const side = Math.sign(positions[index]);
    const outward = side * velocities[index];
    if (settings.universeEdge === "remove") lost.push(index >> 1);
    else if (outward > 0 && depth < EDGE_DEPTH + outward * seconds && inverseMasses[index >> 1] > 0) {
      positions[index] = side * edge;
      velocities[index] *= -EDGE_RESTITUTION;
    }
  }
  return lost;
}
