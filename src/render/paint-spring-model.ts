import { type Bounds, NO_BOUNDS } from "../base/bounds.ts";
import type { SpringModelPicture } from "../world/spring-model-picture.ts";
import type { Brush } from "./brush.ts";

export function paintSpringModel(_brush: Brush, _picture: SpringModelPicture): void {}

export function springModelBounds(_picture: SpringModelPicture): Bounds {
  return NO_BOUNDS;
}
