import type { Bounds } from "../../../base/bounds.ts";
import type { Drag } from "../../../solvers/air/flow.ts";
import type { Field } from "../field.ts";

/** An atmosphere's drag on the discs that are in its air. Those that are its walls feel its pressure instead. */
export function dragField(drag: Drag, bounds: Bounds, ownLayers: number): Field {
  return {
    bounds,
    source: "drag",
    wakes: false,
    ignites: false,
    throwsCells: false,
    push(points) {
      if (points.sort !== "discs") return;
      const { count, positions, velocities, widths, inverseMasses, layers, forces } = points;
      for (let index = 0; index < count; index++) {
        if ((layers[index] & ownLayers) === 0) continue;
        const x = 2 * index;
        const y = x + 1;
        if (
          !drag.push(
            positions[x],
            positions[y],
            velocities[x],
            velocities[y],
            widths[index],
            inverseMasses[index],
          )
        )
          continue;
        forces[x] += drag.forceX;
        forces[y] += drag.forceY;
      }
    },
  };
}
