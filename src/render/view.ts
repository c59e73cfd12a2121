import { type Bounds, isEmpty, unite } from "../base/bounds.ts";
import { clamp } from "../base/math.ts";
import type { Vector } from "../base/vector.ts";
import { type Camera, cameraProperties } from "../scene/settings.ts";
import type { Frame } from "../world/frame.ts";
import { airBounds } from "./paint-air.ts";
import { instrumentBounds } from "./paint-instruments.ts";
import { logicBounds } from "./paint-logic.ts";
import { rigidBounds } from "./paint-rigid.ts";
import { sandBounds } from "./paint-sand.ts";
import { springModelBounds } from "./paint-spring-model.ts";
import { vertexBounds } from "./paint-vertices.ts";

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

export function contentBounds(frame: Frame): Bounds {
  const parts = [
    rigidBounds(frame.rigid),
    vertexBounds(frame.vertices),
    sandBounds(frame.sand),
    airBounds(frame.air),
    springModelBounds(frame.springModels),
    logicBounds(frame.logic),
    instrumentBounds(frame.instruments),
  ];
  return parts.reduce(unite);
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
