import { InputError } from "../base/errors.ts";
import { applyBinary, applyUnary, isTrue } from "./operators.ts";
import type { Expression, Name, Statement } from "./syntax.ts";
import {
  bind,
  type Caller,
  createObject,
  describe,
  isBuiltin,
  isClosure,
  isList,
  isScope,
  type Scope,
  ScriptError,
  toNumber,
  type Value,
} from "./values.ts";

/** Calls within calls, about as in Algodoo. */
const DEEPEST_CALL = 66;
/** Expressions within expressions, across all calls. It keeps well inside every engine's stack. */
const DEEPEST_EXPRESSION = 1000;

/** Ends the whole run, not only one statement. */
export class BudgetError extends InputError {}

export interface Host {
  /** A statement failed. The next one still runs. */
  warn(message: string, line: number): void;
}

/** Runs parsed Thyme. A script reaches nothing but the scopes it is given. */
export class Evaluator implements Caller {
  private calls = 0;
  private depth = 0;
  /** Of the statement that is running. */
  line = 0;

  /** `budget` is how many operations may still be done. */
  constructor(
    private readonly host: Host,
    public budget: number,
  ) {}

  spend(operations: number): void {
    this.budget -= operations;
    if (this.budget < 0) throw new BudgetError("the script does more work than the limit allows", this.line);
  }

  /** Returns the value of the last statement. */
  run(statements: readonly Statement[], scope: Scope): Value {
    const { calls, depth } = this;
    let result: Value;
    for (const { expression, line } of statements) {
      this.line = line;
      try {
        result = this.evaluate(expression, scope);
      } catch (error) {
        [this.calls, this.depth] = [calls, depth];
        if (!(error instanceof ScriptError)) throw error;
        this.host.warn(error.message, line);
        result = undefined;
      }
    }
    return result;
  }

  call(callee: Value, inputs: readonly Value[]): Value {
    if (isBuiltin(callee)) return callee.run(inputs, this);
    if (isList(callee)) return itemOf(callee, inputs[0], this);
    if (!isClosure(callee)) throw new ScriptError(`${describe(callee)} cannot be called`);
    const locals: Scope = { type: "scope", bindings: new Map(), parent: callee.scope, isObject: false };
    callee.node.parameters?.forEach((name, index) => {
      bind(locals, name, inputs[index]);
    });
    return this.runBody(callee.node.body, locals);
  }

  enter(object: Scope, block: Value): Value {
    if (!isClosure(block)) throw new ScriptError(`expected a block in braces, not ${describe(block)}`);
    return this.runBody(block.node.body, { ...object, parent: block.scope });
  }

  /** Gives the result of a bare block, and any other value as it is. */
  read(value: Value): Value {
    const runs = isClosure(value)
      ? value.node.parameters === undefined
      : isBuiltin(value) && value.runsWhenRead;
    return runs ? this.call(value, []) : value;
  }

  private runBody(body: readonly Statement[], scope: Scope): Value {
    if (++this.calls > DEEPEST_CALL)
      throw new ScriptError(`calls go deeper than the limit of ${DEEPEST_CALL}`);
    const result = this.run(body, scope);
    this.calls--;
    return result;
  }

  private evaluate(node: Expression, scope: Scope): Value {
    this.spend(1);
    if (++this.depth > DEEPEST_EXPRESSION) throw new ScriptError("an expression is too long");
    const value = this.valueOf(node, scope);
    this.depth--;
    return value;
  }

  private valueOf(node: Expression, scope: Scope): Value {
    switch (node.type) {
      case "literal":
        return node.value;
      case "list":
        return node.items.map((item) => this.evaluate(item, scope));
      case "function":
        return { type: "closure", node, scope };
      case "name":
        return this.read(ownerOf(node.name, scope)?.bindings.get(node.name.key)?.value);
      case "member":
        return this.read(this.objectAt(node.object, scope).bindings.get(node.name.key)?.value);
      case "call": {
        const callee = this.evaluate(node.callee, scope);
        if (callee === undefined) throw new ScriptError(`${pathOf(node.callee)} is not known`);
        return this.call(
          callee,
          node.inputs.map((input) => this.evaluate(input, scope)),
        );
      }
      case "unary":
        return applyUnary(node.operator, this.operand(node.operand, scope), this);
      case "binary":
        return applyBinary(
          node.operator,
          this.operand(node.left, scope),
          this.operand(node.right, scope),
          this,
        );
      case "choice":
        return this.operand(isTrue(this.operand(node.test, scope)) ? node.yes : node.no, scope);
      case "enter":
        return this.enter(this.objectAt(node.object, scope), this.evaluate(node.block, scope));
      case "assign":
        return this.assign(node.target, node.declares, this.evaluate(node.value, scope), scope);
    }
  }

  private operand(node: Expression, scope: Scope): Value {
    return this.read(this.evaluate(node, scope));
  }

  private assign(target: Expression, declares: boolean, value: Value, scope: Scope): Value {
    if (target.type === "member") bind(this.objectAt(target.object, scope), target.name, value);
    else if (target.type === "name") bind(declares ? scope : homeOf(target.name, scope), target.name, value);
    return value;
  }

  private objectAt(node: Expression, scope: Scope): Scope {
    if (node.type !== "name" && node.type !== "member") return asObject(this.evaluate(node, scope), node);
    const owner =
      node.type === "member"
        ? this.objectAt(node.object, scope)
        : (ownerOf(node.name, scope) ?? rootOf(scope));
    if (owner.isOpen && !owner.bindings.has(node.name.key)) bind(owner, node.name, createObject({}, true));
    return asObject(this.read(owner.bindings.get(node.name.key)?.value), node);
  }
}

function ownerOf(name: Name, scope: Scope): Scope | undefined {
  let owner: Scope | undefined = scope;
  while (owner && !owner.bindings.has(name.key)) owner = owner.parent;
  return owner;
}

/** `=` changes the nearest name, but never looks past the object whose block is running. */
function homeOf(name: Name, scope: Scope): Scope {
  let home = scope;
  while (home.parent && !home.isObject && !home.bindings.has(name.key)) home = home.parent;
  return home;
}

function rootOf(scope: Scope): Scope {
  return scope.parent ? rootOf(scope.parent) : scope;
}

function asObject(value: Value, node: Expression): Scope {
  if (!isScope(value)) throw new ScriptError(`${pathOf(node)} is ${describe(value)}, not an object`);
  return value;
}

function pathOf(node: Expression): string {
  if (node.type === "member") return `${pathOf(node.object)}.${node.name.spelling}`;
  return node.type === "name" ? node.name.spelling : "the value";
}

/** `list(2)` is one item, and `list([0, 2])` several. */
function itemOf(list: readonly Value[], index: Value, caller: Caller): Value {
  const at = (each: Value): Value => {
    const position = Math.trunc(toNumber(each));
    if (!(position >= 0 && position < list.length))
      throw new ScriptError(`a list of ${list.length} has no item ${position}`);
    return list[position];
  };
  if (!isList(index)) return at(index);
  caller.spend(index.length);
  return index.map(at);
}
