import { FolderOpen, Redo2, Save, Undo2 } from "lucide-preact";
import type { Feature } from "../../feature.ts";
import { chooseFile, saveScene } from "../../files.ts";
import { client } from "../../state.ts";

export const feature: Feature = {
  actions: [
    { label: "Open…", icon: FolderOpen, menu: "File", shortcut: "Ctrl+O", run: chooseFile },
    { label: "Save", icon: Save, menu: "File", shortcut: "Ctrl+S", run: () => saveScene() },
    {
      label: "Undo",
      icon: Undo2,
      menu: "Edit",
      shortcut: "Ctrl+Z",
      run: () => client.execute({ type: "undo" }),
    },
    {
      label: "Redo",
      icon: Redo2,
      menu: "Edit",
      shortcut: "Ctrl+Y",
      run: () => client.execute({ type: "redo" }),
    },
  ],
};
