import { TAU } from "../../../base/math.ts";
import type { Brush } from "../../../render/brush.ts";
import { tool } from "../../state.ts";
import { chosenMasses } from "./chosen.ts";

/** The tools' place in the toolbar. */
export const GROUP = "Spring models";

const MARK_COLOR = "#f59e0b";
/** Pixels. */
const [MARK_WIDTH, RING_GAP] = [2, 3];

export function strokeMark(
  { context, zoom }: Brush,
  trace: (context: CanvasRenderingContext2D) => void,
): void {
  context.beginPath();
  trace(context);
  context.strokeStyle = MARK_COLOR;
  context.lineWidth = MARK_WIDTH / zoom;
  context.stroke();
}

export const isSpringToolChosen = (): boolean => tool.value?.group === GROUP;

export function paintChosen(brush: Brush): void {
  for (const { position, radius } of chosenMasses())
    strokeMark(brush, (context) => context.arc(...position, radius + RING_GAP / brush.zoom, 0, TAU));
}
