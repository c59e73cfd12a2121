import type { Color } from "../scene/property.ts";
import type { Pull } from "./frame.ts";

export interface DrawnObject {
  readonly id: number;
  readonly color: Color;
  readonly firstVertex: number;
  readonly vertexCount: number;
  readonly firstRod: number;
  readonly rodCount: number;
}

export interface VertexPicture {
  readonly layout: { readonly objects: readonly DrawnObject[]; readonly rodEnds: Uint32Array };
  /** x, y of every vertex. */
  readonly positions: Float32Array;
  readonly pull: Pull | undefined;
}
