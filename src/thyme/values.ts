import type { FunctionNode, Literal, Name } from "./syntax.ts";

/** An integer is a `bigint` and a float a `number`, since Thyme tells them apart. */
export type Value = Literal | readonly Value[] | Scope | Closure | Builtin;

export interface Binding {
  readonly spelling: string;
  value: Value;
}

/** A set of names: an object, or the locals of a call. It never exposes a JavaScript object. */
export interface Scope {
  readonly type: "scope";
  readonly bindings: Map<string, Binding>;
  /** Where names that are not found here are looked for. */
  readonly parent: Scope | undefined;
  /** `=` creates a name here, even if a parent has it. True of objects, and false of locals. */
  readonly isObject: boolean;
  /** A missing member becomes an empty object when it is used as one, so unknown settings are accepted. */
  readonly isOpen?: boolean;
}

export interface Closure {
  readonly type: "closure";
  readonly node: FunctionNode;
  readonly scope: Scope;
}

/** What a builtin may ask of the evaluator that calls it. */
export interface Caller {
  call(callee: Value, inputs: readonly Value[]): Value;
  /** Runs a block so that the names it sets land in `object`. */
  enter(object: Scope, block: Value): Value;
  /** Counts work or memory against the budget. */
  spend(operations: number): void;
}

export interface Builtin {
  readonly type: "builtin";
  readonly name: string;
  /** Like a bare block, it runs whenever it is read. */
  readonly runsWhenRead?: boolean;
  run(inputs: readonly Value[], caller: Caller): Value;
}

/** Ends one statement. The next still runs. */
export class ScriptError extends Error {}

export const isList = (value: Value): value is readonly Value[] => Array.isArray(value);

function tagOf(value: Value): string | undefined {
  return typeof value === "object" && value !== null && !isList(value) ? value.type : undefined;
}

export const isScope = (value: Value): value is Scope => tagOf(value) === "scope";
export const isClosure = (value: Value): value is Closure => tagOf(value) === "closure";
export const isBuiltin = (value: Value): value is Builtin => tagOf(value) === "builtin";
export const isNumeric = (value: Value): value is number | bigint =>
  typeof value === "number" || typeof value === "bigint";

export function createObject(members: Readonly<Record<string, Value>> = {}, isOpen = false): Scope {
  const bindings = Object.entries(members).map(
    ([spelling, value]) => [spelling.toLowerCase(), { spelling, value }] as const,
  );
  return { type: "scope", bindings: new Map(bindings), parent: undefined, isObject: true, isOpen };
}

export function bind(scope: Scope, name: Name, value: Value): void {
  const binding = scope.bindings.get(name.key);
  if (binding) binding.value = value;
  else scope.bindings.set(name.key, { spelling: name.spelling, value });
}

export function builtin(name: string, run: Builtin["run"]): Builtin {
  return { type: "builtin", name, run };
}

export function describe(value: Value): string {
  if (value === undefined || value === null) return String(value);
  if (isNumeric(value)) return "a number";
  if (isList(value)) return "a list";
  if (typeof value === "object") return isScope(value) ? "an object" : "a function";
  return typeof value === "string" ? "text" : "a boolean";
}

export function toNumber(value: Value): number {
  if (!isNumeric(value)) throw new ScriptError(`expected a number, not ${describe(value)}`);
  return Number(value);
}
