import { layouts } from "#generated/vertices-kernel";
import { type KernelRecord, kernelRecord } from "../../base/kernel-record.ts";
import { ensureBytes } from "../../base/wasm.ts";
import type { VertexKernel } from "./kernel.ts";
import type { PackedPiece } from "./pieces.ts";
import { SMALL_STEP_RATE } from "./step.ts";

export type ProxyRecord = KernelRecord<keyof typeof layouts.ProxyBody.fields>;
export type LinkRecord = KernelRecord<keyof typeof layouts.Link.fields>;
export type BondRecord = KernelRecord<keyof typeof layouts.Bond.fields>;

/** A vertex and a flat face that moves with a proxy. `gap` is from the vertex's rim, as the step began. */
export type FaceTouch = Readonly<
  Record<
    "vertex" | "proxy" | "owner" | "normalX" | "normalY" | "gap" | "friction" | "mostForce" | "wallShare",
    number
  >
>;

/**
 * The stand-ins for other solvers' bodies during one step; see kernels/vertices/proxy-records.ts. Add all
 * pieces, then all bonds, then the links. A record that is returned is valid until the next call.
 */
export class Proxies {
  private readonly proxyRecord: ProxyRecord;
  private readonly linkRecord: LinkRecord;
  private readonly bondRecord: BondRecord;
  private words = new Int32Array(0);
  private end = 0;
  /** m/s: of any point of any proxy. */
  fastest = 0;

  constructor(private readonly kernel: VertexKernel) {
    this.proxyRecord = kernelRecord(layouts.ProxyBody, kernel.memory, 0);
    this.linkRecord = kernelRecord(layouts.Link, kernel.memory, 0);
    this.bondRecord = kernelRecord(layouts.Bond, kernel.memory, 0);
  }

  /** Forgets the last step's, and makes room for as many as may be added. */
  clear(mostProxies: number): void {
    const { state, freeStart } = this.kernel;
    this.fastest = 0;
    this.end = freeStart + mostProxies * layouts.ProxyBody.bytes;
    Object.assign(state, {
      proxies: freeStart,
      pieces: this.end,
      proxyCount: 0,
      pieceCount: 0,
      linkCount: 0,
      bondCount: 0,
      touchCount: 0,
    });
    this.reserve(0);
  }

  /** Returns the number of a new proxy whose fields are all zero. */
  add(): number {
    const index = this.kernel.state.proxyCount++;
    const start = this.at(index).address / 4;
    this.words.fill(0, start, start + layouts.ProxyBody.bytes / 4);
    return index;
  }

  at(index: number): ProxyRecord {
    this.proxyRecord.address = this.kernel.freeStart + index * layouts.ProxyBody.bytes;
    return this.proxyRecord;
  }

  noteSpeed(speed: number): void {
    this.fastest = Math.max(this.fastest, speed);
  }

  addPiece(proxy: number, piece: PackedPiece): void {
    const start = this.reserve(piece.byteLength);
    this.words.set(piece, start / 4);
    this.words[(start + layouts.Piece.fields.proxy.offset) / 4] = proxy;
    this.kernel.state.pieceCount++;
  }

  /** Returns a new link between two proxies, whose other fields are zero. */
  addLink(a: number, b: number): LinkRecord {
    const { state } = this.kernel;
    if (state.linkCount++ === 0) state.links = this.end = Math.ceil(this.end / 8) * 8;
    this.linkRecord.address = this.reserve(layouts.Link.bytes);
    this.words.fill(0, this.linkRecord.address / 4, this.end / 4);
    this.linkRecord.a = a;
    this.linkRecord.b = b;
    return this.linkRecord;
  }

  /** Returns the number of a new bond, all of whose fields are still to be set. */
  addBond(): number {
    const { state } = this.kernel;
    const index = state.bondCount++;
    if (index === 0) state.bonds = this.end = Math.ceil(this.end / 8) * 8;
    this.reserve(layouts.Bond.bytes);
    return index;
  }

  bondAt(index: number): BondRecord {
    this.bondRecord.address = this.kernel.state.bonds + index * layouts.Bond.bytes;
    return this.bondRecord;
  }

  /** Call it after each search for touches, which forgets those of the pass before. */
  addTouch(touch: FaceTouch): void {
    const { vertex, proxy, owner, normalX, normalY, gap, friction, mostForce, wallShare } = touch;
    this.at(proxy).isTouched = 1;
    this.kernel.exports.addTouch(vertex, proxy, owner, normalX, normalY, gap, friction, mostForce, wallShare);
  }

  /** A whole step in a world that has no vertices. */
  solveAlone(seconds: number): void {
    const smallSteps = Math.max(1, Math.ceil(seconds * SMALL_STEP_RATE - 1e-9));
    this.kernel.state.smallSeconds = seconds / smallSteps;
    for (let done = 0; done < smallSteps; done++) this.kernel.exports.solveProxies();
  }

  private reserve(bytes: number): number {
    this.end += bytes;
    if (this.end > this.words.byteLength) {
      ensureBytes(this.kernel.memory, this.end);
      this.words = new Int32Array(this.kernel.memory.buffer);
    }
    return this.end - bytes;
  }
}
