// Reading and saving a set of declared properties.
import * as v from "valibot";
import { InputError } from "../base/errors.ts";
import { didYouMean } from "../base/suggest.ts";
import type { Json, Properties, ValuesOf } from "./property.ts";

export type Input = Readonly<Record<string, unknown>>;

/** The keys that lead to a value. */
export type Path = readonly (string | number)[];

/** A fault at a known place in some data, for which the reader of a file can find the line. */
export class ValueError extends InputError {
  constructor(
    message: string,
    readonly path: Path,
  ) {
    super(message);
  }
}

/** Runs work on a part of some data, and notes that part in any fault. */
export function within<Result>(path: Path, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new ValueError(error.message, [...path, ...(error instanceof ValueError ? error.path : [])]);
  }
}

/** Characters of a wrong value to quote in a message. */
const LONGEST_QUOTE = 40;

export function asInput(value: unknown, what: string): Input {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as Input;
  throw new InputError(`${what} must be an object, not ${quote(value)}`);
}

/** The known name that differs from a given one only in case, or else the given one. */
export function spelledAsIn(names: readonly string[], name: string): string {
  return names.includes(name)
    ? name
    : (names.find((known) => known.toLowerCase() === name.toLowerCase()) ?? name);
}

/** Respells keys that differ from a known name only in case, unless that name is there too. */
export function withKnownSpelling(input: Input, names: readonly string[]): Input {
  if (Object.keys(input).every((key) => names.includes(key))) return input;
  const respell = (key: string): string =>
    Object.hasOwn(input, spelledAsIn(names, key)) ? key : spelledAsIn(names, key);
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [respell(key), value]));
}

export function quote(value: unknown): string {
  const text = typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : String(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

/** `owner` starts the message, as in "box 3". */
export function readValue<Value>(
  schema: v.GenericSchema<unknown, Value>,
  value: unknown,
  name: string,
  owner: string,
): Value {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [{ message, path = [] }] = result.issues;
  const place = path.map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
  const found = path.length > 0 ? path[path.length - 1].value : value;
  if (found === undefined) throw new InputError(`${owner}: ${name}${place} is missing`);
  const mayBeCommas =
    message === "a pair of numbers" && Array.isArray(found) && [3, 4].includes(found.length);
  const advice = mayBeCommas ? "; if a decimal comma is meant, write a point" : "";
  throw new ValueError(`${owner}: ${name}${place} must be ${message}, not ${quote(found)}${advice}`, [
    name,
    ...path.map(({ key }) => key as string),
  ]);
}

/** Checks the given values and fills the rest from `base`, or else from the defaults. */
export function readValues<Declared extends Properties>(
  properties: Declared,
  input: Input,
  owner: string,
  base?: ValuesOf<Declared>,
): ValuesOf<Declared> {
  const values: Record<string, unknown> = {};
  for (const name in properties) {
    const property = properties[name];
    const fallback = base ? base[name] : property.default;
    const given = input[name];
    values[name] =
      given === undefined || given === fallback ? fallback : readValue(property.schema, given, name, owner);
    if (values[name] === undefined) throw new InputError(`${owner}: ${name} is missing`);
  }
  return values as ValuesOf<Declared>;
}

/** One message for each name in the input that is not known. */
export function unknownNames(known: Properties, input: Input, owner: string): Map<string, string> {
  const names = Object.keys(input).filter((name) => !Object.hasOwn(known, name));
  return new Map(
    names.map((name) => [
      name,
      `${owner}: unknown property "${name}"${didYouMean(name, Object.keys(known))}`,
    ]),
  );
}

export function refuseUnknownNames(known: Properties, input: Input, owner: string): void {
  for (const message of unknownNames(known, input, owner).values()) throw new InputError(message);
}

/** The file form of every value that differs from its default. */
export function saveValues(properties: Properties, values: Input): Record<string, Json> {
  const saved: Record<string, Json> = {};
  for (const [name, property] of Object.entries(properties)) {
    if (values[name] === property.default) continue;
    const value = property.save(values[name]);
    const fallback = property.default === undefined ? undefined : property.save(property.default);
    if (JSON.stringify(value) !== JSON.stringify(fallback)) saved[name] = value;
  }
  return saved;
}
