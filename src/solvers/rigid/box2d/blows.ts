// The impacts that the kernel has put off, because they would break a shape; see kernels/rigid/blows.ts.
import { layouts } from "#generated/rigid-kernel";
import { kernelRecord } from "../../../base/kernel-record.ts";
import type { Vector } from "../../../base/vector.ts";
import type { RigidKernel } from "./kernel.ts";

export interface PostponedImpact {
  /** Joules that stopping the approach would take. */
  readonly loss: number;
  /** What that would add to the motion of each body, which is named by the `index1` of its handle. */
  readonly kicks: readonly { readonly body: number; readonly velocity: Vector; readonly spin: number }[];
  /** On each shape that it breaks, which is named likewise. */
  readonly blows: { readonly shape: number; readonly point: Vector; readonly energy: number }[];
}

/** Call it once after each solve. */
export function takeImpacts(kernel: RigidKernel, memory: WebAssembly.Memory): PostponedImpact[] {
  const impacts = new Map<number, PostponedImpact>();
  const count = kernel.takeBlows();
  for (let index = 0; index < count; index++) {
    const blow = kernelRecord(layouts.Blow, memory, kernel.blowAt(index));
    const { firstKick, kickCount, loss } = blow;
    if (!impacts.has(firstKick)) {
      const kicks = Array.from({ length: kickCount }, (_, each) => {
        const { bodyHandle, x, y, spin } = kernelRecord(
          layouts.Kick,
          memory,
          kernel.kickAt(firstKick + each),
        );
        return { body: bodyHandle, velocity: [x, y] as const, spin };
      });
      impacts.set(firstKick, { loss, kicks, blows: [] });
    }
    impacts
      .get(firstKick)
      ?.blows.push({ shape: blow.shapeHandle, point: [blow.x, blow.y], energy: blow.energy });
  }
  return [...impacts.values()];
}
