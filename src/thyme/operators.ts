import { limits } from "../base/limits.ts";
import { pow } from "../base/math.ts";
import { toText } from "./printer.ts";
import { type Caller, describe, isList, isNumeric, ScriptError, toNumber, type Value } from "./values.ts";

type Operation<Operand, Result> = Readonly<Record<string, (a: Operand, b: Operand) => Result>>;

const FLOAT_ARITHMETIC: Operation<number, number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "^": pow,
};

const INTEGER_ARITHMETIC: Operation<bigint, bigint> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
};

const COMPARISONS: Operation<number | string, boolean> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

export function isTrue(value: Value): boolean {
  if (typeof value === "boolean") return value;
  if (isNumeric(value)) return Number(value) !== 0;
  throw new ScriptError(`expected true or false, not ${describe(value)}`);
}

export function applyUnary(operator: string, value: Value, caller: Caller): Value {
  if (operator === "!") return !isTrue(value);
  return operator === "-" ? arithmetic("*", value, -1n, caller, 0) : value;
}

export function applyBinary(operator: string, a: Value, b: Value, caller: Caller): Value {
  if (typeof a === "string" && typeof b === "string" && operator !== "+")
    caller.allocate(Math.min(a.length, b.length));
  switch (operator) {
    case "==":
      return areEqual(a, b, caller, 0);
    case "!=":
      return !areEqual(a, b, caller, 0);
    case "&&":
      return isTrue(a) && isTrue(b);
    case "||":
      return isTrue(a) || isTrue(b);
    case "++":
      if (!isList(a) || !isList(b)) throw mismatch(operator, a, b);
      caller.allocate(a.length + b.length);
      return a.concat(b);
    case "..": {
      const first = Math.trunc(toNumber(a));
      const length = Math.max(0, Math.trunc(toNumber(b)) - first + 1) || 0;
      caller.spend(length);
      return Array.from({ length }, (_, index) => BigInt(first + index));
    }
  }
  const compare = COMPARISONS[operator];
  if (!compare) return arithmetic(operator, a, b, caller, 0);
  return typeof a === "string" && typeof b === "string" ? compare(a, b) : compare(toNumber(a), toNumber(b));
}

/** Lists work item by item, and a single value is used with every item. */
function arithmetic(operator: string, a: Value, b: Value, caller: Caller, depth: number): Value {
  if (typeof a === "bigint" && typeof b === "bigint" && operator !== "^") {
    if (b === 0n && (operator === "/" || operator === "%"))
      throw new ScriptError("an integer is divided by zero");
    return BigInt.asIntN(32, INTEGER_ARITHMETIC[operator](a, b));
  }
  if (isNumeric(a) && isNumeric(b)) return FLOAT_ARITHMETIC[operator](Number(a), Number(b));
  if (operator === "+" && (typeof a === "string" || typeof b === "string")) {
    const [first, second] = [toText(a, caller), toText(b, caller)];
    caller.allocate(first.length + second.length);
    return first + second;
  }
  const list = isList(a) ? a : b;
  if (!isList(list) || (isList(b) && b.length !== list.length)) throw mismatch(operator, a, b);
  descend(list, caller, depth);
  return list.map((_, index) =>
    arithmetic(operator, isList(a) ? a[index] : a, isList(b) ? b[index] : b, caller, depth + 1),
  );
}

function areEqual(a: Value, b: Value, caller: Caller, depth: number): boolean {
  if (isNumeric(a) && isNumeric(b)) return Number(a) === Number(b);
  if (typeof a === "string" && depth > 0) caller.allocate(a.length);
  if (!isList(a) || !isList(b)) return a === b;
  descend(a, caller, depth);
  return a.length === b.length && a.every((item, index) => areEqual(item, b[index], caller, depth + 1));
}

function descend(list: readonly Value[], caller: Caller, depth: number): void {
  if (depth > limits.nesting) throw new ScriptError(`nesting is deeper than the limit of ${limits.nesting}`);
  caller.spend(list.length);
}

function mismatch(operator: string, a: Value, b: Value): ScriptError {
  const operands =
    isList(a) && isList(b) ? "lists of different lengths" : `${describe(a)} and ${describe(b)}`;
  return new ScriptError(`"${operator}" cannot be used on ${operands}`);
}
