// Physics files and drawings, to and from the user's disk.
import { signal } from "@preact/signals";
import { decodeText } from "../../../base/bytes.ts";
import { checkSize, limits } from "../../../base/limits.ts";
import { encodeBmp, encodePng } from "../../../formats/picture/encode.ts";
import { drawingOf, readDrawing } from "../../../formats/wxsand/drawing.ts";
import { BUILT_IN_PHYSICS, physicsOf, warningsOf } from "../../../sand-rules/index.ts";
import { askForFile, download, nameWith } from "../../files.ts";
import { attempt, notify } from "../../notices.tsx";
import { client } from "../../state.ts";
import { grid, setGrid, source } from "./state.ts";

/** Only some browsers let a page read a file again after it has changed. */
interface RereadingHost {
  showOpenFilePicker?(): Promise<FileSystemFileHandle[]>;
  getAsFileSystemHandle?(): Promise<FileSystemFileHandle | null>;
}

/** The physics file that was last loaded or dropped. */
const lastFile = signal<FileSystemFileHandle | undefined>(undefined);

addEventListener("drop", async ({ dataTransfer }) => {
  const handle = await (dataTransfer?.items[0] as RereadingHost | undefined)?.getAsFileSystemHandle?.();
  if (handle?.kind === "file" && /\.txt$/i.test(handle.name)) lastFile.value = handle;
});

async function readFile(file: File | undefined, use: (bytes: Uint8Array) => unknown): Promise<void> {
  if (!file) return;
  await attempt(`${file.name} was not loaded`, async () => {
    checkSize(file.size, limits.fileBytes, "the file");
    await use(new Uint8Array(await file.arrayBuffer()));
  });
}

function applyPhysics(file: File | undefined): Promise<void> {
  return readFile(file, (bytes) => {
    const physics = decodeText(bytes);
    const [first, ...rest] = warningsOf(physicsOf(physics));
    const more = rest.length > 0 ? `\nThe physics editor marks ${rest.length} more.` : "";
    if (first) notify("note", `${file?.name}: ${first}${more}`);
    return setGrid({ physics });
  });
}

/** Keeps what is drawn, unlike opening the file. */
export async function loadPhysics(): Promise<void> {
  const host = globalThis as RereadingHost;
  if (!host.showOpenFilePicker) return applyPhysics(await askForFile(".txt"));
  const picked = await host
    .showOpenFilePicker()
    .catch((error: DOMException) => (error.name === "AbortError" ? [] : undefined));
  // A page in another site's frame has the picker, and may not use it.
  if (!picked) return applyPhysics(await askForFile(".txt"));
  const [handle] = picked;
  if (!handle) return;
  lastFile.value = handle;
  return reloadPhysics();
}

/** Asks for the file if it cannot be read again. */
export async function reloadPhysics(): Promise<void> {
  const handle = lastFile.value;
  return handle
    ? applyPhysics(await attempt(`${handle.name} was not loaded`, () => handle.getFile()))
    : loadPhysics();
}

export function savePhysics(text = source.value ?? BUILT_IN_PHYSICS): void {
  download(nameWith(".txt"), text);
}

export async function loadDrawing(): Promise<void> {
  return readFile(await askForFile(".png,.bmp"), (bytes) => setGrid(readDrawing(bytes, source.value)));
}

export async function saveDrawing(ending: ".png" | ".bmp"): Promise<void> {
  const [entity] = await client.execute({ type: "read", ids: grid.value ? [grid.value.id] : [] });
  if (entity?.kind === "sand")
    download(nameWith(ending), (ending === ".png" ? encodePng : encodeBmp)(drawingOf(entity)));
}
