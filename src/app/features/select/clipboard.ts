// A selection is copied as the text of a model, so that it can go to another tab, a file or a message.
import { InputError } from "../../../base/errors.ts";
import { view } from "../../camera.ts";
import { bytesOfFile, insertBytes } from "../../files.ts";
import { attempt } from "../../notices.tsx";
import { isTyping } from "../../shell/keyboard.ts";
import { client, fullSelection, pointer, select } from "../../state.ts";

/** What was last copied here, for a browser that keeps its clipboard from the page. */
let lastCopied: string | undefined;

export async function copy(): Promise<void> {
  lastCopied = await client.execute({ type: "copy", ...fullSelection.value });
  await navigator.clipboard?.writeText(lastCopied).catch(() => {});
}

async function bytesOf(contents: Blob | string | undefined): Promise<Uint8Array> {
  if (!contents)
    throw new InputError("the clipboard is empty, or the browser keeps it from this page; try Ctrl+V");
  return bytesOfFile(new Blob([contents]));
}

async function readClipboard(): Promise<Uint8Array> {
  const [item] = (await navigator.clipboard?.read().catch(() => [])) ?? [];
  const type = ["image/png", "text/plain"].find((each) => item?.types.includes(each));
  return bytesOf(type ? await item.getType(type) : lastCopied);
}

const insert = (bytes: Uint8Array): Promise<void> =>
  insertBytes("Pasted", bytes, pointer.value ?? view.value.center);

export const paste = async (): Promise<void> => insert(await readClipboard());

export async function pasteAndMerge(): Promise<void> {
  select({ ids: await client.execute({ type: "merge", bytes: await readClipboard() }) });
}

// Ctrl+V arrives as this event, which needs no permission.
addEventListener("paste", (event) => {
  if (isTyping(event)) return;
  const data = event.clipboardData;
  const contents = data?.files[0] ?? (data?.getData("text/plain") || lastCopied);
  void attempt("Paste", async () => insert(await bytesOf(contents)));
});
