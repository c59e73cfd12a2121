import { messageOf } from "../base/errors.ts";
import type { Camera } from "../scene/settings.ts";
import { view } from "./camera.ts";
import { notify } from "./notices.tsx";
import { client, fileName, settings } from "./state.ts";
import { newKey, type SceneFiles, storeScene } from "./store.ts";

/** Milliseconds from a change to its saving, and how many times longer than a saving takes they are at least. */
const [DELAY, DELAY_PER_COST] = [600, 10];

let key = newKey();
let [savedRevision, revisionAtOpening] = [0, 0];
let timer: ReturnType<typeof setTimeout> | undefined;
let lastCost = 0;
let isStoreFailing = false;
/** A scene that could not be stored has been replaced, and only Undo still has it. */
let hasUnkeptScene = false;

export const sceneName = (): string => settings.value?.title || fileName.value || "Untitled";

export const currentCamera = (): Camera => ({ center: view.value.center, zoom: view.value.zoom });

export const hasBeenEdited = (): boolean => client.revision.value !== revisionAtOpening;

export async function sceneFiles(): Promise<SceneFiles> {
  const command = { name: ".jostle", camera: currentCamera() };
  const hasRun = (client.frame.value?.step ?? 0) > 0;
  const start = hasRun ? client.execute({ type: "saveStart", ...command }) : undefined;
  const present = client.execute({ type: "save", ...command }).then(({ bytes }) => {
    client.checkpoint(bytes);
    return bytes;
  });
  const files = await Promise.all([present, start]);
  return { present: files[0], start: files[1]?.bytes };
}

/** Keeps the scene in the browser, if it has been edited. A store that fails is reported once for each scene. */
export async function autosave(isForced = false): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  const [revision, started] = [client.revision.value, performance.now()];
  if (revision === savedRevision && !isForced) return;
  const scene = { key, name: sceneName(), savedAt: Date.now(), isPinned: false };
  // A worker that fails meanwhile is reported by the client.
  const files = await sceneFiles().catch(() => undefined);
  if (!files) return;
  lastCost = performance.now() - started;
  try {
    await storeScene(scene, files);
    [savedRevision, isStoreFailing] = [Math.max(savedRevision, revision), false];
  } catch (error) {
    if (!isStoreFailing)
      notify(
        "error",
        `This browser would not keep your work (${messageOf(error)}). It is still here: use File › Save before you leave.`,
      );
    isStoreFailing = true;
  }
}

/** What is in the world now is another piece of work, and the last one's autosave stays as it is. */
export function beginNewWork(): void {
  hasUnkeptScene ||= isStoreFailing && client.revision.value !== savedRevision;
  [key, isStoreFailing] = [newKey(), false];
  savedRevision = revisionAtOpening = client.revision.value;
}

/** The user has the scene in a file, so leaving the page loses nothing. */
export function noteDownload(): void {
  if (isStoreFailing) savedRevision = client.revision.value;
}

export function startAutosaving(): void {
  client.revision.subscribe(() => {
    timer ??= setTimeout(autosave, Math.max(DELAY, DELAY_PER_COST * lastCost));
  });
  addEventListener("visibilitychange", () => document.hidden && void autosave());
  addEventListener("beforeunload", (event) => {
    if (client.revision.value === savedRevision && !hasUnkeptScene) return;
    void autosave();
    event.preventDefault();
  });
}
