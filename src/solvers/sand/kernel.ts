import { binary } from "#generated/sand-kernel";
import { ThreadPool, type Work } from "../../base/thread-pool.ts";
import { createMemory, ensureBytes, wasmModule } from "../../base/wasm.ts";

/** Blocks and arrays start on a cache line. */
export const LINE_BYTES = 64;

const compile = wasmModule(binary);

/** The compiled kernel, with the threads and the memory that all of a world's grids share. */
export class SandKernel {
  /** The end of each block in use, by its start. */
  private readonly blocks = new Map<number, number>();

  private constructor(
    readonly memory: WebAssembly.Memory,
    readonly isShared: boolean,
    readonly pool: ThreadPool,
  ) {}

  static async load(threads: number): Promise<SandKernel> {
    const module = await compile(threads > 1);
    const memory = createMemory(1, threads > 1);
    const { exports } = await WebAssembly.instantiate(module, { env: { memory } });
    return new SandKernel(
      memory,
      threads > 1,
      await ThreadPool.start(exports.work as Work, module, memory, threads),
    );
  }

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
