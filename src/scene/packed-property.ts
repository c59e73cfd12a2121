// Properties that hold many numbers. In memory they are flat typed arrays. In a file they are lists that a
// person can write, or, when long, `{ "packed": TYPE, "data": BASE64 }`: little-endian numbers in zlib form.
import { zlibSync } from "fflate";
import * as v from "valibot";
import { fromBase64, toBase64 } from "../base/bytes.ts";
import { decompress } from "../base/compression.ts";
import { InputError } from "../base/errors.ts";
import { checkLimit, limits } from "../base/limits.ts";
import {
  type Json,
  LARGEST_COORDINATE,
  LARGEST_ID,
  type Property,
  type PropertyNotes,
  withinRange,
} from "./property.ts";

/** Up to this many numbers are saved as a readable list. */
const LONGEST_PLAIN_LIST = 256;

/** Two numbers of eight bytes for each constraint that a scene can have. No list needs more. */
const LARGEST_PACKED_BYTES = 16 * limits.constraints;

const ARRAY_TYPES = { f32: Float32Array, f64: Float64Array, u8: Uint8Array, u32: Uint32Array };
type PackedType = keyof typeof ARRAY_TYPES;
type NumberArray = Float32Array | Float64Array | Uint8Array | Uint32Array;

const packedSchema = v.object({ packed: v.picklist(["f32", "f64", "u8", "u32"]), data: v.string() });

export function pack(type: PackedType, values: ArrayLike<number>): Json {
  return { packed: type, data: toBase64(zlibSync(new Uint8Array(new ARRAY_TYPES[type](values).buffer))) };
}

/** The numbers of a packed value or typed array, or `undefined` if it is neither. */
export function unpack(value: unknown): NumberArray | undefined {
  if (Object.values(ARRAY_TYPES).some((type) => value instanceof type)) return value as NumberArray;
  if (!v.is(packedSchema, value)) return undefined;
  try {
    return new ARRAY_TYPES[value.packed](decompress(fromBase64(value.data), LARGEST_PACKED_BYTES).buffer);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError("the packed data is damaged or cut short");
  }
}

function flatten(value: unknown, width: number): ArrayLike<unknown> | undefined {
  if (!Array.isArray(value)) return unpack(value);
  if (width === 1) return value;
  return value.every((row) => Array.isArray(row) && row.length === width) ? value.flat() : undefined;
}

function table<Table extends Float64Array | Uint32Array>(
  type: { new (values: ArrayLike<number>): Table },
  width: number,
  isAllowed: (value: number) => boolean,
  expected: string,
  notes: PropertyNotes,
): Property<Table> {
  const isValid = (values: unknown): boolean => {
    const list = values as ArrayLike<unknown> | undefined;
    if (!list || list.length % width !== 0) return false;
    checkLimit(list.length / width, limits.constraints, "entries in a list");
    for (let index = 0; index < list.length; index++) {
      const value = list[index];
      if (typeof value !== "number" || !isAllowed(value)) return false;
    }
    return true;
  };
  const schema = v.pipe(
    v.unknown(),
    v.transform((value): unknown => flatten(value, width)),
    v.custom<ArrayLike<number>>(isValid, expected),
    v.transform((values): Table => (values instanceof type ? values : new type(values))),
  );
  const save = (values: Table): Json => {
    if (values.length <= LONGEST_PLAIN_LIST) return width === 1 ? [...values] : rowsOf(values, width);
    if (values instanceof Uint32Array) return pack("u32", values);
    return pack(values.every((value) => Math.fround(value) === value) ? "f32" : "f64", values);
  };
  return { ...notes, type: "data", default: new type([]), schema, save };
}

export function rowsOf(values: NumberArray, width: number): number[][] {
  return Array.from({ length: values.length / width }, (_, row) => [
    ...values.subarray(row * width, (row + 1) * width),
  ]);
}

const isIndex = (value: number): boolean => Number.isInteger(value) && value >= 0 && value <= LARGEST_ID;

/** `[[x, y], …]` in a file; x, y, x, y, … in memory. */
export function points(notes: PropertyNotes): Property<Float64Array> {
  const range = notes.range ?? [-LARGEST_COORDINATE, LARGEST_COORDINATE];
  const isCoordinate = (value: number): boolean => value >= range[0] && value <= range[1];
  const property = table<Float64Array>(Float64Array, 2, isCoordinate, "a list of [x, y] points", notes);
  return {
    ...property,
    save: (values) => property.save(values.map((value) => withinRange(value, range))),
    isSavedWhole: (values) => values.every(isCoordinate),
  };
}

export function numbers(notes: PropertyNotes): Property<Float64Array> {
  const [lowest, highest] = notes.range ?? [-Number.MAX_VALUE, Number.MAX_VALUE];
  const expected = notes.range ? `a list of numbers from ${lowest} to ${highest}` : "a list of numbers";
  return table<Float64Array>(
    Float64Array,
    1,
    (value) => value >= lowest && value <= highest,
    expected,
    notes,
  );
}

export function indices(notes: PropertyNotes): Property<Uint32Array> {
  return table<Uint32Array>(Uint32Array, 1, isIndex, "a list of whole numbers", notes);
}

export function indexPairs(notes: PropertyNotes): Property<Uint32Array> {
  return table<Uint32Array>(Uint32Array, 2, isIndex, "a list of pairs of whole numbers", notes);
}
