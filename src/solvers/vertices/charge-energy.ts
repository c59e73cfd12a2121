// The potential energy of charges, whose slope is the force in charge-tree.ts:  U = Σ ±k·c₁·c₂ / √(r² + ε²).
import { COULOMB, SOFTENING } from "../../base/force-question.ts";
import { type ChargeNodes, LEAF, MIXED, POLARITIES, POLE_NUMBERS } from "./charge-nodes.ts";
import { repulsion } from "./charge-tree.ts";

/** Two nodes act as points when their radii add up to less than this share of their distance. The error is under 1%. */
const OPENING = 0.25;

const closeness = (x: number, y: number): number => 1 / Math.sqrt(x * x + y * y + SOFTENING * SOFTENING);

/** Joules. */
export function chargeEnergy(nodes: ChargeNodes): number {
  return COULOMB * sumBetween(nodes, 0, 0);
}

function sumBetween(nodes: ChargeNodes, a: number, b: number): number {
  const { centers, radii, firstChildren, soleGroups } = nodes;
  if (soleGroups[a] !== MIXED && soleGroups[a] === soleGroups[b]) return 0;
  const childA = firstChildren[a];
  const childB = firstChildren[b];
  if (childA === LEAF && childB === LEAF) return sumOfPairs(nodes, a, b);
  if (a === b)
    return (
      sumBetween(nodes, childA, childA) +
      sumBetween(nodes, childA, childA + 1) +
      sumBetween(nodes, childA + 1, childA + 1)
    );
  const nearness = closeness(centers[2 * a] - centers[2 * b], centers[2 * a + 1] - centers[2 * b + 1]);
  if ((radii[a] + radii[b]) * nearness < OPENING) return sumOfPoles(nodes, a, b);
  return childB === LEAF || (childA !== LEAF && radii[a] > radii[b])
    ? sumBetween(nodes, childA, b) + sumBetween(nodes, childA + 1, b)
    : sumBetween(nodes, a, childB) + sumBetween(nodes, a, childB + 1);
}

function sumOfPairs(
  { starts, ends, points, strengths, signs, groups }: ChargeNodes,
  a: number,
  b: number,
): number {
  let sum = 0;
  for (let own = starts[a]; own < ends[a]; own++) {
    for (let other = a === b ? own + 1 : starts[b]; other < ends[b]; other++) {
      if (groups[own] === groups[other]) continue;
      const nearness = closeness(
        points[2 * own] - points[2 * other],
        points[2 * own + 1] - points[2 * other + 1],
      );
      sum += repulsion(signs[own], signs[other]) * strengths[own] * strengths[other] * nearness;
    }
  }
  return sum;
}

function sumOfPoles({ poles }: ChargeNodes, a: number, b: number): number {
  let sum = 0;
  for (let first = 0; first < POLARITIES; first++) {
    const own = (POLARITIES * a + first) * POLE_NUMBERS;
    for (let second = 0; second < POLARITIES; second++) {
      const other = (POLARITIES * b + second) * POLE_NUMBERS;
      const nearness = closeness(poles[own] - poles[other], poles[own + 1] - poles[other + 1]);
      sum += repulsion(first - 1, second - 1) * poles[own + 2] * poles[other + 2] * nearness;
    }
  }
  return sum;
}
