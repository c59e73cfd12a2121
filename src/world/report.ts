import type { Vector } from "../base/vector.ts";

/** Totals and every entity's state. The library and the command line give it as it is. */
export interface Report {
  readonly steps: number;
  readonly time: number;
  readonly hash: string;
  readonly momentum: Vector;
  readonly energy: { readonly kinetic: number; readonly potential: number; readonly total: number };
  readonly entities: readonly Readonly<Record<string, unknown>>[];
}

/** Sums over all that can move, in SI units. Gravity's potential is zero at the origin. */
export interface Totals {
  momentumX: number;
  momentumY: number;
  kinetic: number;
  potential: number;
}
