// The frame around the selection, with the handles that stretch and turn it.
import { computed, signal } from "@preact/signals";
import { isEmpty } from "../../../base/bounds.ts";
import { add, ORIGIN, subtract, type Vector } from "../../../base/vector.ts";
import type { Brush } from "../../../render/brush.ts";
import { centerOf } from "../../../runtime/editing/outlines.ts";
import { view } from "../../camera.ts";
import { cornersBetween, type Path, paintHandles, paintPaths } from "../../marks.ts";
import { client, fullSelection, isPlaying, selectedEntities } from "../../state.ts";
import { type Highlight, highlightOf } from "./highlight.ts";

/** Pixels from the selection to its frame. */
export const FRAME_MARGIN = 8;
/** Pixels from the frame to the turning handle, and in the least side that has a handle. */
const [TURN_HANDLE_GAP, LEAST_SIDE] = [22, 48];

/** Phyz's Edit switch. When it is off, dragging pulls through the physics. */
export const isEditing = signal(true);

export const isThroughPhysics = computed(() => !isEditing.value && isPlaying.value);

export const highlight = computed((): Highlight | undefined => {
  const selection = fullSelection.value;
  const frame = selection.ids.length > 0 ? client.frame.value : undefined;
  return frame && highlightOf(frame, selection, selectedEntities.value);
});

export interface Handle {
  readonly point: Vector;
  readonly pivot: Vector;
  /** Which axes it stretches; neither for the one that turns. */
  readonly axes: Vector;
}

export const handles = computed((): Handle[] => {
  const bounds = highlight.value?.bounds;
  if (!bounds || isEmpty(bounds) || isThroughPhysics.value) return [];
  const [center, pixel] = [centerOf(bounds), 1 / view.value.zoom];
  const half = subtract([bounds[2], bounds[3]], center);
  const at = ([x, y]: Vector, margin: number): Vector =>
    add(center, [x * (half[0] + margin), y * (half[1] + margin)]);
  const sides = (
    [
      [0, 1],
      [0, -1],
      [1, 0],
      [-1, 0],
    ] as const
  ).filter(([, y]) => 2 * half[y === 0 ? 1 : 0] > LEAST_SIDE * pixel);
  return [
    ...[...cornersBetween([-1, -1], [1, 1]), ...sides].map(
      ([x, y]): Handle => ({
        point: at([x, y], FRAME_MARGIN * pixel),
        pivot: at([-x, -y], 0),
        axes: [x, y],
      }),
    ),
    { point: at([0, 1], (FRAME_MARGIN + TURN_HANDLE_GAP) * pixel), pivot: center, axes: ORIGIN },
  ];
});

const stemOf = (handle: Vector | undefined): Path =>
  handle ? [handle, subtract(handle, [0, TURN_HANDLE_GAP / view.value.zoom])] : [];

export function paintHandleFrame(brush: Brush): void {
  const points = handles.value.map(({ point }) => point);
  paintPaths(brush, [points.slice(0, 4), stemOf(points.at(-1))], { isClosed: true, width: 1 });
  paintHandles(brush, points);
}
