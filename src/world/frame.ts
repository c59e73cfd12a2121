import type { Animation } from "../scene/kinds/animation.ts";
import type { Textures } from "../scene/scene.ts";
import type { Settings } from "../scene/settings.ts";
import type { AirPicture } from "./fields/atmosphere/picture.ts";
import type { JointPicture } from "./joints/picture.ts";
import type { SpringModelPicture } from "./matter/masses/picture.ts";
import type { RigidPicture } from "./matter/rigid/picture.ts";
import type { SandPicture } from "./matter/sand/picture.ts";
import type { VertexPicture } from "./matter/vertices/picture.ts";
import type { DevicePicture } from "./systems/devices/picture.ts";
import type { Flash } from "./systems/flashes.ts";
import type { InstrumentPicture } from "./systems/instruments/picture.ts";
import type { LogicPicture } from "./systems/logic/picture.ts";

export interface Frame extends Pictures {
  readonly step: number;
  readonly time: number;
  readonly scene: { readonly layout: { readonly settings: Settings; readonly textures: Textures } };
}

/** Each is drawn by the subsystem of the same name. */
export interface Pictures {
  readonly rigid: RigidPicture;
  readonly vertices: VertexPicture;
  readonly sand: SandPicture;
  readonly air: AirPicture;
  readonly flashes: readonly Flash[];
  readonly springModels: SpringModelPicture;
  readonly logic: LogicPicture;
  readonly devices: DevicePicture;
  readonly joints: JointPicture;
  readonly instruments: InstrumentPicture;
  readonly animations: readonly Animation[];
}
