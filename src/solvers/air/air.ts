// One atmosphere's planes, in the kernel's memory. kernels/air/state.ts says what the kernel's own planes hold.
import { constants, layouts } from "#generated/air-kernel";
import type { Hasher } from "../../base/hash.ts";
import { wholeLines } from "../../base/kernel-heap.ts";
import { type KernelRecord, kernelRecord } from "../../base/kernel-record.ts";
import { copyPages, type PagedCopy, restorePages } from "../../base/paged-copy.ts";
import { AIR_PRESSURE, SOUND_SPEED } from "../../scene/air-state.ts";
import type { AirKernel } from "./kernel.ts";
import type { Lattice } from "./lattice.ts";

export const { LEAST_VOLUME } = constants;
/** kg/m²: ρ₀ = p₀/c². */
export const AIR_DENSITY = AIR_PRESSURE / (SOUND_SPEED * SOUND_SPEED);

// Bits of a node's `state`.
/** It holds air. */
export const FREE = 1;
/** Its link to the east, or to the north, is open. */
export const OPEN_X = 2;
export const OPEN_Y = 4;
/** No wall covers it, but liquid, powder or a skin does. */
export const FILLED = 8;
/** It is free, in a vessel that keeps its gas. */
export const SEALED = 16;
/** It is free, in a chink between things, which is taken to leak. */
export const VENTED = 32;

// Sorts of loose cell.
export const POWDER = 0;
export const LIQUID = 1;
/** A liquid with a pressure of its own, through which the air presses on what it wets. */
export const FLOWING_LIQUID = 2;

/** What a snapshot holds. Those up to `steadyFlow` are the kernel's. */
const LASTING = {
  gas: Float32Array,
  inflow: Float32Array,
  volume: Float32Array,
  growth: Float32Array,
  give: Float32Array,
  pressure: Float32Array,
  damped: Float32Array,
  coolness: Float32Array,
  smoke: Float32Array,
  velocityX: Float32Array,
  velocityY: Float32Array,
  openX: Float32Array,
  openY: Float32Array,
  steadyFlow: Float32Array,
  /** Which region a free node is in. A chink has its host's number. */
  region: Int32Array,
  /** The share of each node that loose cells take, and the nodes of volume that those have lately freed in a second. */
  looseShare: Float32Array,
  swelling: Float32Array,
  /** A bit for each of 4 × 4 points of a node that lies in a solid cell, in rows from the bottom. */
  solids: Uint16Array,
  /** What most of its loose cells are. */
  looseSort: Uint8Array,
  state: Uint8Array,
} as const;

/** The kernel's other planes, with how many of each there are. */
const SCRATCH = {
  fluxX: 1,
  fluxY: 1,
  carriedX: 1,
  carriedY: 1,
  meanGauge: 1,
  nextVelocities: 2,
  linkCoolnesses: 2,
  linkSmokes: 2,
} as const;

export type Planes = { readonly [Name in keyof typeof LASTING]: (typeof LASTING)[Name]["prototype"] } & {
  readonly [Name in keyof typeof SCRATCH]: Float32Array;
};

/** Nodes. A smaller lattice does not repay waking the threads for each substep. */
const LEAST_THREADED_NODES = 12_000;

export class Air {
  readonly record: KernelRecord<keyof typeof layouts.Air.fields>;
  private readonly offsets = new Map<string, number>();
  private readonly lastingStart: number;
  private readonly lastingBytes: number;
  private views: Planes;

  constructor(
    private readonly kernel: AirKernel,
    readonly lattice: Lattice,
  ) {
    const { count, columns, rows, stride } = lattice;
    const first = wholeLines(layouts.Air.bytes);
    let bytes = first;
    for (const [name, type] of Object.entries(LASTING)) {
      this.offsets.set(name, bytes);
      bytes += wholeLines(count * type.BYTES_PER_ELEMENT);
    }
    this.lastingBytes = bytes - first;
    for (const [name, planes] of Object.entries(SCRATCH)) {
      this.offsets.set(name, bytes);
      bytes += wholeLines(4 * count * planes);
    }
    const address = kernel.heap.allocate(bytes);
    this.lastingStart = address + first;
    this.record = kernelRecord(layouts.Air, kernel.heap.memory, address);
    Object.assign(this.record, { columns, rows, stride, soundSpeed: SOUND_SPEED });
    for (const [name, offset] of this.offsets)
      if (name in layouts.Air.fields) Object.assign(this.record, { [name]: address + offset });
    this.views = this.newViews();
  }

  /** Growth of unshared memory empties every view of it, so ask afresh after another atmosphere is made. */
  get planes(): Planes {
    if (this.views.gas.length === 0) this.views = this.newViews();
    return this.views;
  }

  /** Leaves still air at every node, with every link closed. */
  clear(): void {
    const { gas, volume, pressure, damped, coolness, state } = this.planes;
    new Uint8Array(this.kernel.heap.memory.buffer, this.lastingStart, this.lastingBytes).fill(0);
    for (const plane of [gas, volume, pressure, damped, coolness]) plane.fill(1);
    state.fill(FREE);
  }

  /** Gives a node so much gas, at once and with no sound of its own. */
  setGas(node: number, amount: number): void {
    const { gas, volume, pressure, damped } = this.planes;
    gas[node] = amount;
    pressure[node] = gas[node] / Math.max(volume[node], LEAST_VOLUME);
    damped[node] = pressure[node];
  }

  /** What a node holds, with what is on its way in. */
  comingGas(node: number): number {
    return this.planes.gas[node] + this.planes.inflow[node];
  }

  /** Makes that so much. It comes in over the next step if the node is free, and otherwise at once. */
  feedTo(node: number, amount: number): void {
    const { state, gas, inflow } = this.planes;
    inflow[node] = state[node] & FREE ? amount - gas[node] : 0;
    if (!(state[node] & FREE)) this.setGas(node, amount);
  }

  run(task: number): void {
    const isLarge = task !== constants.TASK_MEASURE && this.lattice.count >= LEAST_THREADED_NODES;
    this.kernel.run(task, this.record.address, isLarge);
  }

  hash(hasher: Hasher): void {
    const { gas, velocityX, velocityY, coolness, smoke } = this.planes;
    for (const { buffer, byteOffset, length } of [gas, velocityX, velocityY, coolness, smoke])
      hasher.words(new Int32Array(buffer, byteOffset, length));
  }

  snapshot(previous?: PagedCopy): PagedCopy {
    return copyPages(this.kernel.heap.memory.buffer, this.lastingStart, this.lastingBytes, previous);
  }

  restore(copy: PagedCopy): void {
    restorePages(copy, this.kernel.heap.memory.buffer, this.lastingStart);
  }

  dispose(): void {
    this.kernel.heap.free(this.record.address);
  }

  private newViews(): Planes {
    const { buffer } = this.kernel.heap.memory;
    const views = Array.from(this.offsets, ([name, offset]) => {
      const type = LASTING[name as keyof typeof LASTING] ?? Float32Array;
      return [name, new type(buffer, this.record.address + offset, this.lattice.count)];
    });
    return Object.fromEntries(views);
  }
}

/** Whether the link on one side of a node is open, by these states. */
export function isOpen(state: Uint8Array, steps: Int32Array, node: number, side: number): boolean {
  return (state[side & 1 ? node + steps[side] : node] & (OPEN_X << (side >> 1))) !== 0;
}
