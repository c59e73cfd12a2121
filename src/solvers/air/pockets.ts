// The gas of the regions that do not reach the edges. A vessel keeps its own. A chink shares that of the air which it
// was pinched off from, its host, so a sealed room loses nothing to the heap on its floor.
import { type Air, FILLED, FREE, LEAST_VOLUME, OPEN_X, OPEN_Y, SEALED, VENTED } from "./air.ts";
import { SIDES } from "./lattice.ts";
import type { Obstacles } from "./obstacles.ts";
import { Boundary, LEAST_VESSEL, OUTSIDE } from "./regions.ts";
import { COVERED } from "./walls.ts";

/** A chink holds gas that has been driven in to this many times its host's pressure, as a blast's is, till that falls. */
const CHARGED_RATIO = 1.3;
/** 1/s at which a chink's pressure returns to its host's. */
const VENTING_RATE = 20;
/** Nodes across which a new chink looks for a host. */
const HOST_REACH = 16;
/** 1/s at which a volume that is known only roughly follows its measure. Till then it follows its walls' speeds. */
const ROUGH_RATE = 10;
/** The most by which the two may differ, as a ratio. */
const MOST_MISFIT = 1.3;

export function sumOver(nodes: readonly number[], plane: Float32Array): number {
  let sum = 0;
  for (const node of nodes) sum += plane[node];
  return sum;
}

export class Pocket {
  readonly boundary = new Boundary();
  readonly nodes: number[] = [];
  /** What it held before the walls moved. */
  gas = 0;
  volume = 0;
  /** How many of its nodes were in each region. */
  readonly origins = new Map<number, number>();

  constructor(readonly number: number) {}

  get isVessel(): boolean {
    return this.nodes.length >= LEAST_VESSEL && this.boundary.isVessel;
  }

  /** The region that most of it was in, if it is not wholly new. */
  get origin(): number | undefined {
    return [...this.origins].sort((a, b) => b[1] - a[1])[0]?.[0];
  }

  /** For one that is wholly new. A piston, or a liquid of cells, leaves a vacuum as it draws back. Any other hollow has air. */
  get firstPressure(): number {
    const { isRough, hasBody, hasFill } = this.boundary;
    return this.isVessel && !isRough && (hasBody || hasFill) ? 0 : 1;
  }
}

/** `sizes` has an entry for each region. A speck of air in a liquid or a powder counts as part of that. */
export function findPockets(air: Air, obstacles: Obstacles, sizes: readonly number[]): Map<number, Pocket> {
  const { lattice } = air;
  const { state, region } = air.planes;
  const pockets = new Map<number, Pocket>();
  for (let number = OUTSIDE + 1; number < sizes.length; number++) pockets.set(number, new Pocket(number));
  for (let row = 0; row < lattice.rows && pockets.size > 0; row++) {
    const end = lattice.nodeAt(lattice.columns, row);
    for (let node = end - lattice.columns; node < end; node++) {
      if (region[node] === OUTSIDE || !(state[node] & FREE)) continue;
      const pocket = pockets.get(region[node]) as Pocket;
      pocket.nodes.push(node);
      const isInner =
        state[node] === (FREE | OPEN_X | OPEN_Y) &&
        state[node - 1] & OPEN_X &&
        state[node - lattice.stride] & OPEN_Y;
      if (!isInner) pocket.boundary.add(air, obstacles, node);
    }
  }
  for (const [number, { nodes, boundary }] of pockets) {
    if (nodes.length >= LEAST_VESSEL || !boundary.hasFill) continue;
    for (const node of nodes) state[node] = FILLED;
    pockets.delete(number);
  }
  return pockets;
}

/** Takes stock of the pockets before the air is fitted, and gives each its gas back afterwards. */
export class GasLedger {
  private readonly vessels: Pocket[] = [];
  private readonly chinks: Pocket[] = [];
  /** The vessel that has the most of each old region. */
  private readonly successors = new Map<number, Pocket>();

  constructor(
    private readonly air: Air,
    private readonly obstacles: Obstacles,
    private readonly pockets: ReadonlyMap<number, Pocket>,
    before: Uint8Array,
    private readonly regionsBefore: Int32Array,
  ) {
    const { gas, volume } = air.planes;
    for (const pocket of pockets.values()) {
      const { nodes, origins } = pocket;
      pocket.gas = sumOver(nodes, gas);
      pocket.volume = sumOver(nodes, volume);
      for (let first = 0, next = 0; first < nodes.length; first = next) {
        // Neighbours mostly come from one region, so they are counted by runs.
        const originOf = (node: number): number => (before[node] & FREE ? regionsBefore[node] : -1);
        const origin = originOf(nodes[first]);
        while (next < nodes.length && originOf(nodes[next]) === origin) next++;
        if (origin >= 0) origins.set(origin, (origins.get(origin) ?? 0) + next - first);
      }
      (pocket.isVessel ? this.vessels : this.chinks).push(pocket);
    }
    for (const vessel of this.vessels) {
      const { origin = OUTSIDE, origins } = vessel;
      const rival = this.successors.get(origin)?.origins.get(origin) ?? 0;
      if (origin !== OUTSIDE && (origins.get(origin) as number) > rival) this.successors.set(origin, vessel);
    }
  }

  /** The vessel that follows on the region which a node was in. */
  successorAt(node: number): Pocket | undefined {
    return this.successors.get(this.regionsBefore[node]);
  }

  /** Call it once each node has its new volume. Returns the volume of each sealed region, by its number. */
  settle(seconds: number): Map<number, number> {
    const sealed = [...this.vessels];
    const hosts = this.chinks.map((chink) => this.hostOf(chink));
    const pressures = new Map([...new Set(hosts)].map((host) => [host, host ? this.pressureOf(host) : 1]));
    for (const [index, chink] of this.chinks.entries()) {
      const around = pressures.get(hosts[index]) as number;
      if (this.pressureOf(chink) > CHARGED_RATIO * Math.max(1, around)) sealed.push(chink);
      else this.vent(chink, hosts[index], around, seconds);
    }
    return new Map(sealed.map((pocket) => [pocket.number, this.conserve(pocket, seconds)]));
  }

  private pressureOf({ nodes }: Pocket): number {
    const { gas, volume } = this.air.planes;
    return sumOver(nodes, gas) / sumOver(nodes, volume);
  }

  /** A chink that has opened between things at rest belongs to the nearest air beyond them. */
  private hostOf({ origin, nodes }: Pocket): Pocket | undefined {
    if (origin !== undefined || this.vessels.length === 0) return this.successors.get(origin ?? OUTSIDE);
    const { lattice } = this.air;
    const { state, region } = this.air.planes;
    const { cells, scenery } = this.obstacles;
    const isWalled = Array<boolean>(SIDES).fill(false);
    for (let reach = 1; reach <= HOST_REACH; reach++) {
      for (let side = 0; side < SIDES; side++) {
        const node = nodes[0] + reach * lattice.steps[side];
        isWalled[side] ||= ((cells.marks[node] | scenery.marks[node]) & (COVERED | (1 << (side ^ 1)))) !== 0;
        if (isWalled[side] || !(state[node] & FREE)) continue;
        const pocket = this.pockets.get(region[node]);
        if (!pocket || this.vessels.includes(pocket)) return pocket;
      }
    }
    return undefined;
  }

  /** Its nodes become part of its host. */
  private vent(chink: Pocket, host: Pocket | undefined, around: number, seconds: number): void {
    const { state, region, volume, growth, pressure } = this.air.planes;
    const kept = Math.max(0, 1 - VENTING_RATE * seconds);
    for (const node of chink.nodes) {
      state[node] |= VENTED;
      region[node] = host?.number ?? OUTSIDE;
      growth[node] = 0;
      this.air.setGas(node, volume[node] * (around + kept * (pressure[node] - around)));
      host?.nodes.push(node);
    }
    if (!host) return;
    host.gas += chink.gas;
    host.volume += chink.volume;
  }

  /** Returns the region's volume. One that has only now been shut keeps its pressure. */
  private conserve(pocket: Pocket, seconds: number): number {
    const { nodes, boundary, origin } = pocket;
    const { state, gas, volume } = this.air.planes;
    const measured = sumOver(nodes, volume);
    const held = sumOver(nodes, gas);
    for (const node of nodes) if (!(state[node] & VENTED)) state[node] |= SEALED;
    const isNew = pocket.origins.size === 0 ? pocket.volume === 0 : origin === OUTSIDE;
    if (isNew || held === 0) return measured;

    const kept = boundary.isRough ? Math.max(0, 1 - ROUGH_RATE * seconds) : 0;
    const misfit = Math.max(
      1 / MOST_MISFIT,
      Math.min(MOST_MISFIT, 1 + kept * (pocket.volume / measured - 1)),
    );
    const factor = pocket.gas / held;
    if (factor === 1 && misfit === 1) return measured;
    // Rounding must not add up, so what it takes from one node is given to the next.
    let owed = 0;
    for (const node of nodes) {
      const exact = gas[node] * factor + owed;
      volume[node] = Math.max(volume[node] * misfit, LEAST_VOLUME);
      this.air.setGas(node, Math.max(0, exact));
      owed = exact - gas[node];
    }
    return measured * misfit;
  }
}
