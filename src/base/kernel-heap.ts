import { ensureBytes } from "./wasm.ts";

/** Blocks and arrays start on a cache line. */
export const LINE_BYTES = 64;

export const wholeLines = (bytes: number): number => LINE_BYTES * Math.ceil(bytes / LINE_BYTES);

/** Hands out blocks of a kernel's memory. It is meant for a few large ones. */
export class KernelHeap {
  /** The end of each block in use, by its start. */
  private readonly blocks = new Map<number, number>();

  constructor(readonly memory: WebAssembly.Memory) {}

  /** A block of zeros in the first gap that fits. `bytes` is a whole number of lines. */
  allocate(bytes: number): number {
    let address = LINE_BYTES;
    for (const [start, end] of [...this.blocks].sort(([a], [b]) => a - b)) {
      if (address + bytes <= start) break;
      address = end;
    }
    ensureBytes(this.memory, address + bytes);
    new Uint8Array(this.memory.buffer, address, bytes).fill(0);
    this.blocks.set(address, address + bytes);
    return address;
  }

  free(address: number): void {
    this.blocks.delete(address);
  }
}
