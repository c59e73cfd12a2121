import { binary } from "#generated/air-kernel";
import { KernelHeap } from "../../base/kernel-heap.ts";
import { ThreadPool, type Work } from "../../base/thread-pool.ts";
import { createMemory, wasmModule } from "../../base/wasm.ts";

const compile = wasmModule(binary);

/** The compiled kernel, with the threads and the memory that all of a world's atmospheres share. */
export class AirKernel {
  readonly heap: KernelHeap;
  /** Until this settles, the caller's thread does all the work, with the same results. */
  readonly started: Promise<void>;
  private readonly work: Work;
  private pool: ThreadPool | undefined;

  private constructor(module: WebAssembly.Module, threads: number) {
    const memory = createMemory(1, threads > 1);
    this.heap = new KernelHeap(memory);
    this.work = new WebAssembly.Instance(module, { env: { memory } }).exports.work as Work;
    this.started = ThreadPool.start(this.work, module, memory, threads).then((pool) => {
      this.pool = pool;
    });
  }

  /** Most worlds have no atmosphere, so the memory and the threads wait for a call to what this returns. */
  static async prepare(threads: number): Promise<() => AirKernel> {
    const module = await compile(threads > 1);
    return () => new AirKernel(module, threads);
  }

  run(task: number, address: number, isLarge: boolean): void {
    if (this.pool) this.pool.run(task, address, isLarge);
    else this.work(task, address, 0, 1);
  }

  dispose(): void {
    void this.started.then(() => this.pool?.dispose());
  }
}
