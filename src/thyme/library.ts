// The builtins that need no world.
import { atan2, cos, exp, log, pow, sin, tan } from "../base/math.ts";
import { isTrue } from "./operators.ts";
import { toText } from "./printer.ts";
import {
  type Builtin,
  builtin,
  createObject,
  describe,
  isList,
  ScriptError,
  toNumber,
  type Value,
} from "./values.ts";

function numeric(name: string, compute: (...numbers: number[]) => number): Builtin {
  return builtin(name, (inputs) =>
    compute(...Array.from({ length: compute.length }, (_, index) => toNumber(inputs[index]))),
  );
}

function parseNumber(value: Value): number {
  return typeof value === "string" || typeof value === "boolean" ? Number(value) : toNumber(value);
}

function lengthOf(value: Value): bigint {
  if (typeof value !== "string" && !isList(value)) throw new ScriptError(`${describe(value)} has no length`);
  return BigInt(value.length);
}

/** Fresh objects each time, since a script may add to them. */
export function standardLibrary(): Record<string, Value> {
  const functions = { sin, cos, tan, atan2, exp, log, pow, sqrt: Math.sqrt, abs: Math.abs };
  const math = Object.fromEntries(
    Object.entries(functions).map(([name, compute]) => [name, numeric(`math.${name}`, compute)]),
  );
  return {
    sin: math.sin,
    cos: math.cos,
    math: createObject({
      ...math,
      pi: Math.PI,
      e: Math.E,
      min: builtin("math.min", ([a, b]) => (toNumber(b) < toNumber(a) ? b : a)),
      max: builtin("math.max", ([a, b]) => (toNumber(b) > toNumber(a) ? b : a)),
      toInt: builtin("math.toInt", ([value]) => BigInt(parseNumber(value) | 0)),
      toFloat: builtin("math.toFloat", ([value]) => parseNumber(value)),
      toBool: builtin("math.toBool", ([value]) => isTrue(value)),
      toString: builtin("math.toString", ([value]) => toText(value)),
    }),
    string: createObject({ length: builtin("string.length", ([value]) => lengthOf(value)) }),
    alloc: { ...builtin("alloc", () => createObject()), runsWhenRead: true },
    if: builtin("if", ([test, block], caller) => (isTrue(test) ? caller.call(block, []) : undefined)),
    for: builtin("for", ([count, body], caller) => {
      for (let index = 0; index < toNumber(count); index++) {
        caller.spend(1);
        caller.call(body, [BigInt(index)]);
      }
      return undefined;
    }),
  };
}
