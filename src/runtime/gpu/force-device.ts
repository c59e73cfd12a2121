import type { ForceQuestion } from "../../base/force-question.ts";
import { shaders, TILE_POINTS } from "./shaders.ts";

/** The x and y of a force. */
const FORCE_BYTES = 8;

/** Answers questions about forces on one GPU. Once the GPU is lost, every answer is a rejection. */
export class ForceDevice {
  private constructor(
    private readonly device: GPUDevice,
    private readonly pipelines: Record<ForceQuestion["law"], GPUComputePipeline>,
  ) {}

  /** None if there is no adapter. */
  static async open(gpu: GPU | undefined): Promise<ForceDevice | undefined> {
    const adapter = await gpu?.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter) return undefined;
    const device = await adapter.requestDevice();
    const compile = (code: string): Promise<GPUComputePipeline> =>
      device.createComputePipelineAsync({
        layout: "auto",
        compute: { module: device.createShaderModule({ code }) },
      });
    const [charges, attraction] = await Promise.all([compile(shaders.charges), compile(shaders.attraction)]);
    return new ForceDevice(device, { charges, attraction });
  }

  async answer({ law, count, records }: ForceQuestion): Promise<Float32Array> {
    const { device } = this;
    const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    const points = device.createBuffer({ size: records.byteLength, usage: STORAGE | COPY_DST });
    const forces = device.createBuffer({ size: FORCE_BYTES * count, usage: STORAGE | COPY_SRC });
    const readable = device.createBuffer({ size: forces.size, usage: MAP_READ | COPY_DST });
    try {
      device.queue.writeBuffer(points, 0, records);
      const commands = device.createCommandEncoder();
      const pass = commands.beginComputePass();
      const entries = [points, forces].map((buffer, binding) => ({ binding, resource: { buffer } }));
      pass.setPipeline(this.pipelines[law]);
      pass.setBindGroup(
        0,
        device.createBindGroup({ layout: this.pipelines[law].getBindGroupLayout(0), entries }),
      );
      pass.dispatchWorkgroups(Math.ceil(count / TILE_POINTS));
      pass.end();
      commands.copyBufferToBuffer(forces, 0, readable, 0, forces.size);
      device.queue.submit([commands.finish()]);
      await readable.mapAsync(GPUMapMode.READ);
      return new Float32Array(readable.getMappedRange().slice(0));
    } finally {
      for (const buffer of [points, forces, readable]) buffer.destroy();
    }
  }

  dispose(): void {
    this.device.destroy();
  }
}
