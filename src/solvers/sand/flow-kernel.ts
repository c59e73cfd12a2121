// The kernel that makes cells flow; see kernels/flow. It runs in the sand kernel's memory.
import { binary } from "#generated/flow-kernel";
import { LINE_BYTES } from "../../base/kernel-heap.ts";
import { wasmModule } from "../../base/wasm.ts";
import type { SandKernel } from "./kernel.ts";

/** `flow` and `room` are addresses. */
export interface FlowFunctions {
  useFlow(flow: number): void;
  surveyBorder(): void;
  survey(): boolean;
  hasCoverChanged(): boolean;
  isAnyStirred(): boolean;
  stirAll(): void;
  findUnsupported(): number;
  findMembers(): void;
  listShore(): number;
  wakeUnderAir(count: number): void;
  wakeBesideThings(): void;
  wakeBodies(): void;
  loosenPowder(): void;
  countNodes(): number;
  moveMembers(room: number): void;
}

const compile = wasmModule(binary);

export class FlowKernel {
  private roomAddress = 0;
  private roomBytes = 0;

  private constructor(
    readonly sand: SandKernel,
    readonly functions: FlowFunctions,
  ) {}

  static async load(sand: SandKernel): Promise<FlowKernel> {
    const { exports } = await WebAssembly.instantiate(await compile(sand.isShared), {
      env: { memory: sand.memory },
    });
    return new FlowKernel(sand, exports as unknown as FlowFunctions);
  }

  /** The address of room for one step of one grid. Asking again gives up what was there. */
  room(bytes: number): number {
    if (bytes > this.roomBytes) {
      const grown = LINE_BYTES * Math.ceil((1.25 * bytes) / LINE_BYTES);
      this.sand.free(this.roomAddress);
      this.roomAddress = this.roomBytes = 0;
      this.roomAddress = this.sand.allocate(grown);
      this.roomBytes = grown;
    }
    return this.roomAddress;
  }
}
