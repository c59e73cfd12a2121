import { type Bounds, isEmpty, NO_BOUNDS, unite } from "../base/bounds.ts";
import { clamp } from "../base/math.ts";
import type { Vector } from "../base/vector.ts";
import { isShape } from "../scene/kinds/shapes.ts";
import { VERTEX_DIAMETER } from "../scene/kinds/vertex-object.ts";
import { type Camera, cameraProperties } from "../scene/settings.ts";
import { shapeBounds } from "../scene/shape-geometry.ts";
import { type Frame, PLACE_NUMBERS } from "../world/frame.ts";

/** A camera with the size of its picture, in pixels. */
export interface View extends Camera {
  readonly width: number;
  readonly height: number;
}

/** The share of the view that a fitted scene fills. */
const FILL = 0.9;
/** Metres. What an empty scene shows, and the least that a fitted view does. */
const EMPTY_BOUNDS: Bounds = [-5, -1, 5, 6];
const SMALLEST_SPAN = 1;
/** A scene that is this many heights above the ground, or less, is shown with the ground. */
const GROUND_REACH = 20;

export function toWorldPoint({ center, zoom, width, height }: View, [x, y]: Vector): Vector {
  return [center[0] + (x - width / 2) / zoom, center[1] - (y - height / 2) / zoom];
}

export function visibleBounds(view: View): Bounds {
  return [...toWorldPoint(view, [0, view.height]), ...toWorldPoint(view, [view.width, 0])];
}

export function limitZoom(zoom: number): number {
  return clamp(zoom, ...(cameraProperties.zoom.range ?? [0, Infinity]));
}

/** Around everything but planes, which have no end. */
export function contentBounds({ rigid, vertices }: Frame): Bounds {
  let bounds = NO_BOUNDS;
  rigid.layout.forEach((item, index) => {
    const [x, y, angle] = rigid.places.subarray(index * PLACE_NUMBERS);
    if (isShape(item) && item.kind !== "plane")
      bounds = unite(bounds, shapeBounds(item, { position: [x, y], angle }));
  });
  const { positions } = vertices;
  const radius = VERTEX_DIAMETER / 2;
  for (let index = 0; index < positions.length; index += 2) {
    const [x, y] = [positions[index], positions[index + 1]];
    bounds = unite(bounds, [x - radius, y - radius, x + radius, y + radius]);
  }
  return bounds;
}

export function fitView(frame: Frame, width: number, height: number): View {
  const content = contentBounds(frame);
  let [left, bottom, right, top] = isEmpty(content) ? EMPTY_BOUNDS : content;
  const span = Math.max(top - bottom, SMALLEST_SPAN);
  if (frame.scene.layout.settings.groundPlane && bottom < GROUND_REACH * span)
    bottom = Math.min(bottom, -0.05 * span);
  const zoom =
    FILL *
    Math.min(width / Math.max(right - left, SMALLEST_SPAN), height / Math.max(top - bottom, SMALLEST_SPAN));
  return { center: [(left + right) / 2, (bottom + top) / 2], zoom: limitZoom(zoom), width, height };
}
