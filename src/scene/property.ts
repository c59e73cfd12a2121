// A property is declared once, with these functions. Validation, saving, the inspector and the reference
// manual all read the declaration.
import * as v from "valibot";
import type { Vector } from "../base/vector.ts";

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** Red, green, blue and opacity, each from 0 to 1. */
export type Color = readonly [red: number, green: number, blue: number, opacity: number];

export interface PropertyNotes {
  /** One line, for a user. */
  readonly help: string;
  readonly unit?: string;
  /** Lowest and highest allowed, inclusive. An infinite end allows that infinity; with no range, any finite number. */
  readonly range?: readonly [number, number];
  /** The simulation changes it, so a reset takes it back. */
  readonly isState?: boolean;
  /** The heading under which panels and the manual list it. */
  readonly section?: string;
  /** What scripts, sliders and plots read while it is `null`. */
  readonly whenUnset?: number;
  /** Panels leave it out: it is a shorthand, or bookkeeping. */
  readonly isHidden?: boolean;
}

export interface Property<Value> extends PropertyNotes {
  /** How to show and edit it. `data` is structured and has no general editor. */
  readonly type:
    | "number"
    | "integer"
    | "boolean"
    | "text"
    | "choice"
    | "vector"
    | "color"
    | "mask"
    | "reference"
    | "references"
    | "data";
  readonly choices?: readonly string[];
  /** `undefined` if the property is required. */
  readonly default: Value | undefined;
  /** Accepts both the form in a file and the form in memory, and gives the latter. */
  readonly schema: v.GenericSchema<unknown, Value>;
  save(value: Value): Json;
  /** Only where `save` replaces numbers that are out of range: whether it has no need to. */
  isSavedWhole?(value: Value): boolean;
}

export type Properties = { readonly [name: string]: Property<unknown> };

export type ValuesOf<Declared extends Properties> = {
  readonly [Name in keyof Declared]: Declared[Name] extends Property<infer Value> ? Value : never;
};

export const REQUIRED = undefined;

/** Metres, and metres a second. Farther out, 32-bit positions are too coarse to simulate. */
export const LARGEST_COORDINATE = 1e7;

const FINITE = [-Number.MAX_VALUE, Number.MAX_VALUE] as const;
const COORDINATES = [-LARGEST_COORDINATE, LARGEST_COORDINATE] as const;

const NAMED_NUMBERS = new Map<unknown, number>([
  ["inf", Infinity],
  ["+inf", Infinity],
  ["-inf", -Infinity],
  ["nan", Number.NaN],
]);

/** JSON has no infinities, so they are written as words. */
export function saveNumber(value: number): number | string {
  if (Number.isFinite(value)) return value;
  return Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
}

/** A simulation that has run away can leave any number, and a file that holds one out of range would not open. */
export function withinRange(value: number, [lowest, highest]: readonly [number, number] = FINITE): number {
  return Math.max(lowest, Math.min(highest, Number.isNaN(value) ? 0 : value));
}

function numberSchema(range: PropertyNotes["range"]): v.GenericSchema<unknown, number> {
  const [lowest, highest] = range ?? FINITE;
  const expected = range
    ? `a number from ${saveNumber(lowest)} to ${saveNumber(highest)}`
    : "a finite number";
  return v.pipe(
    v.unknown(),
    v.transform((value) =>
      typeof value === "string" ? (NAMED_NUMBERS.get(value.toLowerCase()) ?? value) : value,
    ),
    v.custom<number>((value) => typeof value === "number" && value >= lowest && value <= highest, expected),
  );
}

export function pairSchema(range: PropertyNotes["range"] = COORDINATES): v.GenericSchema<unknown, Vector> {
  return v.pipe(
    v.custom<unknown[]>((value) => Array.isArray(value) && value.length === 2, "a pair of numbers"),
    v.tuple([numberSchema(range), numberSchema(range)]),
  );
}

export function number(fallback: number | undefined, notes: PropertyNotes): Property<number> {
  const save = (value: number): Json => saveNumber(withinRange(value, notes.range));
  const isSavedWhole = (value: number): boolean => withinRange(value, notes.range) === value;
  return {
    ...notes,
    type: "number",
    default: fallback,
    schema: numberSchema(notes.range),
    save,
    isSavedWhole,
  };
}

export function integer(fallback: number | undefined, notes: PropertyNotes): Property<number> {
  const schema = v.pipe(numberSchema(notes.range), v.integer("a whole number"));
  return { ...notes, type: "integer", default: fallback, schema, save: saveNumber };
}

export function boolean(fallback: boolean, notes: PropertyNotes): Property<boolean> {
  return {
    ...notes,
    type: "boolean",
    default: fallback,
    schema: v.boolean("true or false"),
    save: (value) => value,
  };
}

export function text(fallback: string | undefined, notes: PropertyNotes): Property<string> {
  return { ...notes, type: "text", default: fallback, schema: v.string("text"), save: (value) => value };
}

export function choice<const Choice extends string>(
  choices: readonly Choice[],
  fallback: NoInfer<Choice>,
  notes: PropertyNotes,
): Property<Choice> {
  const schema = v.picklist(choices, `one of ${choices.map((name) => `"${name}"`).join(", ")}`);
  return { ...notes, type: "choice", choices, default: fallback, schema, save: (value) => value };
}

export function vector(fallback: Vector | undefined, notes: PropertyNotes): Property<Vector> {
  const save = (value: Vector): Json =>
    value.map((part) => saveNumber(withinRange(part, notes.range ?? COORDINATES)));
  const isSavedWhole = (value: Vector): boolean =>
    value.every((part) => withinRange(part, notes.range ?? COORDINATES) === part);
  return { ...notes, type: "vector", default: fallback, schema: pairSchema(notes.range), save, isSavedWhole };
}

function parseHexColor(value: unknown): unknown {
  if (typeof value !== "string" || !/^#([\da-f]{6}|[\da-f]{8})$/i.test(value)) return value;
  return (value.match(/\w\w/g) ?? []).map((digits) => Number.parseInt(digits, 16) / 255);
}

export function color(fallback: Color, notes: PropertyNotes): Property<Color> {
  const schema = v.pipe(
    v.unknown(),
    v.transform(parseHexColor),
    v.custom<number[]>(
      (value) =>
        Array.isArray(value) &&
        (value.length === 3 || value.length === 4) &&
        value.every((part) => typeof part === "number" && part >= 0 && part <= 1),
      '"#rrggbb", or three or four numbers from 0 to 1',
    ),
    v.transform(([red, green, blue, opacity = 1]): Color => [red, green, blue, opacity]),
  );
  return { ...notes, type: "color", default: fallback, schema, save: (value) => value };
}

/** Thirty-two switches in one number; −1 is short for all of them. */
export function mask(fallback: number, notes: PropertyNotes): Property<number> {
  const schema = v.pipe(
    numberSchema([-0x8000_0000, 0xffff_ffff]),
    v.integer("a whole number"),
    v.transform((bits) => bits >>> 0),
  );
  return { ...notes, type: "mask", default: fallback >>> 0, schema, save: (value) => value };
}

export const LARGEST_ID = 0xffff_ffff;

export const idSchema: v.GenericSchema<unknown, number> = v.custom<number>(
  (value) => typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= LARGEST_ID,
  "an id, which is a whole number that is not negative",
);

/** Another entity's id, or `null` for the background. Removing that entity removes this one too. */
export function reference(notes: PropertyNotes): Property<number | null> {
  return { ...notes, type: "reference", default: null, schema: v.nullable(idSchema), save: (value) => value };
}

/** Other entities' ids. Removing one of them only shortens the list. */
export function references(notes: PropertyNotes): Property<readonly number[]> {
  const schema = v.array(idSchema, "a list of ids");
  return { ...notes, type: "references", default: [], schema, save: (value) => value };
}

/** Structured data that is the same in a file as in memory. A schema's messages say what is expected. */
export function data<Value extends Json>(
  schema: v.GenericSchema<unknown, Value>,
  fallback: Value | undefined,
  notes: PropertyNotes,
): Property<Value> {
  return { ...notes, type: "data", default: fallback, schema, save: (value) => value };
}

/** Source text by name. */
export function texts(notes: PropertyNotes): Property<Readonly<Record<string, string>>> {
  // valibot's own record drops names such as `constructor`, which are ordinary here.
  const isTexts = (value: unknown): boolean =>
    typeof value === "object" &&
    value !== null &&
    !Array.isArray(value) &&
    Object.values(value).every((each) => typeof each === "string");
  const schema = v.pipe(
    v.custom<Record<string, string>>(isTexts, "an object of texts"),
    v.transform((given) => ({ ...given })),
  );
  return data(schema, {}, notes);
}

/** The same property, which may also be `null` and is so by default. */
export function optional<Value>(property: Property<Value>): Property<Value | null> {
  return {
    ...property,
    default: null,
    schema: v.nullable(property.schema),
    save: (value) => (value === null ? null : property.save(value)),
    isSavedWhole: (value) => value === null || property.isSavedWhole?.(value) !== false,
  };
}
