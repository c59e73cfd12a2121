import { Grip, Hand, Lasso, MousePointer2 } from "lucide-preact";
import type { Feature } from "../../feature.ts";
import { sketching } from "../../sketch.ts";
import { selectWithin } from "./choosing.ts";
import { actions } from "./commands.ts";
import { dragging, selecting } from "./gestures.ts";
import { highlight } from "./handles.ts";
import { paintHighlight } from "./highlight.ts";
import { cycleOnTab, describeHovered } from "./hover.ts";

export const feature: Feature = {
  actions,
  tools: [
    {
      label: "Drag",
      icon: Hand,
      group: "drag",
      shortcut: "H",
      hint: "Pull things about, or click one to change it. Drag the sky to look around.",
      ...dragging,
    },
    {
      label: "Select",
      icon: MousePointer2,
      group: "select",
      shortcut: "F1",
      otherShortcuts: ["V"],
      hint: "Click a thing or drag a box. Drag to move, or with Ctrl to copy. Handles stretch and turn.",
      ...selecting,
    },
    {
      label: "Select parts",
      icon: Grip,
      group: "select",
      shortcut: "F2",
      otherShortcuts: ["W"],
      hint: "Click a vertex, a rod, a mass or a constraint, or drag a box. Double-click takes its whole object.",
      ...selecting,
    },
    {
      label: "Lasso",
      icon: Lasso,
      group: "select",
      hint: "Draw around things to select them. After Select parts, it takes vertices or masses.",
      ...sketching({ isFreehand: true, isClosed: true, finish: selectWithin }),
    },
  ],
  onKey: cycleOnTab,
  describe: describeHovered,
  paint: (brush) => highlight.value && paintHighlight(brush, highlight.value),
};
