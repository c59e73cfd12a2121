import type { Vector } from "../../../base/vector.ts";

/** Points in rows from the bottom: point (i, j) is at `origin` + `spacing` · (i, j), in metres. */
export interface Lattice {
  readonly origin: Vector;
  readonly spacing: number;
  readonly columns: number;
  readonly rows: number;
}

/** The air around a grid's cells, as flowing cells feel it. */
export interface Ambient {
  /**
   * Writes the gauge pressure (N/m) and the wind (m/s, as pairs of x and y) of the air at or beside each point.
   * Both arrays come filled with zeros. Returns false if no atmosphere lies over any point.
   */
  sample(lattice: Lattice, pressure: Float32Array, wind: Float32Array): boolean;
}

/** Where there is no atmosphere. */
export const NO_AMBIENT: Ambient = { sample: () => false };
