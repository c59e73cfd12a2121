import { limits } from "../base/limits.ts";
import { isClosure, isList, isScope, ScriptError, type Value } from "./values.ts";

/** Characters. Lists can share their items, so a short script can build one that would take for ever to print. */
const LONGEST_PRINT = 1 << 24;

const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", '"': '\\"', "\\": "\\\\" };

/** Thyme source that evaluates to the value. An object has no such form, and prints as an empty one. */
export function print(value: Value, depth = 0): string {
  if (typeof value === "number") return printFloat(value);
  if (typeof value === "string") return `"${value.replace(/[\n\r"\\]/g, (character) => ESCAPES[character])}"`;
  if (typeof value !== "object" || value === null) return String(value);
  if (!isList(value)) return isScope(value) ? "alloc" : isClosure(value) ? value.node.source : value.name;
  if (depth > limits.nesting) throw new ScriptError(`nesting is deeper than the limit of ${limits.nesting}`);
  let text = "";
  for (const item of value) {
    text += (text && ", ") + print(item, depth + 1);
    if (text.length > LONGEST_PRINT) throw new ScriptError("a list is too long to write out");
  }
  return `[${text}]`;
}

/** As `+` shows a value beside text. */
export function toText(value: Value): string {
  return typeof value === "string" ? value : print(value);
}

function printFloat(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : value > 0 ? "+inf" : "-inf";
  const text = String(value);
  return /[.e]/.test(text) ? text : `${text}.0`;
}
