// A frame is all that is needed to draw one moment. What moves is in typed arrays. What changes only with an
// edit is in each part's `layout`, which stays the same object until then, so it is sent and prepared once.
import type { Vector } from "../base/vector.ts";
import type { Joint } from "../scene/kinds/joints.ts";
import type { Shape } from "../scene/kinds/shapes.ts";
import type { Color } from "../scene/property.ts";
import type { Textures } from "../scene/scene.ts";
import type { Settings } from "../scene/settings.ts";

/** The pointer's pull, from the point that is held to the pointer. */
export type Pull = readonly [from: Vector, to: Vector];

/** For a shape: x, y, angle and 0. For a joint: x and y of its first anchor, then of its second. */
export const PLACE_NUMBERS = 4;

export interface RigidPicture {
  /** From back to front. */
  readonly layout: readonly (Shape | Joint)[];
  readonly places: Float32Array;
  readonly pull: Pull | undefined;
}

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

export interface Frame {
  readonly step: number;
  readonly time: number;
  readonly scene: { readonly layout: { readonly settings: Settings; readonly textures: Textures } };
  readonly rigid: RigidPicture;
  readonly vertices: VertexPicture;
}
