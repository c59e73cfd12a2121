import type { Logic, Operation } from "../../../scene/kinds/logic.ts";

/** Components in the order in which they run, with their wires as places in that order. It never changes. */
export interface Circuit {
  readonly components: readonly Logic[];
  readonly placeOf: ReadonlyMap<number, number>;
  readonly inputs: readonly (readonly number[])[];
}

/** Each comes after those that it takes values from. In a loop, the lowest id comes last, and so feeds back. */
export function arrange(unordered: Iterable<Logic>): Circuit {
  const byId = new Map(
    [...unordered].sort((a, b) => a.id - b.id).map((component) => [component.id, component]),
  );
  const components: Logic[] = [];
  const seen = new Set<number>();
  for (const first of byId.keys()) {
    for (const pending: (number | Logic)[] = [first]; pending.length > 0; ) {
      const next = pending.pop() as number | Logic;
      if (typeof next !== "number") components.push(next);
      else if (!seen.has(next) && byId.has(next)) {
        seen.add(next);
        const component = byId.get(next) as Logic;
        pending.push(component);
        for (const id of [...component.inputs, ...component.pc].reverse()) pending.push(id);
      }
    }
  }
  const placeOf = new Map(components.map(({ id }, place) => [id, place]));
  const inputs = components.map((component) => component.inputs.flatMap((id) => placeOf.get(id) ?? []));
  return { components, placeOf, inputs };
}

const COMPARISONS: Readonly<Record<Logic["comparison"], (left: number, right: number) => boolean>> = {
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  "==": (left, right) => left === right,
  "!=": (left, right) => left !== right,
  ">=": (left, right) => left >= right,
  ">": (left, right) => left > right,
};

/** The operations that only work on their inputs, and so can be repeated. A missing input is 0. */
export const ARITHMETIC: Partial<Record<Operation, (inputs: readonly number[], component: Logic) => number>> =
  {
    add: (inputs) => inputs.reduce((sum, each) => sum + each, 0),
    subtract: ([first = 0, ...others]) => others.reduce((rest, each) => rest - each, first),
    multiply: ([first = 0, ...others]) => others.reduce((product, each) => product * each, first),
    divide: ([first = 0, ...others]) => others.reduce((quotient, each) => quotient / each, first),
    compare: ([left = 0, right = 0], { comparison }) => Number(COMPARISONS[comparison](left, right)),
    select: ([test = 0, yes = 0, no = 0]) => (test !== 0 ? yes : no),
    display: ([value = 0]) => value,
  };
