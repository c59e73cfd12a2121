// Fits the air around its obstacles, after they have moved.
//
// Each node takes the volume that is now left to it and keeps its pressure, so that a wall passes over nodes in
// silence. The gas of each sealed region is then scaled back to what it was, which is Boyle's law. Sound comes from
// `growth`: the rate at which the walls are about to change each volume.
import { AIR_PRESSURE } from "../../scene/air-state.ts";
import { type Air, FILLED, FREE, isOpen, LEAST_VOLUME, OPEN_X, OPEN_Y, SEALED, VENTED } from "./air.ts";
import { SIDES, signOf } from "./lattice.ts";
import type { Obstacles } from "./obstacles.ts";
import { findPockets, GasLedger, type Pocket, sumOver } from "./pockets.ts";
import { filledShare, findLinks, labelRegions, OUTSIDE } from "./regions.ts";

/** A wall is square to a link if the square of that part of its normal is more than this. */
const SQUARE = 0.9;

/** m/s for each atmosphere and each node of volume. More would be unstable in a substep. */
const MOST_GIVE = 60;

/** In a node's state, only while the air is fitted: it has become free, and has no pressure yet. */
const UNKNOWN = 64;
const OPEN_BOTH = FREE | OPEN_X | OPEN_Y;

export interface Fit {
  /** Nodes of volume in each sealed region, by its number. */
  readonly volumes: ReadonlyMap<number, number>;
  /** m/s: how hard the walls stir the air. */
  readonly stirring: number;
  /** Whether walls have closed over gas that had nowhere to go. */
  readonly hasCrushed: boolean;
  /** The filled nodes that hold gas. */
  readonly bubbles: readonly number[];
}

export class Fitter {
  /** The states and the regions as they were. */
  private readonly before: Uint8Array;
  private readonly regionsBefore: Int32Array;
  /** The volume that each free node is to have. */
  private readonly targets: Float32Array;
  /** The free nodes whose volume or pressure may change. */
  private readonly changing: number[] = [];

  constructor(
    private readonly air: Air,
    private readonly obstacles: Obstacles,
  ) {
    this.before = new Uint8Array(air.lattice.count);
    this.regionsBefore = new Int32Array(air.lattice.count);
    this.targets = new Float32Array(air.lattice.count);
  }

  /** `seconds` have passed since the last fit. `gives` holds the `give` of each body, by its number as an owner. */
  fit(seconds: number, gives: ReadonlyMap<number, number>): Fit {
    const { air, obstacles, before, changing } = this;
    const { lattice } = air;
    const { stride } = lattice;
    const { state, region, gas, volume, growth, give, looseShare, swelling } = air.planes;
    const { water } = obstacles.splat;
    before.set(state);
    this.regionsBefore.set(region);
    findLinks(air, obstacles, before);
    const pockets = findPockets(air, obstacles, labelRegions(air));

    const lost: number[] = [];
    const bubbles: number[] = [];
    let hasCrushed = false;
    let stirring = 0;
    changing.length = 0;
    give.fill(0);
    for (let row = 0; row < lattice.rows; row++) {
      const end = lattice.nodeAt(lattice.columns, row);
      for (let node = end - lattice.columns; node < end; node++) {
        const now = state[node];
        if (!(now & FREE)) {
          if (before[node] & FREE) lost.push(node);
          else if (gas[node] > 0 && now & FILLED) bubbles.push(node);
          else if (gas[node] > 0 && volume[node] > 0) hasCrushed = true;
          continue;
        }
        const isClear =
          now === OPEN_BOTH &&
          (state[node - 1] & OPEN_X) !== 0 &&
          (state[node - stride] & OPEN_Y) !== 0 &&
          looseShare[node] + water[node] === 0 &&
          swelling[node] === 0;
        const isAsItWas = volume[node] === 1 && growth[node] === 0 && (before[node] & FREE) !== 0;
        if (isClear && isAsItWas && region[node] === OUTSIDE) continue;
        changing.push(node);
        this.targets[node] = 1;
        growth[node] = 0;
        if (!isClear) this.measure(node);
        if (!(before[node] & FREE)) state[node] |= UNKNOWN;
        stirring = Math.max(stirring, Math.abs(growth[node]));
      }
    }

    this.updateLinks();
    const ledger = new GasLedger(air, obstacles, pockets, before, this.regionsBefore);
    hasCrushed = this.handOver(lost, pockets, ledger) || hasCrushed;
    this.spreadPressure(pockets);
    const volumes = ledger.settle(seconds);
    if (gives.size > 0) this.giveWay(gives, pockets);
    return { volumes, stirring, hasCrushed, bubbles };
  }

  /** Finds the volume and the growth of a free node, and gives each of its closed links the speed of what closes it. */
  private measure(node: number): void {
    const { air, obstacles } = this;
    const { steps, spacing } = air.lattice;
    const { state, growth, swelling, velocityX, velocityY } = air.planes;
    const { weights, flowsX, flowsY, skins } = obstacles.splat;
    const widthX = obstacles.widthOf(node, 0);
    const widthY = obstacles.widthOf(node, 1);
    let room = widthX * widthY * (1 - filledShare(air, obstacles, node));
    let rate = swelling[node] * spacing;
    for (let side = 0; side < SIDES; side++) {
      if (isOpen(state, steps, node, side)) continue;
      const beyond = node + steps[side];
      const walls = obstacles.nearest(node, side);
      const breadth = side >> 1 ? widthX : widthY;
      let speed = 0;
      if (walls) {
        speed = walls.speeds[SIDES * node + side];
        rate += speed * (walls.squareness[SIDES * node + side] > SQUARE ? breadth : 1);
      } else if (state[beyond] & FILLED) {
        // What room a filled node has left goes to its free neighbours.
        const share = 1 / this.freeNeighboursOf(beyond);
        if (skins[beyond] === 0) room += share * breadth * (1 - filledShare(air, obstacles, beyond));
        if (weights[beyond] > 0)
          speed = (signOf(side) * (side >> 1 ? flowsY : flowsX)[beyond]) / weights[beyond];
        rate += speed * breadth + share * swelling[beyond] * spacing;
      }
      (side >> 1 ? velocityY : velocityX)[side & 1 ? beyond : node] = signOf(side) * speed;
    }
    this.targets[node] = Math.max(room, LEAST_VOLUME);
    growth[node] = rate;
  }

  private freeNeighboursOf(node: number): number {
    const { steps } = this.air.lattice;
    const { state } = this.air.planes;
    let count = 0;
    for (let side = 0; side < SIDES; side++)
      if (state[node + steps[side]] & FREE && this.obstacles.isPassable(node, side)) count++;
    return Math.max(1, count);
  }

  /** Tells the kernel which links are open. */
  private updateLinks(): void {
    const { before } = this;
    const { state, openX, openY } = this.air.planes;
    for (let node = 0; node < state.length; node++) {
      if (((state[node] ^ before[node]) & (OPEN_X | OPEN_Y)) === 0) continue;
      openX[node] = state[node] & OPEN_X ? 1 : 0;
      openY[node] = state[node] & OPEN_Y ? 1 : 0;
    }
  }

  /**
   * A node that is no longer free gives its gas to the nearest region that its old links led to. If there is none, and
   * it was sealed, it keeps it: as a bubble if it is filled, and otherwise crushed, still pressing on the walls.
   * Returns whether any was crushed.
   */
  private handOver(
    lost: readonly number[],
    pockets: ReadonlyMap<number, Pocket>,
    ledger: GasLedger,
  ): boolean {
    const { before } = this;
    const { steps } = this.air.lattice;
    const { state, region, gas, volume, growth } = this.air.planes;
    const heirs = new Map<number, number>();
    const sealed = lost.filter((node) => before[node] & SEALED);
    for (const node of sealed)
      for (let side = 0; side < SIDES; side++)
        if (isOpen(before, steps, node, side) && state[node + steps[side]] & FREE)
          heirs.set(node, region[node + steps[side]]);
    for (const [node, heir] of heirs) {
      for (let side = 0; side < SIDES; side++) {
        const next = node + steps[side];
        if (isOpen(before, steps, node, side) && !(state[next] & FREE) && !heirs.has(next))
          heirs.set(next, heir);
      }
    }

    let hasCrushed = false;
    for (const node of lost) {
      const pocket =
        before[node] & VENTED ? ledger.successorAt(node) : pockets.get(heirs.get(node) ?? OUTSIDE);
      if (pocket) {
        pocket.gas += gas[node];
        pocket.volume += volume[node];
      }
      const keeps = (before[node] & SEALED) !== 0 && !heirs.has(node);
      const isCrushed = keeps && !(state[node] & FILLED);
      hasCrushed ||= isCrushed;
      growth[node] = 0;
      if (!isCrushed) volume[node] = 0;
      this.air.setGas(node, keeps ? gas[node] : 0);
    }
    return hasCrushed;
  }

  /** Gives each changing node its new volume. One that has just become free takes after its nearest neighbour. */
  private spreadPressure(pockets: ReadonlyMap<number, Pocket>): void {
    const { air, targets, changing } = this;
    const { steps } = air.lattice;
    const { state, region, gas, volume, pressure, damped, coolness, smoke } = air.planes;
    const unknown: number[] = [];
    for (const node of changing) {
      // What was crushed has a pressure of its own.
      if (volume[node] > 0) state[node] &= ~UNKNOWN;
      if (state[node] & UNKNOWN) unknown.push(node);
    }

    /** The pressure that each new node is given, before the gas that it held is added. */
    const given = new Map<number, number>();
    const inherit = (node: number, from: number, level: number): void => {
      given.set(node, level);
      if (gas[node] > 0) return;
      coolness[node] = coolness[from];
      smoke[node] = smoke[from];
    };
    for (const node of unknown) {
      for (let side = 0; side < SIDES && !given.has(node); side++) {
        const from = node + steps[side];
        if (isOpen(state, steps, node, side) && !(state[from] & UNKNOWN)) inherit(node, from, pressure[from]);
      }
    }
    for (const [node, level] of given) {
      for (let side = 0; side < SIDES; side++) {
        const next = node + steps[side];
        if (isOpen(state, steps, node, side) && state[next] & UNKNOWN && !given.has(next))
          inherit(next, node, level);
      }
    }

    for (const node of changing) {
      if (state[node] & UNKNOWN) {
        const level = given.get(node) ?? pockets.get(region[node])?.firstPressure ?? 1;
        state[node] &= ~UNKNOWN;
        volume[node] = targets[node];
        air.setGas(node, level * targets[node] + gas[node]);
      } else if (volume[node] !== targets[node]) {
        volume[node] = targets[node];
        gas[node] = pressure[node] * targets[node];
        damped[node] = pressure[node];
      }
    }
  }

  /** A light wall yields to the pressure on it, apart from that which is the same throughout its vessel. */
  private giveWay(gives: ReadonlyMap<number, number>, pockets: ReadonlyMap<number, Pocket>): void {
    const { obstacles } = this;
    const { bodies } = obstacles;
    const { state, region, gas, volume, growth, give } = this.air.planes;
    const means = new Map([[OUTSIDE, 1]]);
    for (const [number, { nodes }] of pockets)
      means.set(number, sumOver(nodes, gas) / sumOver(nodes, volume));
    for (const node of this.changing) {
      if (bodies.marks[node] === 0 || state[node] & VENTED) continue;
      for (let side = 0; side < SIDES; side++) {
        const end = SIDES * node + side;
        if (obstacles.nearest(node, side) === bodies)
          give[node] +=
            AIR_PRESSURE * (gives.get(bodies.owners[end]) ?? 0) * Math.sqrt(bodies.squareness[end]);
      }
      give[node] = Math.min(give[node], MOST_GIVE * volume[node]);
      growth[node] -= give[node] * (means.get(region[node]) as number);
    }
  }
}
