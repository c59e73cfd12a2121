import { signal } from "@preact/signals";
import { messageOf } from "../base/errors.ts";
import { checkSize, limits } from "../base/limits.ts";
import type { Vector } from "../base/vector.ts";
import { refusePhyzFile } from "../formats/phyz/index.ts";
import type { Opened } from "../runtime/protocol.ts";
import { autosave, beginNewWork, currentCamera, hasBeenEdited, noteDownload } from "./autosave.ts";
import { fitScene, setCamera, view } from "./camera.ts";
import { clearNotices, notify } from "./notices.tsx";
import { features } from "./registry.ts";
import { client, fileName, isPlaying, select } from "./state.ts";
import { vertexOptions } from "./vertex-options.ts";

interface SetAside {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** Edited scenes that opening or resetting has replaced. Undo goes on to them when the present one has no more to undo. */
export const replacedScenes = signal<readonly SetAside[]>([]);
const MOST_REPLACED = 10;

function showWarnings(name: string, warnings: readonly string[]): void {
  if (warnings.length > 0) notify("note", `${name}: ${warnings.join("\n")}`);
}

/** Runs a command that replaces the whole world, and keeps the work that was in it. */
export async function replacingScene<Result>(replace: () => Promise<Result>): Promise<Result> {
  const [name, wasPlaying] = [fileName.value, isPlaying.value];
  // Or the new world would take its first steps unasked.
  await client.execute({ type: "pause" });
  const saved =
    hasBeenEdited() && (await client.execute({ type: "save", name: ".jostle", camera: currentCamera() }));
  await autosave();
  const result = await replace().catch(async (error: unknown) => {
    if (wasPlaying) await client.execute({ type: "play" });
    throw error;
  });
  if (saved)
    replacedScenes.value = [...replacedScenes.value, { name, bytes: saved.bytes }].slice(-MOST_REPLACED);
  return result;
}

export async function restoreReplacedScene(): Promise<void> {
  const last = replacedScenes.value.at(-1);
  if (!last) return;
  replacedScenes.value = replacedScenes.value.slice(0, -1);
  await client.execute({ type: "pause" });
  await showOpened(last.name, await client.execute({ type: "open", bytes: last.bytes }), false);
  // It is the newest work again.
  client.revision.value++;
}

async function showOpened(name: string, { camera, warnings }: Opened, plays = true): Promise<void> {
  beginNewWork();
  fileName.value = name;
  select({ ids: [] });
  if (camera) setCamera(camera);
  else fitScene();
  clearNotices();
  showWarnings(name, warnings);
  for (const feature of features) await feature.onOpened?.();
  if (plays) await client.execute({ type: "play" });
}

export async function openBytes(name: string, bytes: Uint8Array, plays = true): Promise<void> {
  await showOpened(name, await replacingScene(() => client.execute({ type: "open", bytes })), plays);
}

/** Metres across the shorter side of a new scene's view. */
const NEW_SCENE_SPAN = 9;

export async function newScene(entities: readonly object[] = []): Promise<void> {
  const zoom = Math.min(view.value.width, view.value.height) / NEW_SCENE_SPAN;
  const scene = { camera: { center: [0, NEW_SCENE_SPAN / 4], zoom }, entities };
  await showOpened("", await replacingScene(() => client.execute({ type: "load", scene })), false);
}

export async function bytesOfFile(file: Blob): Promise<Uint8Array> {
  checkSize(file.size, limits.fileBytes, "the file");
  return new Uint8Array(await file.arrayBuffer());
}

/** Adds a file's entities to the scene, and selects them. */
export async function insertBytes(name: string, bytes: Uint8Array, at: Vector): Promise<void> {
  const { ids, warnings } = await client.execute({ type: "insert", bytes, at, picture: vertexOptions.value });
  select({ ids });
  showWarnings(name, warnings);
}

/** A picture that is dropped at a point joins the scene there. Anything else replaces the scene. */
export async function openFile(file: File, droppedAt?: Vector): Promise<void> {
  try {
    refusePhyzFile(file.name);
    const isPicture = file.type.startsWith("image/") || /\.(png|bmp|jpe?g)$/i.test(file.name);
    const bytes = await bytesOfFile(file);
    await (droppedAt && isPicture ? insertBytes(file.name, bytes, droppedAt) : openBytes(file.name, bytes));
  } catch (error) {
    notify("error", `${file.name} was not opened: ${messageOf(error)}`);
  }
}

export function chooseFile(): void {
  document.querySelector<HTMLInputElement>("#file-input")?.click();
}

/** Hands a file to the browser to save. */
export function download(name: string, contents: Uint8Array | Blob | string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents as BlobPart]));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** The scene's name with a file ending, such as ".jostle". */
export function nameWith(ending: string): string {
  return `${fileName.value.replace(/\.\w+$/, "") || "scene"}${ending}`;
}

/** Asks the user for a file. Gives `undefined` if none is chosen. */
export function askForFile(accept = ""): Promise<File | undefined> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(input.files?.[0]);
    input.click();
  });
}

export async function saveScene(ending = ".jostle", type: "save" | "saveStart" = "save"): Promise<void> {
  const name = nameWith(ending);
  const [{ bytes, warnings }] = await Promise.all([
    client.execute({ type, name, camera: currentCamera() }),
    autosave(true),
  ]);
  download(name, bytes);
  noteDownload();
  showWarnings(name, warnings);
}
