// The 3D view of the same flat world.
import { Box } from "lucide-preact";
import type { Feature } from "../../feature.ts";
import { openPanel } from "../../state.ts";
import { onKey } from "./controls.ts";
import { Overlay } from "./overlay.tsx";
import { ViewPanel } from "./panel.tsx";
import { isShown } from "./state.ts";
import "./view3d.css";

const TITLE = "3D view";

export const feature: Feature = {
  Overlay,
  onKey,
  panels: [{ title: TITLE, icon: Box, Content: ViewPanel }],
  actions: [
    {
      label: TITLE,
      icon: Box,
      menu: "View",
      section: "3d",
      shortcut: "3",
      isChecked: () => isShown.value,
      run() {
        isShown.value = !isShown.value;
        if (isShown.value) openPanel(TITLE);
      },
    },
  ],
};
