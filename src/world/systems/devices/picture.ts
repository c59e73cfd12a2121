import type { Device } from "../../../scene/kinds/devices.ts";
import type { Shape } from "../../../scene/kinds/shapes.ts";

export interface DevicePicture {
  /** With their present state. */
  readonly devices: readonly Device[];
  /** Each teleporter's sensor, by the teleporter's id. */
  readonly entrances: Readonly<Record<number, Shape>>;
}
