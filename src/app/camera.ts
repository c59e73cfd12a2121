import { signal } from "@preact/signals";
import { add, subtract, type Vector } from "../base/vector.ts";
import { fitView, limitZoom, toWorldPoint, type View } from "../render/view.ts";
import type { Camera } from "../scene/settings.ts";
import { client } from "./state.ts";

export const view = signal<View>({ center: [0, 3], zoom: 80, width: innerWidth, height: innerHeight });

/** Another view hides the stage, which is then not painted. */
export const isStageCovered = signal(false);

export function setCamera({ center, zoom }: Camera): void {
  view.value = { ...view.value, center, zoom };
}

export function fitScene(): void {
  const frame = client.frame.value;
  if (frame) view.value = fitView(frame, view.value.width, view.value.height);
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
