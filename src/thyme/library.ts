// The builtins that need no world.
import { atan2, clamp, cos, exp, log, pow, sin, tan } from "../base/math.ts";
import { cross, distance, dot, length, normalize, rotate, subtract } from "../base/vector.ts";
import { fromHsva, toHsva } from "./colors.ts";
import { isTrue } from "./operators.ts";
import { parse } from "./parser.ts";
import { toText } from "./printer.ts";
import type { Statement } from "./syntax.ts";
import {
  type Builtin,
  builtin,
  type Caller,
  createObject,
  describe,
  isList,
  reading,
  rootOf,
  type Scope,
  ScriptError,
  toList,
  toNumber,
  toVector,
  type Value,
} from "./values.ts";

/** Scenes call `eval` with the same few texts in every step, so that many are kept parsed, up to this length. */
const [MOST_PARSED, LONGEST_PARSED] = [2000, 2000];

/** An object of builtins, each named by its path. */
export function namespace(
  path: string,
  functions: Readonly<Record<string, Builtin["run"]>>,
  others: Readonly<Record<string, Value>> = {},
): Scope {
  const builtins = Object.entries(functions).map(([name, run]) => [name, builtin(`${path}.${name}`, run)]);
  return createObject({ ...Object.fromEntries(builtins), ...others });
}

const numeric =
  (compute: (...numbers: number[]) => number): Builtin["run"] =>
  (inputs) =>
    compute(...Array.from({ length: compute.length }, (_, index) => toNumber(inputs[index])));

function parseNumber(value: Value, caller: Caller): number {
  if (typeof value === "string") caller.allocate(value.length);
  return typeof value === "string" || typeof value === "boolean" ? Number(value) : toNumber(value);
}

/** Algodoo's floats have 32 bits, in which 269.9999999 is 270. Its scenes rely on that, so small numbers are rounded alike. */
function truncate(value: number): bigint {
  return BigInt((Math.abs(value) < 0x10000 ? Math.fround(value) : value) | 0);
}

function lengthOf(value: Value): bigint {
  if (typeof value !== "string" && !isList(value)) throw new ScriptError(`${describe(value)} has no length`);
  return BigInt(value.length);
}

function split(value: Value, separator: Value, caller: Caller): string[] {
  const text = toText(value, caller);
  caller.spend(text.length);
  return text.split(toText(separator, caller));
}

function mathObject(): Scope {
  const ofNumbers = {
    sin,
    cos,
    tan,
    atan2,
    exp,
    log,
    pow,
    clamp,
    ln: log,
    sqrt: Math.sqrt,
    abs: Math.abs,
    floor: Math.floor,
    ceil: Math.ceil,
    round: Math.round,
    asin: (x: number) => atan2(x, Math.sqrt(1 - x * x)),
    acos: (x: number) => atan2(Math.sqrt(1 - x * x), x),
    atan: (x: number) => atan2(x, 1),
    log10: (x: number) => log(x) / Math.LN10,
    mod: (x: number, divisor: number) => x % divisor,
  };
  const vec = namespace("math.vec", {
    len: ([a]) => length(toVector(a)),
    lenSq: ([a]) => dot(toVector(a), toVector(a)),
    dist: ([a, b]) => distance(toVector(a), toVector(b)),
    distSq: ([a, b]) => {
      const between = subtract(toVector(a), toVector(b));
      return dot(between, between);
    },
    dot: ([a, b]) => dot(toVector(a), toVector(b)),
    cross: ([a, b]) => cross(toVector(a), toVector(b)),
    normalize: ([a]) => normalize(toVector(a)),
    rotate: ([a, angle]) => rotate(toVector(a), toNumber(angle)),
  });
  return namespace(
    "math",
    {
      ...Object.fromEntries(Object.entries(ofNumbers).map(([name, compute]) => [name, numeric(compute)])),
      min: ([a, b]) => (toNumber(b) < toNumber(a) ? b : a),
      max: ([a, b]) => (toNumber(b) > toNumber(a) ? b : a),
      toInt: ([value], caller) => truncate(parseNumber(value, caller)),
      toFloat: ([value], caller) => parseNumber(value, caller),
      toBool: ([value]) => (typeof value === "string" ? value === "true" : isTrue(value)),
      toString: ([value]: readonly Value[], caller: Caller) => toText(value, caller),
      HSV2RGB: ([color]) => fromHsva(color).slice(0, toList(color).length),
      RGB2HSV: ([color]) => toHsva(color).slice(0, toList(color).length),
    },
    { pi: Math.PI, e: Math.E, vec },
  );
}

function evaluators(): Record<string, Builtin> {
  const parsed = new Map<string, Statement[]>();
  const run = (text: Value, caller: Caller, scope: Scope | undefined): Value => {
    if (typeof text !== "string") throw new ScriptError(`eval needs text, not ${describe(text)}`);
    if (!scope) throw new ScriptError("eval must be called by a script");
    caller.spend(text.length);
    const statements = parsed.get(text) ?? parse(text);
    if (parsed.size >= MOST_PARSED) parsed.clear();
    if (text.length <= LONGEST_PARSED) parsed.set(text, statements);
    return caller.runBody(statements, scope);
  };
  return {
    eval: builtin("eval", ([text], caller, scope) => run(text, caller, scope)),
    geval: builtin("geval", ([text], caller, scope) => run(text, caller, scope && rootOf(scope))),
  };
}

/** Fresh objects each time, since a script may add to them. */
export function standardLibrary(): Record<string, Value> {
  return {
    sin: builtin("sin", numeric(sin)),
    cos: builtin("cos", numeric(cos)),
    math: mathObject(),
    string: namespace("string", {
      length: ([value]) => lengthOf(value),
      split: ([text, separator], caller) => split(text, separator, caller),
      str2list: ([text], caller) => split(text, "", caller),
    }),
    ...evaluators(),
    alloc: reading("alloc", () => createObject()),
    if: builtin("if", ([test, block], caller) => (isTrue(test) ? caller.call(block, []) : undefined)),
    if_then_else: builtin("if_then_else", ([test, yes, no], caller) => caller.read(isTrue(test) ? yes : no)),
    for: builtin("for", ([count, body], caller) => {
      for (let index = 0; index < toNumber(count); index++) {
        caller.spend(1);
        caller.call(body, [BigInt(index)]);
      }
      return undefined;
    }),
  };
}
