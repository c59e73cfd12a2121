import { type Bounds, NO_BOUNDS } from "../base/bounds.ts";
import type { LogicPicture } from "../world/logic-picture.ts";
import type { Brush } from "./brush.ts";

export function paintLogic(_brush: Brush, _picture: LogicPicture): void {}

export function logicBounds(_picture: LogicPicture): Bounds {
  return NO_BOUNDS;
}
