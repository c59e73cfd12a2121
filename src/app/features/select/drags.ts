// The drags that a press of a selecting tool can become.

import { signal } from "@preact/signals";
import { distance, dot, ORIGIN, subtract, type Vector } from "../../../base/vector.ts";
import type { Brush } from "../../../render/brush.ts";
import { pointOnCard, screenCardAt } from "../../../render/screen-cards.ts";
import type { Transform } from "../../../scene/mapping.ts";
import { mappingOf } from "../../../scene/mapping.ts";
import { view } from "../../camera.ts";
import type { ToolEvent } from "../../feature.ts";
import { isSnapping } from "../../grid.ts";
import { cornersBetween, type Path, paintPaths } from "../../marks.ts";
import { instruments, stageView } from "../../stage-view.ts";
import { client, fullSelection, isPlaying, select } from "../../state.ts";
import { selectWithin } from "./choosing.ts";
import { FRAME_MARGIN, type Handle, highlight } from "./handles.ts";
import { paintHighlight } from "./highlight.ts";

const SNAP_ANGLE = Math.PI / 12;
/** A handle that is dragged past its opposite stops here; mirroring is a command. */
const SMALLEST_SCALE = 0.02;

/** What a drag does once it has begun. */
export interface Drag {
  move(event: ToolEvent): unknown;
  finish(event: ToolEvent): unknown;
  cancel?(): unknown;
}

const box = signal<Path>([]);
const ghost = signal<Transform | undefined>(undefined);

export function boxing({ exactPoint: from }: ToolEvent): Drag {
  const cancel = (): void => {
    box.value = [];
  };
  return {
    move({ exactPoint }) {
      box.value = cornersBetween(from, exactPoint);
    },
    finish(event) {
      cancel();
      return selectWithin(cornersBetween(from, event.exactPoint), event);
    },
    cancel,
  };
}

/** Time stands still meanwhile, or the selection would fall out of the hand. One undo takes all of it back. */
async function carrying(stepTo: (event: ToolEvent) => Transform, isCopy = false): Promise<Drag> {
  const wasPlaying = isPlaying.value;
  if (wasPlaying) await client.execute({ type: "pause" });
  let continues = isCopy;
  if (isCopy)
    select({ ids: await client.execute({ type: "duplicate", ...fullSelection.value, offset: ORIGIN }) });
  const finish = (): unknown => wasPlaying && client.execute({ type: "play" });
  return {
    async move(event) {
      const step = stepTo(event);
      if (!step.angle && distance(step.offset ?? ORIGIN, ORIGIN) === 0) return;
      const changed = await client.execute({ type: "transform", ...fullSelection.value, ...step, continues });
      continues ||= changed.length > 0;
    },
    finish,
    async cancel() {
      if (continues) await client.execute({ type: "undo" });
      await finish();
    },
  };
}

export function moving(first: ToolEvent): Promise<Drag> {
  let last = first.point;
  const stepTo = ({ point }: ToolEvent): Transform => {
    const offset = subtract(point, last);
    last = point;
    return { offset };
  };
  return carrying(stepTo, first.original.ctrlKey || first.original.metaKey);
}

export function turning({ pivot }: Handle): Promise<Drag> {
  let last = 0;
  return carrying(({ exactPoint }) => {
    const [x, y] = subtract(exactPoint, pivot);
    const exact = Math.atan2(-x, y);
    const total = isSnapping.value ? Math.round(exact / SNAP_ANGLE) * SNAP_ANGLE : exact;
    const angle = total - last;
    last = total;
    return { pivot, angle };
  });
}

/** Only an outline follows the pointer, so that a circle that is stretched and put back is a circle still. */
export function stretching({ point, pivot, axes }: Handle, first: ToolEvent): Drag {
  const margin = FRAME_MARGIN / view.value.zoom;
  const arm = subtract(subtract(point, [axes[0] * margin, axes[1] * margin]), pivot);
  const transformAt = (event: ToolEvent): Transform => {
    const factor = Math.max(SMALLEST_SCALE, 1 + dot(subtract(event.point, first.point), arm) / dot(arm, arm));
    return { pivot, scale: [axes[0] === 0 ? 1 : factor, axes[1] === 0 ? 1 : factor] };
  };
  const cancel = (): void => {
    ghost.value = undefined;
  };
  return {
    move(event) {
      ghost.value = transformAt(event);
    },
    finish(event) {
      cancel();
      return client.execute({ type: "transform", ...fullSelection.value, ...transformAt(event) });
    },
    cancel,
  };
}

/** The card on the screen that the last grab was on. */
let card: number | undefined;

const onCard = (point: Vector): Vector => pointOnCard(instruments(), stageView(), card, point);

export async function grab({ exactPoint, tolerance }: ToolEvent): Promise<boolean> {
  card = screenCardAt(instruments(), stageView(), exactPoint)?.id;
  return (await client.execute({ type: "grab", point: onCard(exactPoint), tolerance, card })) !== undefined;
}

export const letGo = (): unknown => client.execute({ type: "release" });

export const pulling: Drag = {
  move: ({ point }) => client.execute({ type: "drag", point: onCard(point) }),
  finish: letGo,
  cancel: letGo,
};

/** Pulls all that is selected, each part by as much as the pointer has moved. */
export function pullingSelection(first: ToolEvent): Drag {
  let last = first.point;
  return {
    ...pulling,
    move({ point }) {
      const offset = subtract(point, last);
      last = point;
      return client.execute({ type: "pull", ...fullSelection.value, offset });
    },
  };
}

export function paintDrag(brush: Brush): void {
  paintPaths(brush, [box.value], { isClosed: true, isFilled: true, width: 1 });
  if (ghost.value && highlight.value) paintHighlight(brush, highlight.value, mappingOf(ghost.value).carry);
}
