// Vertices and water as the fields see them.
import { VERTEX_DIAMETER } from "../../../scene/kinds/vertex-object.ts";
import type { Arrangement } from "../../../solvers/vertices/arrangement.ts";
import type { VertexSolver } from "../../../solvers/vertices/solver.ts";
import type { Discs } from "../points.ts";

/** The vertices of an object shield each other as the parts of a shape do, up to this many. */
const MOST_SHIELDING = 16;

/** What it needs beside the kernel's own arrays is made once for each arrangement. */
export class VertexSample {
  readonly forces: Float32Array;
  private readonly widths: Float32Array;
  private readonly exposures: Float32Array;
  private readonly openings: Float32Array;

  constructor(readonly arrangement: Arrangement) {
    const count = arrangement.sizes.vertices;
    this.forces = new Float32Array(2 * count);
    this.widths = new Float32Array(count).fill(VERTEX_DIAMETER);
    this.exposures = new Float32Array(count).fill(1);
    this.openings = new Float32Array(count);
    for (const { firstVertex, vertexCount } of arrangement.ordered)
      this.openings.fill(
        1 / Math.sqrt(Math.min(vertexCount, MOST_SHIELDING)),
        firstVertex,
        firstVertex + vertexCount,
      );
  }

  of(solver: VertexSolver): Discs {
    const { count, positions, velocities, inverseMasses, layers } = solver;
    const { widths, exposures, openings } = this;
    solver.readExposures(exposures);
    const forces = this.forces.fill(0);
    return {
      sort: "discs",
      count,
      positions,
      velocities,
      inverseMasses,
      layers,
      widths,
      exposures,
      openings,
      forces,
    };
  }
}
