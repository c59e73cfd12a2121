import type { VertexObject } from "../../scene/kinds/vertex-object.ts";
import type { Water } from "../../scene/kinds/water.ts";

/** An entity that has vertices. */
export type Cluster = VertexObject | Water;

/** Where an object's vertices and rods lie in the kernel. */
export interface Placement {
  /** As last edited: right in all but positions, velocities and what has broken. */
  readonly object: Cluster;
  readonly firstVertex: number;
  readonly vertexCount: number;
  readonly firstRod: number;
  /** Its rods, followed by its sticks. */
  readonly rodCount: number;
}
