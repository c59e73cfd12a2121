// The forces between charges, by a tree code. With s the span from the other charge and ε the softening:
//   F = k·c₁·c₂·s / (|s|² + ε²)^(3/2),   where a charge of 0 counts as ±1, whichever attracts.
// The tree parts groups before it parts any one group, so each group is one run of the order, and is easily skipped.

/** N·m². Two charges of 1 that are 1 m apart push with half a vertex's weight. */
export const COULOMB = 0.1;
/** Metres: a vertex's radius. It keeps the force finite when charges meet. */
export const SOFTENING = 0.05;

/** A node is taken whole when it is narrower than this share of its distance. */
const OPENING = 0.3;
const LEAF_CHARGES = 8;

export interface PointCharge {
  readonly x: number;
  readonly y: number;
  readonly charge: number;
  /** Charges of one group do not act on each other. */
  readonly group: number;
}

/** Stands for all the positive, the negative or the zero charges of a node, so that opposites never cancel. */
interface Pole {
  x: number;
  y: number;
  strength: number;
  readonly sign: number;
}

interface TreeNode {
  readonly start: number;
  readonly end: number;
  readonly x: number;
  readonly y: number;
  /** The square of the distance within which it must be opened. */
  readonly reachSquared: number;
  readonly poles: readonly Pole[];
  readonly children: readonly TreeNode[];
}

/** Returns x, y for each charge. */
export function chargeForces(charges: readonly PointCharge[]): Float64Array {
  const groups = new Map<number, number[]>();
  charges.forEach(({ group }, index) => {
    if (!groups.get(group)?.push(index)) groups.set(group, [index]);
  });
  const forces = new Float64Array(2 * charges.length);
  if (groups.size < 2) return forces;
  const order: number[] = [];
  const root = build(charges, [...groups.values()], order);
  const sorted = order.map((index) => ({ ...poleOf(charges[index]), group: charges[index].group }));

  for (let start = 0, end = 0; start < sorted.length; start = end) {
    while (end < sorted.length && sorted[end].group === sorted[start].group) end++;
    for (let place = start; place < end; place++)
      forces.set(forceOn(sorted[place], start, end, root, sorted), 2 * order[place]);
  }
  return forces;
}

const poleOf = ({ x, y, charge }: PointCharge): Pole => ({
  x,
  y,
  strength: Math.abs(charge) || 1,
  sign: Math.sign(charge),
});

/** `start` and `end` bound the charge's own group. */
function forceOn(
  own: Pole,
  start: number,
  end: number,
  root: TreeNode,
  sorted: readonly Pole[],
): [number, number] {
  let [forceX, forceY] = [0, 0];
  const feel = ({ x, y, strength, sign }: Pole): void => {
    const dx = own.x - x;
    const dy = own.y - y;
    const squared = dx * dx + dy * dy + SOFTENING * SOFTENING;
    const push = (sign * own.sign > 0 ? strength : -strength) / (squared * Math.sqrt(squared));
    forceX += push * dx;
    forceY += push * dy;
  };
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.start >= start && node.end <= end) continue;
    const isForeign = node.end <= start || node.start >= end;
    const distanceSquared = (own.x - node.x) * (own.x - node.x) + (own.y - node.y) * (own.y - node.y);
    if (isForeign && distanceSquared > node.reachSquared) for (const pole of node.poles) feel(pole);
    else if (node.children.length > 0) pending.push(node.children[0], node.children[1]);
    else
      for (let other = node.start; other < node.end; other++)
        if (other < start || other >= end) feel(sorted[other]);
  }
  return [COULOMB * own.strength * forceX, COULOMB * own.strength * forceY];
}

/** Halves the bundles along the longer side, and appends their charges to `order`. */
function build(charges: readonly PointCharge[], bundles: number[][], order: number[]): TreeNode {
  let [left, bottom, right, top, count] = [Infinity, Infinity, -Infinity, -Infinity, 0];
  const poles = [-1, 0, 1].map((sign): Pole => ({ x: 0, y: 0, strength: 0, sign }));
  for (const bundle of bundles) {
    for (const index of bundle) {
      const { x, y, strength, sign } = poleOf(charges[index]);
      left = Math.min(left, x);
      right = Math.max(right, x);
      bottom = Math.min(bottom, y);
      top = Math.max(top, y);
      const pole = poles[sign + 1];
      pole.strength += strength;
      pole.x += ((x - pole.x) * strength) / pole.strength;
      pole.y += ((y - pole.y) * strength) / pole.strength;
      count++;
    }
  }
  const start = order.length;
  let children: TreeNode[] = [];
  if (count <= LEAF_CHARGES) order.push(...bundles.flat());
  else {
    const axis = right - left > top - bottom ? "x" : "y";
    const parts = bundles.length > 1 ? bundles : bundles[0].map((index) => [index]);
    parts.sort((a, b) => charges[a[0]][axis] - charges[b[0]][axis]);
    const middle = parts.length >> 1;
    children = [parts.slice(0, middle), parts.slice(middle)].map((half) => build(charges, half, order));
  }
  const reach = Math.max(right - left, top - bottom) / OPENING;
  return {
    start,
    end: order.length,
    x: (left + right) / 2,
    y: (bottom + top) / 2,
    reachSquared: reach * reach,
    poles: poles.filter(({ strength }) => strength > 0),
    children,
  };
}
