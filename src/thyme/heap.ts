// Copying, measuring and hashing all that some values reach. Values share parts, form cycles and nest without
// limit, so each walk remembers what it has seen and keeps its own stack.
import type { Hasher } from "../base/hash.ts";
import { type Binding, isBuiltin, isClosure, isList, isScope, type Scope, type Value } from "./values.ts";

/** Roughly, in list items of 8 bytes: what a list, a scope or a name costs beyond its contents. */
const OVERHEAD = 8;

type Writable<Type> = { -readonly [Key in keyof Type]: Type[Key] };

const isPlain = (value: Value): boolean => typeof value !== "object" || value === null || isBuiltin(value);

/** Copies that share among themselves just as the originals do. Lists never change, so flat ones are not copied. */
export function copyValues<Roots extends readonly Value[]>(roots: Roots): Roots {
  const copies = new Map<unknown, unknown>();
  const unfinished: (() => void)[] = [];
  function once<Copy>(original: unknown, start: () => Copy, finish: (copy: Copy) => void): Copy {
    if (copies.has(original)) return copies.get(original) as Copy;
    const copy = start();
    copies.set(original, copy);
    unfinished.push(() => finish(copy));
    return copy;
  }
  const copyBindings = (bindings: Scope["bindings"]): Scope["bindings"] =>
    once(
      bindings,
      () => new Map<string, Binding>(),
      (copy) => {
        for (const [key, binding] of bindings) copy.set(key, { ...binding, value: copyOf(binding.value) });
      },
    );
  function copyOf<Original extends Value>(value: Original): Original;
  function copyOf(value: Value): Value {
    if (isList(value))
      return once<readonly Value[]>(
        value,
        () => (value.every(isPlain) ? value : []),
        (copy) => {
          if (copy !== value) for (const item of value) (copy as Value[]).push(copyOf(item));
        },
      );
    if (isClosure(value))
      return once(
        value,
        () => ({ ...value }),
        (copy) => {
          copy.scope = copyOf(value.scope);
        },
      );
    if (!isScope(value)) return value;
    return once<Writable<Scope>>(
      value,
      () => ({ ...value, bindings: copyBindings(value.bindings) }),
      (copy) => {
        copy.parent = copyOf(value.parent);
        copy.entered = copyOf(value.entered);
      },
    );
  }
  const copied = copyOf(roots);
  while (unfinished.length > 0) unfinished.pop()?.();
  return copied;
}

/** Meets each list, scope and function once, and each plain value wherever it stands. */
function walk(root: Value, visit: (value: Value) => void): void {
  const seen = new Set<Value>();
  for (const pending = [root]; pending.length > 0; ) {
    const value = pending.pop();
    if (!isPlain(value)) {
      if (seen.has(value)) continue;
      seen.add(value);
    }
    visit(value);
    if (isList(value)) for (const item of value) isPlain(item) ? visit(item) : pending.push(item);
    else if (isClosure(value)) pending.push(value.scope);
    else if (isScope(value)) {
      pending.push(value.parent, value.entered);
      for (const binding of value.bindings.values()) pending.push(binding.value);
    }
  }
}

/** Roughly, in bytes. */
export function memoryOf(root: Value): number {
  let items = 0;
  walk(root, (value) => {
    if (typeof value === "string") items += value.length / 4;
    else if (isList(value)) items += OVERHEAD + value.length;
    else if (isScope(value)) items += OVERHEAD * (2 + value.bindings.size);
    else if (isClosure(value)) items += OVERHEAD + value.node.source.length / 4;
  });
  return 8 * items;
}

/** A script that is only spaced or capitalised another way gives the same hash. */
const withoutLayout = (source: string): string => source.replace(/\s+/g, "").toLowerCase();

export function hashValue(root: Value, hasher: Hasher): void {
  walk(root, (value) => {
    if (typeof value === "number") hasher.number(value);
    else if (isList(value)) hasher.word(value.length);
    else if (isScope(value)) hasher.text([value.native?.source, ...value.bindings.keys()].join());
    else if (isClosure(value)) hasher.text(withoutLayout(value.node.source));
    else hasher.text(isBuiltin(value) ? value.name : String(value));
  });
}
