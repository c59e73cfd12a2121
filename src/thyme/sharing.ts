// Saved texts name an object, or a set of captured variables, by a label if it is reached in more than one way.
import { type Builtin, builtin, createObject, isClosure, type Scope, toNumber } from "./values.ts";

/** `__shared(1)` is the object with that label. `__shared(1, { … })` runs a block whose locals are its members. */
export const SHARED = "__shared";

/** Operations, for the memory that a label takes. */
const COST_OF_LABEL = 20;

/** `labelled` gives the objects of the texts that are being read together. At other times nothing is shared. */
export function sharedBuiltin(labelled: () => Map<number, Scope> | undefined): Builtin {
  return builtin(SHARED, ([label, block], caller) => {
    caller.spend(COST_OF_LABEL);
    const object = labelled()?.get(toNumber(label)) ?? createObject();
    labelled()?.set(toNumber(label), object);
    if (!isClosure(block)) return object;
    const { bindings } = object;
    return caller.runBody(block.node.body, { type: "scope", role: "block", bindings, parent: block.scope });
  });
}

/** Writes once to find what is shared, and if anything is, again with labels. */
export function withLabels<Result>(write: (labelOf: (scope: Scope) => number | undefined) => Result): Result {
  const seen = new Set<Scope["bindings"]>();
  const labels = new Map<Scope["bindings"], number>();
  const plain = write(({ bindings }) => {
    if (seen.has(bindings) && !labels.has(bindings)) labels.set(bindings, labels.size + 1);
    seen.add(bindings);
    return undefined;
  });
  return labels.size === 0 ? plain : write(({ bindings }) => labels.get(bindings));
}
