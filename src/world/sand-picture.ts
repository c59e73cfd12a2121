import type { Rgb } from "../sand-rules/physics.ts";
import type { SandPlace } from "../scene/kinds/sand.ts";

export interface DrawnGrid extends SandPlace {
  readonly id: number;
  readonly view: "elements" | "heat";
  /** The text of its physics, or `null` for the built-in one. */
  readonly physics: string | null;
  /** Each element's colour when cold and when hottest. */
  readonly colors: readonly (readonly [cold: Rgb, hot: Rgb])[];
}

export interface SandPicture {
  readonly layout: { readonly grids: readonly DrawnGrid[] };
  /** For each grid, element + 256 · heat of every cell, in rows from the bottom. */
  readonly cells: readonly Uint16Array[];
}
