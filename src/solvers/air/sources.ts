// Putting gas, heat and smoke into the air, and taking them out. Amounts are in nodes of the air outside.
import { type Air, FILLED, FREE, SEALED, VENTED } from "./air.ts";
import { NORTH, SIDES } from "./lattice.ts";
import type { Obstacles } from "./obstacles.ts";
import { OUTSIDE } from "./regions.ts";

/** The most of a node's gas that one reaction takes. */
const MOST_TAKEN = 0.5;
/** Nodes that gas in a liquid or a powder searches for a way out: where it is made, and then under a ceiling. */
const NEAR_SEARCH = 12;
const CEILING_SEARCH = 200;

/** `expanded` is the gas at its own temperature: Q = M·T/T₀. Less than none is taken from the air as it is. */
export function addGas(air: Air, node: number, amount: number, expanded: number, soot: number): void {
  const { coolness, smoke } = air.planes;
  const before = air.comingGas(node);
  const after = before + Math.max(0, expanded);
  if (after > 0) smoke[node] = (before * smoke[node] + soot) / after;
  if (amount > 0) coolness[node] = (before * coolness[node] + amount) / after;
  air.feedTo(
    node,
    amount < 0 ? Math.max(before + amount / coolness[node], (1 - MOST_TAKEN) * before) : after,
  );
}

/** Takes a node's temperature some share of the way to T₀/`target`. It keeps its amount, so its pressure changes. */
export function warm(air: Air, node: number, target: number, share: number): void {
  const { coolness, smoke } = air.planes;
  const before = coolness[node];
  coolness[node] = 1 / (1 / before + share * (1 / target - 1 / before));
  smoke[node] *= coolness[node] / before;
  air.feedTo(node, (air.comingGas(node) * before) / coolness[node]);
}

/** The node whose air reaches a point, given in spacings: the nearest that no wall hides, or else the very nearest. */
export function nodeNear({ lattice }: Air, obstacles: Obstacles, across: number, up: number): number {
  let found = lattice.nodeAt(Math.round(across), Math.round(up));
  if (obstacles.marksAt(found) === 0) return found;
  let least = Infinity;
  for (let row = Math.round(up) - 1; row <= Math.round(up) + 1; row++) {
    for (let column = Math.round(across) - 1; column <= Math.round(across) + 1; column++) {
      const node = lattice.nodeAt(column, row);
      const square = (across - column) * (across - column) + (up - row) * (up - row);
      if (square >= least || !lattice.contains(column, row)) continue;
      if (!obstacles.isInSight(node, across - column, up - row)) continue;
      found = node;
      least = square;
    }
  }
  return found;
}

/** Where gas that is made at a node comes out: there, close by, above, or along a ceiling. Failing that, it stays under it. */
export function outletOf(air: Air, obstacles: Obstacles, node: number): number {
  const { lattice } = air;
  const { state } = air.planes;
  if (!(state[node] & FILLED)) return node;
  const near = searchFilled(air, obstacles, node, NEAR_SEARCH);
  if (near !== undefined) return near;
  const highest = lattice.nodeAt(0, lattice.rows - 1);
  let top = node;
  while (state[top] & FILLED && top < highest && obstacles.isPassable(top, NORTH)) top += lattice.stride;
  return state[top] & FREE ? top : (searchFilled(air, obstacles, top, CEILING_SEARCH) ?? top);
}

/** The nearest free node that a filled one leads to, through at most so many others. */
export function searchFilled(
  air: Air,
  obstacles: Obstacles,
  start: number,
  most: number,
): number | undefined {
  const { lattice } = air;
  const { state } = air.planes;
  const seen = new Set([start]);
  for (const node of seen) {
    for (let side = 0; side < SIDES; side++) {
      const next = node + lattice.steps[side];
      if (!obstacles.isPassable(node, side)) continue;
      if (state[next] & FILLED && seen.size < most) seen.add(next);
      else if (state[next] & FREE && lattice.contains(lattice.columnOf(next), lattice.rowOf(next)))
        return next;
    }
  }
  return undefined;
}

/** Lets the gas that filled nodes hold find a way out. Returns whether any did. */
export function raiseBubbles(air: Air, obstacles: Obstacles, bubbles: readonly number[]): boolean {
  const { state, gas, volume, coolness, smoke } = air.planes;
  let hasBurst = false;
  for (const node of bubbles) {
    const outlet = outletOf(air, obstacles, node);
    if (outlet === node) continue;
    addGas(air, outlet, gas[node] * coolness[node], gas[node], gas[node] * smoke[node]);
    volume[node] = 0;
    air.setGas(node, 0);
    hasBurst ||= (state[outlet] & FREE) !== 0;
  }
  return hasBurst;
}

/** The nodes of a region. */
export function nodesOf(air: Air, number: number): number[] {
  const { lattice } = air;
  const { state, region } = air.planes;
  const nodes: number[] = [];
  for (let row = 0; row < lattice.rows; row++) {
    const end = lattice.nodeAt(lattice.columns, row);
    for (let node = end - lattice.columns; node < end; node++)
      if (region[node] === number && state[node] & FREE) nodes.push(node);
  }
  return nodes;
}

/** A region as one store of gas. The outside has no end. */
export class Reservoir {
  readonly gas: number;
  readonly volume: number;
  private readonly nodes: readonly number[];

  constructor(
    private readonly air: Air,
    number: number,
  ) {
    const { gas, volume } = air.planes;
    this.nodes = number === OUTSIDE ? [] : nodesOf(air, number);
    this.gas = this.nodes.reduce((sum, node) => sum + gas[node], 0);
    this.volume = number === OUTSIDE ? Infinity : this.nodes.reduce((sum, node) => sum + volume[node], 0);
  }

  /** Atmospheres. */
  get pressure(): number {
    return this.volume === Infinity ? 1 : this.gas / this.volume;
  }

  /** A gain is spread by volume and a loss by gas, so that no node is left with less than none. */
  add(amount: number): void {
    const { gas, volume } = this.air.planes;
    for (const node of this.nodes)
      this.air.setGas(
        node,
        gas[node] + amount * (amount > 0 ? volume[node] / this.volume : gas[node] / this.gas),
      );
  }
}

/** Whether a change at a node may alter which regions are sealed. */
export const isShutIn = (air: Air, node: number): boolean =>
  (air.planes.state[node] & (FREE | SEALED | VENTED)) !== FREE;
