import { signal } from "@preact/signals";
import { type Bounds, unite } from "../base/bounds.ts";
import { add, subtract, type Vector } from "../base/vector.ts";
import { cameraShowing, magnificationOf, openingView } from "../render/framing.ts";
import { fitView, limitZoom, toWorldPoint, type View, visibleBounds } from "../render/view.ts";
import type { Camera } from "../scene/settings.ts";
import { client } from "./state.ts";

export const view = signal<View>({ center: [0, 3], zoom: 80, width: innerWidth, height: innerHeight });

/** Another view hides the stage, which is then not painted. */
export const isStageCovered = signal(false);

/** Of the open scene in this window. */
let magnification = 1;

export function setCamera({ center, zoom }: Pick<Camera, "center" | "zoom">): void {
  view.value = { ...view.value, center, zoom };
}

/** Shows the whole region of a scene's camera, or without one the whole scene. */
export function openCamera(camera: Camera | null): void {
  const frame = client.frame.value;
  if (!frame) return;
  view.value = openingView(camera, frame, view.value.width, view.value.height);
  magnification = magnificationOf(view.value, camera);
}

export function obeyScript({ center = view.value.center, zoom }: Partial<Camera>): void {
  setCamera({ center, zoom: zoom === undefined ? view.value.zoom : limitZoom(zoom * magnification) });
}

export const currentCamera = (): Camera => cameraShowing(view.value, magnification);

export function fitScene(): void {
  const frame = client.frame.value;
  if (frame) view.value = fitView(frame, view.value.width, view.value.height);
}

/** The share of the view, on each side, that the bars may cover. */
const COVERED_SHARE = 0.1;

/** The part of the world that is in plain view. */
export function clearBounds(): Bounds {
  return visibleBounds({ ...view.value, zoom: view.value.zoom / (1 - 2 * COVERED_SHARE) });
}

/** If any of a rectangle of the world is out of view, takes it in by zooming out. */
export function bringIntoView(bounds: Bounds): void {
  const visible = visibleBounds(view.value);
  if (unite(visible, bounds).every((side, index) => side === visible[index])) return;
  const [left, bottom, right, top] = unite(clearBounds(), bounds);
  const { width, height } = view.value;
  const zoom = (1 - 2 * COVERED_SHARE) * Math.min(width / (right - left), height / (top - bottom));
  setCamera({ center: [(left + right) / 2, (bottom + top) / 2], zoom: limitZoom(zoom) });
}

/** Zooms by a factor, and moves the view so that the point of the world that was under `from` lies under `to`. */
export function moveView(from: Vector, to: Vector, factor = 1): void {
  const zoomed = { ...view.value, zoom: limitZoom(view.value.zoom * factor) };
  view.value = {
    ...zoomed,
    center: add(zoomed.center, subtract(toWorldPoint(view.value, from), toWorldPoint(zoomed, to))),
  };
}

export function zoomBy(factor: number): void {
  const middle: Vector = [view.value.width / 2, view.value.height / 2];
  moveView(middle, middle, factor);
}
