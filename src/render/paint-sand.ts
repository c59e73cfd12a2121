import { type Bounds, NO_BOUNDS } from "../base/bounds.ts";
import type { SandPicture } from "../world/sand-picture.ts";
import type { Brush } from "./brush.ts";

export function paintSand(_brush: Brush, _picture: SandPicture): void {}

export function sandBounds(_picture: SandPicture): Bounds {
  return NO_BOUNDS;
}
