import { computed, signal } from "@preact/signals";
import type { Vector } from "../base/vector.ts";
import { view } from "./camera.ts";

/** Pixels. Lines closer than this are too hard to aim between. */
const SMALLEST_CELL = 14;

export const isGridOn = signal(false);

/** Shift or Caps Lock turns snapping the other way for as long as it is on. */
const isSnapInverted = signal(false);

export const isSnapping = computed(() => isGridOn.value !== isSnapInverted.value);

/** Metres: a power of two, so that every grid holds the points of the coarser ones, and Phyz's 0.125 m is one. */
export const gridStep = computed(() => 2 ** Math.ceil(Math.log2(SMALLEST_CELL / view.value.zoom)));

export function noteModifiers(event: MouseEvent | KeyboardEvent): void {
  isSnapInverted.value = event.shiftKey !== event.getModifierState("CapsLock");
}

export function snapped([x, y]: Vector): Vector {
  const step = gridStep.value;
  return isSnapping.value ? [Math.round(x / step) * step, Math.round(y / step) * step] : [x, y];
}
