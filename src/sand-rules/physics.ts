// What a physics file means. Elements are referred to by their place in `elements`; the first is the vacuum.

export type Rgb = readonly [red: number, green: number, blue: number];

export const VACUUM = 0;
export const HOTTEST = 99;
/** °C: the air's own temperature, and the coldest and hottest that gas can be. */
export const AIR_DEGREES = 20;
export const DEGREES_RANGE = [-200, 3000] as const;
/** In an outcome: the cell keeps its element. */
export const UNCHANGED = 255;
/** A rule's outcomes share this many slots. */
export const OUTCOME_SLOTS = 100;

export interface Reaction {
  /** The chance of each try, from 0 to 1. */
  readonly rate: number;
  /** It needs more heat than this, and uses as much; −1 if any will do. */
  readonly heat: number;
  /** Two bytes for each slot: what the cell becomes, and what its neighbour becomes. */
  readonly outcomes: Uint8Array;
}

/** Cells that are set around a point: a disc, or an item's picture. */
export type Stamp =
  | { readonly radius: number; readonly element: number }
  /** Rows from the top, with `UNCHANGED` where the picture is clear. */
  | { readonly picture: readonly (readonly number[])[] };

/** What an element does on touching another. */
export interface Contact {
  readonly reaction: Reaction | undefined;
  /** The most speed, across and up or down, with which the products are thrown. */
  readonly speeds: readonly [number, number] | undefined;
  readonly stamp: Stamp | undefined;
}

/** What the air gains when a cell turns into another element. */
export interface GasYield {
  /** How many cells it would fill at the air's own pressure and temperature. Less than 0 takes gas away. */
  readonly volumes: number;
  /** °C. */
  readonly degrees: number;
  /** How many cells its smoke would make opaque. */
  readonly smoke: number;
}

export interface Element {
  readonly name: string;
  readonly description: string;
  readonly color: Rgb;
  readonly hotColor: Rgb;
  readonly gravity: number;
  readonly slip: number;
  readonly density: number;
  readonly conductivity: number;
  readonly isVisible: boolean;
  /** It makes no side moves, and so holds a slope. */
  readonly reposes: boolean;
  /** As a solid, it needs no support, and gives support to others. */
  readonly isFixed: boolean;
  /** The density of a shape that its solid cells become, in the units of `density`. */
  readonly shapeDensity: number;
  readonly self: Reaction | undefined;
  /** What it turns into as soon as it has a turn. */
  readonly stamp: Stamp | undefined;
  /** By the other element. */
  readonly contacts: readonly (Contact | undefined)[];
  /** By the element that it turns into. */
  readonly yields: readonly (GasYield | undefined)[];
  /** The share of the wind's speed at which it is carried, or `undefined` to go by its phase and density. */
  readonly windborne: number | undefined;
  /** Whether air passes through it, as through leaves. */
  readonly isPorous: boolean;
}

export interface Fault {
  readonly line: number;
  readonly message: string;
  /** The line has no effect. */
  readonly isSkipped: boolean;
}

export interface Physics {
  readonly elements: readonly Element[];
  readonly indexOf: ReadonlyMap<string, number>;
  /** How many different names its `element` lines have. */
  readonly elementCount: number;
  readonly groups: ReadonlyMap<string, readonly number[]>;
  readonly sources: readonly number[];
  /** °C at each heat from 0 to `HOTTEST`. It never falls. */
  readonly degrees: readonly number[];
  readonly faults: readonly Fault[];
}

export type Phase = "solid" | "powder" | "liquid" | "gas";

/** Files do not say what is a powder. By custom, powders are dense and slip little; liquids are light or slip freely. */
const [LEAST_POWDER_DENSITY, LEAST_LIQUID_SLIP] = [0.75, 0.75];

/** How an element meets other matter. It is not meant for the vacuum. */
export function phaseOf({ gravity, slip, density, reposes }: Element): Phase {
  if (gravity < 0 || density <= 0) return "gas";
  if (gravity === 0) return "solid";
  return reposes || (density >= LEAST_POWDER_DENSITY && slip < LEAST_LIQUID_SLIP) ? "powder" : "liquid";
}

/** Water has the density 0.5, and mud 0.75. */
const DENSEST_CLEAR_LIQUID = 0.65;

/** Whether light passes through it. */
export const isClearLiquid = (element: Element): boolean =>
  phaseOf(element) === "liquid" && element.density <= DENSEST_CLEAR_LIQUID;

/** kg/m² for each unit of an element's density, which makes sand's Water as dense as particle water. */
export const DENSITY_UNIT = 2;

/** A solid that decays by itself with more than this chance in a tick, such as an ember, bears nothing. */
const CRUMBLING_RATE = 0.002;

export const crumbles = ({ self }: Element): boolean =>
  self !== undefined && self.heat < 0 && self.rate > CRUMBLING_RATE;

/** Whether its cells fall once they have lost their support, where there is flow. */
export const needsSupport = (element: Element): boolean => phaseOf(element) === "solid" && !element.isFixed;

/** The visible elements by group, with those in no group under Misc. */
export function paletteOf({ elements, groups }: Physics): Map<string, Element[]> {
  const grouped = new Set([...groups.values()].flat());
  const loose = [...elements.keys()].filter((index) => !grouped.has(index));
  const all = new Map([...groups, ["Misc", [...(groups.get("Misc") ?? []), ...loose]]]);
  const shown = [...all].map(([name, members]): [string, Element[]] => [
    name,
    members.map((index) => elements[index]).filter(({ isVisible }) => isVisible),
  ]);
  return new Map(shown.filter(([, members]) => members.length > 0));
}
