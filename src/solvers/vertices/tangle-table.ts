// The kernel's table of tangles for one step; see kernels/vertices/tangles.ts.
import { constants, layouts } from "#generated/vertices-kernel";
import type { Bounds } from "../../base/bounds.ts";
import { type KernelRecord, kernelRecord } from "../../base/kernel-record.ts";
import { scale, type Vector } from "../../base/vector.ts";
import type { VertexKernel } from "./kernel.ts";

/** What the contacts between two things were in a step. A thing is a component, or the key of an entity. */
export interface Overlap {
  readonly first: number;
  readonly second: number;
  /** Of the contacts that overlapped or blocked the way out. */
  readonly bounds: Bounds;
  /** These two are sums over the step's passes. */
  readonly count: number;
  readonly support: number;
}

/** How the first of two things is led out of the second. */
export interface Lead {
  readonly way: Vector;
  /** Outside them, only contacts that overlap are steered. */
  readonly bounds: Bounds;
  /** Newtons, for each contact. */
  readonly mostForce: number;
  readonly isNudge: boolean;
}

export interface Steering {
  /** Newtons. A contact with none is dropped. */
  readonly mostForce: number;
  /** A nudge has none, and leaves the contact's own. */
  readonly normal?: Vector;
}

/** Of a shape, a spring model or a sand grid. */
export const keyOfEntity = (id: number): number => constants.FIRST_OWNER + (id >>> 0);

export class TangleTable {
  private readonly record: KernelRecord<keyof typeof layouts.Tangle.fields>;

  constructor(private readonly kernel: VertexKernel) {
    this.record = kernelRecord(layouts.Tangle, kernel.memory, 0);
  }

  get isOpen(): boolean {
    return this.kernel.state.watchesForTangles !== 0;
  }

  /** From here until `close`, the things that overlap are noted. */
  open(): void {
    this.kernel.exports.watchForTangles();
  }

  /** Those that are added come first among the overlaps. Returns whether there was room. */
  add(first: number, second: number, lead: Lead): boolean {
    // The kernel names the lower of two components first, and an edit may have changed their order.
    if (second < first && first < constants.FIRST_OWNER)
      return this.add(second, first, { ...lead, way: scale(lead.way, -1) });
    const index = this.kernel.exports.addTangle(first, second);
    if (index < 0) return false;
    const record = this.at(index);
    [record.wayX, record.wayY] = lead.way;
    [record.left, record.bottom, record.right, record.top] = lead.bounds;
    record.mostForce = lead.mostForce;
    record.isNudge = Number(lead.isNudge);
    return true;
  }

  /** For a contact between two entities, which the kernel does not find itself. Returns nothing if it is to stay as it is. */
  steer(
    first: number,
    second: number,
    point: Vector,
    normal: Vector,
    gap: number,
    force: number,
  ): Steering | undefined {
    const { exports, state } = this.kernel;
    const mostForce = exports.steer(keyOfEntity(first), keyOfEntity(second), ...point, ...normal, gap, force);
    if (state.nudgeForce > 0) return { mostForce: state.nudgeForce };
    return mostForce < Infinity ? { mostForce, normal: [state.steeredX, state.steeredY] } : undefined;
  }

  close(): Overlap[] {
    const { state } = this.kernel;
    state.watchesForTangles = 0;
    return Array.from({ length: state.tangleCount }, (_, index) => {
      const { first, second, foundLeft, foundBottom, foundRight, foundTop, count, support } = this.at(index);
      return { first, second, bounds: [foundLeft, foundBottom, foundRight, foundTop], count, support };
    });
  }

  private at(index: number): TangleTable["record"] {
    this.record.address = this.kernel.state.tangles + index * layouts.Tangle.bytes;
    return this.record;
  }
}
