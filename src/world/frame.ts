// A frame is all that is needed to draw one moment. What moves is in typed arrays. What changes only with an
// edit is in each part's `layout`, which stays the same object until then, so it is sent and prepared once.
import type { Vector } from "../base/vector.ts";
import type { Animation } from "../scene/kinds/animation.ts";
import type { Textures } from "../scene/scene.ts";
import type { Settings } from "../scene/settings.ts";
import type { CouplingPicture } from "./coupling/mass-joints.ts";
import type { SpringModelPicture } from "./matter/masses/picture.ts";
import type { RigidPicture } from "./matter/rigid/picture.ts";
import type { SandPicture } from "./matter/sand/picture.ts";
import type { VertexPicture } from "./matter/vertices/picture.ts";
import type { InstrumentPicture } from "./systems/instruments/picture.ts";
import type { LogicPicture } from "./systems/logic/picture.ts";

/** The pointer's pull, from the point that is held to the pointer. */
export type Pull = readonly [from: Vector, to: Vector];

export interface Frame {
  readonly step: number;
  readonly time: number;
  readonly scene: { readonly layout: { readonly settings: Settings; readonly textures: Textures } };
  readonly rigid: RigidPicture;
  readonly vertices: VertexPicture;
  readonly sand: SandPicture;
  readonly springModels: SpringModelPicture;
  readonly logic: LogicPicture;
  readonly coupling: CouplingPicture;
  readonly instruments: InstrumentPicture;
  readonly animations: readonly Animation[];
}
