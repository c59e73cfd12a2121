import type { Bounds } from "../../../base/bounds.ts";

/** The air around a grid's cells, as flowing cells feel it. */
export interface Ambient {
  /**
   * `points` are pairs of x and y in metres: the middles of open cells that touch liquid or powder. Writes the gauge
   * pressure in N/m of the air at each, or beside it where the air is too coarse to reach it. `pressures` comes
   * filled with zeros.
   */
  sample(points: Float64Array, pressures: Float32Array): void;
}

/** The air over a rectangle of the world, or `undefined` if no atmosphere reaches it. */
export type AmbientOver = (bounds: Bounds) => Ambient | undefined;
