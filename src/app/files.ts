import { messageOf } from "../base/errors.ts";
import { checkSize, limits } from "../base/limits.ts";
import type { Vector } from "../base/vector.ts";
import type { Opened } from "../runtime/protocol.ts";
import { fitScene, setCamera, view } from "./camera.ts";
import { clearNotices, notify } from "./notices.tsx";
import { client, fileName, selection } from "./state.ts";

function showWarnings(name: string, warnings: readonly string[]): void {
  if (warnings.length > 0) notify("note", `${name}: ${warnings.join("\n")}`);
}

export async function showOpened(name: string, { camera, warnings }: Opened): Promise<void> {
  fileName.value = name;
  selection.value = [];
  if (camera) setCamera(camera);
  else fitScene();
  clearNotices();
  showWarnings(name, warnings);
  await client.execute({ type: "play" });
}

/** A picture that is dropped at a point joins the scene there. Anything else replaces the scene. */
export async function openFile(file: File, droppedAt?: Vector): Promise<void> {
  try {
    checkSize(file.size, limits.fileBytes, "the file");
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (droppedAt && (file.type.startsWith("image/") || /\.(png|bmp)$/i.test(file.name))) {
      showWarnings(file.name, (await client.execute({ type: "insert", bytes, at: droppedAt })).warnings);
    } else await showOpened(file.name, await client.execute({ type: "open", bytes }));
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

export async function saveScene(ending = ".jostle"): Promise<void> {
  const name = nameWith(ending);
  const { center, zoom } = view.value;
  const { bytes, warnings } = await client.execute({ type: "save", name, camera: { center, zoom } });
  download(name, bytes);
  showWarnings(name, warnings);
}
