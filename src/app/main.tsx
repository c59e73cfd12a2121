import { render } from "preact";
import welcome from "../../examples/welcome.jostle?raw";
import { encodeText } from "../base/bytes.ts";
import { toWorldPoint } from "../render/view.ts";
import { actionNamed, perform } from "./actions.ts";
import { startAutosaving } from "./autosave.ts";
import { view } from "./camera.ts";
import type { Feature } from "./feature.ts";
import { openBytes, openFile, openStored } from "./files.ts";
import { attempt, notify } from "./notices.tsx";
import { actions, features, register, tools } from "./registry.ts";
import { attachKeyboard } from "./shell/keyboard.ts";
import { isToolBusy } from "./shell/pointer.ts";
import { Shell } from "./shell/shell.tsx";
import { chooseTool, client, selection } from "./state.ts";
import { storedScenes } from "./store.ts";

register(import.meta.glob<Feature>("./features/*/index.{ts,tsx}", { eager: true, import: "feature" }));
chooseTool("Drag");
render(<Shell />, document.querySelector("#app") as HTMLElement);
attachKeyboard();
startAutosaving();

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (file) void openFile(file, toWorldPoint(view.value, [event.clientX, event.clientY]));
});

/** Returns whether there was any. */
async function openLatestWork(): Promise<boolean> {
  const [latest] = await storedScenes();
  if (!latest || !(await openStored(latest))) return false;
  notify("note", "This is where you left off.", {
    label: "New scene",
    run: () => perform(actionNamed("New scene")),
  });
  return true;
}

/** The file that the command line was given, or else the newest work, or else our own scene. */
async function openFirstScene(): Promise<void> {
  for (const feature of features) if (await feature.openFirst?.()) return;
  const name = document.querySelector<HTMLMetaElement>('meta[name="jostle-file"]')?.content;
  if (name) return openFile(new File([await (await fetch("file")).blob()], decodeURIComponent(name)));
  // A store that is blocked is reported when there is first something to lose.
  if (!(await openLatestWork().catch(() => false))) await openBytes("", encodeText(welcome));
}

// For the browser's console and for tests. It is not part of the public interface.
Object.assign(globalThis, { jostleApp: { client, view, selection, isToolBusy, actions, tools } });

void attempt("Jostle could not start", openFirstScene);
