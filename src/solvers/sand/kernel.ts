import { binary } from "#generated/sand-kernel";
import { KernelHeap } from "../../base/kernel-heap.ts";
import { ThreadPool, type Work } from "../../base/thread-pool.ts";
import { createMemory, wasmModule } from "../../base/wasm.ts";

const compile = wasmModule(binary);

/** The compiled kernel, with the threads and the memory that all of a world's grids share. */
export class SandKernel extends KernelHeap {
  private constructor(
    memory: WebAssembly.Memory,
    readonly isShared: boolean,
    readonly pool: ThreadPool,
  ) {
    super(memory);
  }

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
}
