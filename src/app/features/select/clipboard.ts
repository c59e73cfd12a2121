// A selection is copied as the text of a model, so that it can go to another tab, a file or a message.
import { InputError } from "../../../base/errors.ts";
import { view } from "../../camera.ts";
import { bytesOfFile, insertBytes } from "../../files.ts";
import { attempt } from "../../notices.tsx";
import { isTyping } from "../../shell/keyboard.ts";
import { client, fullSelection, pointer, select } from "../../state.ts";

/** What was last copied here, for a browser that keeps its clipboard from the page. */
let lastCopied: string | undefined;

/** The browser would not take the last copy, so its clipboard holds something older. */
let isClipboardStale = false;
/** Since then, the user may have copied something else, in a text field or another window. */
let mayHaveCopiedElsewhere = false;

for (const type of ["blur", "copy", "cut"])
  addEventListener(type, () => {
    mayHaveCopiedElsewhere = true;
  });

export async function copy(): Promise<void> {
  lastCopied = await client.execute({ type: "copy", ...fullSelection.value });
  isClipboardStale = true;
  mayHaveCopiedElsewhere = false;
  await navigator.clipboard?.writeText(lastCopied).then(
    () => {
      isClipboardStale = false;
    },
    () => {},
  );
}

async function bytesOf(contents: Blob | string | undefined): Promise<Uint8Array> {
  if (!contents)
    throw new InputError("the clipboard is empty, or the browser keeps it from this page; try Ctrl+V");
  return bytesOfFile(new Blob([contents]));
}

type Contents = Blob | string | undefined;

async function readClipboard(): Promise<Contents> {
  const [item] = (await navigator.clipboard?.read().catch(() => [])) ?? [];
  const type = ["image/png", "text/plain"].find((each) => item?.types.includes(each));
  return type && item.getType(type);
}

/** Uses the clipboard, or our own copy where that is newer or the clipboard holds nothing of use. */
async function pasting(
  read: () => Contents | Promise<Contents>,
  use: (bytes: Uint8Array) => Promise<unknown>,
): Promise<void> {
  const contents = isClipboardStale && !mayHaveCopiedElsewhere ? undefined : await read();
  try {
    await use(await bytesOf(contents || lastCopied));
  } catch (error) {
    if (!contents || !isClipboardStale) throw error;
    await use(await bytesOf(lastCopied));
  }
}

const insert = (bytes: Uint8Array): Promise<unknown> =>
  insertBytes("Pasted", bytes, pointer.value ?? view.value.center);

export const paste = (): Promise<void> => pasting(readClipboard, insert);

export const pasteAndMerge = (): Promise<void> =>
  pasting(readClipboard, async (bytes) => select({ ids: await client.execute({ type: "merge", bytes }) }));

// Ctrl+V arrives as this event, which needs no permission.
addEventListener("paste", (event) => {
  if (isTyping(event)) return;
  const data = event.clipboardData;
  const contents = data?.files[0] ?? data?.getData("text/plain");
  void attempt("Paste", () => pasting(() => contents, insert));
});
