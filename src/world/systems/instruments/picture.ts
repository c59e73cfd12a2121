import type { Vector } from "../../../base/vector.ts";
import type { Instrument } from "../../../scene/kinds/instruments.ts";
import type { Color } from "../../../scene/property.ts";
import type { Cause } from "./force-gauge.ts";

/** What a plot has recorded. Column 0 is time. */
export interface Table {
  readonly columns: readonly { readonly label: string; readonly unit: string }[];
  /** The columns of each curve. */
  readonly curves: readonly (readonly [x: number, y: number])[];
  /** Row after row. */
  readonly numbers: Float64Array;
  /** Why there is nothing to show. */
  readonly fault?: string;
}

export interface Arrow {
  readonly meaning: Cause | "velocity" | "momentum" | "acceleration" | "net";
  /** In SI units. */
  readonly value: Vector;
  /** Metres from its tail to its tip. */
  readonly reach: Vector;
}

export interface ArrowSet {
  readonly origin: Vector;
  readonly arrows: readonly Arrow[];
  /** Time, x and y of each point. */
  readonly trail: Float64Array | undefined;
}

export interface Setting {
  readonly label: string;
  readonly unit: string;
  /** Not a number if its property does not exist. */
  readonly value: number;
}

/** One line of a leaderboard. A racer that has been removed has no colour and no position. */
export interface Standing {
  readonly id: number;
  readonly name: string;
  readonly color: Color | undefined;
  readonly position: Vector | undefined;
  /** Seconds, once it has finished. */
  readonly time: number | undefined;
}

/** All but the layout is by id. */
export interface InstrumentPicture {
  readonly layout: readonly Instrument[];
  readonly tables: Readonly<Record<number, Table>>;
  readonly arrows: Readonly<Record<number, ArrowSet>>;
  readonly settings: Readonly<Record<number, Setting>>;
  readonly standings: Readonly<Record<number, readonly Standing[]>>;
}
