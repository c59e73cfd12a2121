// What was typed in the physics editor and not yet applied. It outlasts the dialog and the page.
import { signal } from "@preact/signals";
import { client } from "../../state.ts";
import { source } from "./state.ts";

interface Draft {
  /** The physics that it began from. */
  readonly from: string | null;
  readonly text: string;
}

const STORAGE_KEY = "jostle-sand-draft";

/** A browser may forbid storage, and then nothing was kept. */
function stored(): Draft | undefined {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

const draft = signal(stored());
let isStored = true;

export const draftText = (): string | undefined =>
  draft.value?.from === source.value ? draft.value.text : undefined;

export function setDraft(text: string | undefined): void {
  // The scene is stored too, or a reload could bring back another, with other physics.
  if (text !== undefined && draftText() === undefined) client.revision.value++;
  draft.value = text === undefined ? undefined : { from: source.value, text };
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(draft.value ?? null));
    isStored = true;
  } catch {
    isStored = false;
  }
}

/** Forgets a text that has been applied, so that it does not come back in the next scene with the old physics. */
export function dropDraft(applied: string): void {
  if (draft.value?.text === applied) setDraft(undefined);
}

addEventListener("beforeunload", (event) => {
  if (!isStored && draftText() !== undefined) event.preventDefault();
});
