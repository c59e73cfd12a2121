import { layouts } from "#generated/vertices-kernel";
import type { Bounds } from "../../base/bounds.ts";
import { type KernelRecord, kernelRecord } from "../../base/kernel-record.ts";
import { length, type Vector } from "../../base/vector.ts";
import { ensureBytes } from "../../base/wasm.ts";
import type { VertexKernel } from "./kernel.ts";
import type { PackedPiece } from "./pieces.ts";
import { SUBSTEP_RATE } from "./step.ts";

export type ProxyRecord = KernelRecord<keyof typeof layouts.ProxyBody.fields>;
export type CopiedRowRecord = KernelRecord<keyof typeof layouts.CopiedRow.fields>;
export type RowRecord = KernelRecord<keyof typeof layouts.Row.fields>;

/** A vertex and a flat face that moves with a proxy. `gap` is from the vertex's rim, as the step began. */
export type FaceContact = Readonly<
  Record<
    "vertex" | "proxy" | "owner" | "normalX" | "normalY" | "gap" | "friction" | "mostForce" | "wallShare",
    number
  >
>;

/**
 * The stand-ins for other solvers' bodies during one step; see kernels/vertices/proxy-records.ts. Add all
 * pieces, then all constraint rows, then the copied rows. A record that is returned is valid until the next call.
 */
export class Proxies {
  private readonly proxyRecord: ProxyRecord;
  private readonly copiedRowRecord: CopiedRowRecord;
  private readonly rowRecord: RowRecord;
  private words = new Int32Array(0);
  private end = 0;
  /** m/s: of any point of any proxy. */
  fastest = 0;

  constructor(private readonly kernel: VertexKernel) {
    this.proxyRecord = kernelRecord(layouts.ProxyBody, kernel.memory, 0);
    this.copiedRowRecord = kernelRecord(layouts.CopiedRow, kernel.memory, 0);
    this.rowRecord = kernelRecord(layouts.Row, kernel.memory, 0);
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
      copiedRowCount: 0,
      rowCount: 0,
      contactCount: 0,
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

  /** A proxy within these bounds asks for passes by its speed, or by its speed against the vertices near it if that is less. */
  noteSpeed(bounds: Bounds, velocity: Vector, rimSpeed: number): void {
    const speed = Math.min(length(velocity), this.kernel.exports.speedNear(...bounds, ...velocity));
    if (speed + rimSpeed > this.fastest) this.fastest = speed + rimSpeed;
  }

  addPiece(proxy: number, piece: PackedPiece): void {
    const start = this.reserve(piece.byteLength);
    this.words.set(piece, start / 4);
    this.words[(start + layouts.Piece.fields.proxy.offset) / 4] = proxy;
    this.kernel.state.pieceCount++;
  }

  /** Returns a new copied row between two proxies, whose other fields are zero. */
  addCopiedRow(a: number, b: number): CopiedRowRecord {
    const { state } = this.kernel;
    if (state.copiedRowCount++ === 0) state.copiedRows = this.end = Math.ceil(this.end / 8) * 8;
    this.copiedRowRecord.address = this.reserve(layouts.CopiedRow.bytes);
    this.words.fill(0, this.copiedRowRecord.address / 4, this.end / 4);
    this.copiedRowRecord.a = a;
    this.copiedRowRecord.b = b;
    return this.copiedRowRecord;
  }

  get copiedRowCount(): number {
    return this.kernel.state.copiedRowCount;
  }

  copiedRowAt(index: number): CopiedRowRecord {
    this.copiedRowRecord.address = this.kernel.state.copiedRows + index * layouts.CopiedRow.bytes;
    return this.copiedRowRecord;
  }

  /** Returns the number of a new row, all of whose fields are still to be set. */
  addRow(): number {
    const { state } = this.kernel;
    const index = state.rowCount++;
    if (index === 0) state.rows = this.end = Math.ceil(this.end / 8) * 8;
    this.reserve(layouts.Row.bytes);
    return index;
  }

  rowAt(index: number): RowRecord {
    this.rowRecord.address = this.kernel.state.rows + index * layouts.Row.bytes;
    return this.rowRecord;
  }

  /** m/s at which the ends of a row close:  n·(vₐ − v_b) + leverA·ωₐ − leverB·ω_b, or 0 if they part. */
  approachOf({ a, b, normalX, normalY, leverA, leverB }: RowRecord | CopiedRowRecord): number {
    const speedOf = (proxy: number, lever: number): number => {
      const { velocityX, velocityY, spin } = this.at(proxy);
      return normalX * velocityX + normalY * velocityY + lever * spin;
    };
    return Math.max(0, speedOf(a, leverA) - speedOf(b, leverB));
  }

  /** Call it after each search for contacts, which forgets those of the pass before. */
  addContact(contact: FaceContact): void {
    const { vertex, proxy, owner, normalX, normalY, gap, friction, mostForce, wallShare } = contact;
    this.at(proxy).isTouched = 1;
    this.kernel.exports.addContact(
      vertex,
      proxy,
      owner,
      normalX,
      normalY,
      gap,
      friction,
      mostForce,
      wallShare,
    );
  }

  /** The solver substeps that the last step took, which had this length. */
  substepsIn(seconds: number): number {
    return Math.round(seconds / this.kernel.state.substepSeconds);
  }

  /** A whole step in a world that has no vertices. */
  solveAlone(seconds: number): void {
    const substeps = Math.max(1, Math.ceil(seconds * SUBSTEP_RATE - 1e-9));
    this.kernel.state.substepSeconds = seconds / substeps;
    for (let done = 0; done < substeps; done++) this.kernel.exports.solveProxies();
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
