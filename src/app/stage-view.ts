// The view of the stage, with the room that the bars take from cards that are fixed to the screen.
import type { Bounds } from "../base/bounds.ts";
import type { View } from "../render/view.ts";
import { isOnScreen } from "../scene/kinds/cards.ts";
import type { Instrument } from "../scene/kinds/instruments.ts";
import { view } from "./camera.ts";
import { client, panel, tool } from "./state.ts";

const BARS = ".top-bar, .toolbar, .panel-buttons, .time-bar, .status-bar, .side-bar, .tool-options";

export const instruments = (): readonly Instrument[] => client.frame.peek()?.instruments.layout ?? [];

export function stageView(): View {
  const shown = view.value;
  if (!instruments().some(isOnScreen)) return shown;
  // These move the bars, so whatever is painted from this must be painted again after them.
  void [panel.value, tool.value];
  const { width, height } = shown;
  const roomWithin = ([left, bottom, right, top]: Bounds): number =>
    Math.max(0, width - left - right) * Math.max(0, height - top - bottom);
  let margins: Bounds = [0, 0, 0, 0];
  for (const bar of document.querySelectorAll(BARS)) {
    const box = bar.getBoundingClientRect();
    // Each bar is kept out by the margin that leaves the most room.
    margins = [box.right, height - box.top, width - box.left, box.bottom]
      .map((needed, side) => margins.with(side, Math.max(margins[side], needed)) as unknown as Bounds)
      .reduce((best, each) => (roomWithin(each) > roomWithin(best) ? each : best));
  }
  return { ...shown, margins };
}
