import { limits } from "../base/limits.ts";
import {
  type Builtin,
  type Caller,
  type Closure,
  isClosure,
  isList,
  isScope,
  type Scope,
  ScriptError,
  type Value,
} from "./values.ts";

/** Characters. Lists can share their items, so a short script can build one that would take for ever to print. */
const LONGEST_PRINT = 1 << 22;

const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", '"': '\\"', "\\": "\\\\" };

type Printer = (value: Scope | Closure | Builtin, depth: number) => string;

const printBriefly: Printer = (value) =>
  isScope(value) ? (value.native?.source ?? "alloc") : isClosure(value) ? value.node.source : value.name;

/** Thyme source for a value. By default, a function loses what it has captured, and an object its members. */
export function print(value: Value, printOther = printBriefly, depth = 0): string {
  if (typeof value === "number") return printFloat(value);
  if (typeof value === "string") return `"${value.replace(/[\n\r"\\]/g, (character) => ESCAPES[character])}"`;
  if (typeof value !== "object" || value === null) return String(value);
  if (depth > limits.nesting) throw new ScriptError(`nesting is deeper than the limit of ${limits.nesting}`);
  if (!isList(value)) return printOther(value, depth);
  let text = "";
  for (const item of value) {
    text += (text && ", ") + print(item, printOther, depth + 1);
    if (text.length > LONGEST_PRINT) throw new ScriptError("a list is too long to write out");
  }
  return `[${text}]`;
}

/** As `+` shows a value beside text. */
export function toText(value: Value, caller: Caller): string {
  if (typeof value === "string") return value;
  try {
    const text = print(value);
    caller.spend(text.length);
    return text;
  } catch (error) {
    if (error instanceof ScriptError) caller.spend(LONGEST_PRINT);
    throw error;
  }
}

function printFloat(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : value > 0 ? "+inf" : "-inf";
  const text = String(value);
  return /[.e]/.test(text) ? text : `${text}.0`;
}
