// The 3D view of the same flat world.
import { Box, Trash2 } from "lucide-preact";
import type { Feature } from "../../feature.ts";
import { openPanel } from "../../state.ts";
import { DELETE_ALL_KEYS, onKey } from "./controls.ts";
import { Overlay } from "./overlay.tsx";
import { ViewPanel } from "./panel.tsx";
import { isShown } from "./state.ts";
import { clearWorld } from "./surroundings.ts";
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
    {
      label: "Delete all",
      icon: Trash2,
      menu: "Edit",
      section: "everything",
      shortcut: DELETE_ALL_KEYS,
      run: clearWorld,
    },
  ],
};
