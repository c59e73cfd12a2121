// What the user can ask for, declared once for buttons and keys.
import {
  FolderOpen,
  type LucideIcon,
  Play,
  RotateCcw,
  Save,
  Scan,
  StepForward,
  ZoomIn,
  ZoomOut,
} from "lucide-preact";
import { messageOf } from "../base/errors.ts";
import { fitScene, zoomBy } from "./camera.ts";
import { chooseFile, saveScene } from "./files.ts";
import { notify } from "./notices.tsx";
import { client } from "./state.ts";

export interface Action {
  readonly label: string;
  readonly icon: LucideIcon;
  /** Such as "Space", "R" or "Ctrl+O". */
  readonly shortcut: string;
  run(): unknown;
}

const ZOOM_STEP = 1.25;

async function stepOnce(): Promise<void> {
  await client.execute({ type: "pause" });
  await client.execute({ type: "step" });
}

export const actions = {
  open: { label: "Open a file", icon: FolderOpen, shortcut: "Ctrl+O", run: chooseFile },
  save: { label: "Save", icon: Save, shortcut: "Ctrl+S", run: saveScene },
  play: {
    label: "Play",
    icon: Play,
    shortcut: "Space",
    run: () => client.execute({ type: client.status.value?.isPlaying ? "pause" : "play" }),
  },
  step: { label: "Step", icon: StepForward, shortcut: ".", run: stepOnce },
  reset: { label: "Reset", icon: RotateCcw, shortcut: "R", run: () => client.execute({ type: "reset" }) },
  fit: { label: "Fit the scene", icon: Scan, shortcut: "F", run: fitScene },
  zoomIn: { label: "Zoom in", icon: ZoomIn, shortcut: "+", run: () => zoomBy(ZOOM_STEP) },
  zoomOut: { label: "Zoom out", icon: ZoomOut, shortcut: "-", run: () => zoomBy(1 / ZOOM_STEP) },
} satisfies Record<string, Action>;

export async function perform(action: Action): Promise<void> {
  try {
    await action.run();
  } catch (error) {
    notify("error", `${action.label}: ${messageOf(error)}`);
  }
}

export function onKeyDown(event: KeyboardEvent): void {
  // Space on a button that was reached by keyboard presses that button.
  if (event.altKey || (event.key === " " && document.querySelector("button:focus-visible"))) return;
  const pressed =
    (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.key === " " ? "Space" : event.key.toUpperCase());
  const action = Object.values(actions).find(({ shortcut }) => shortcut === pressed);
  if (!action) return;
  event.preventDefault();
  void perform(action);
}
