// The physics that new grids get: the command line's default.txt, or else the one that the user last chose.
import { signal } from "@preact/signals";
import { decodeText } from "../../../base/bytes.ts";
import { physicsOf } from "../../../sand-rules/index.ts";
import { attempt } from "../../notices.tsx";

const STORAGE_KEY = "jostle-sand-physics";

/** `null` is the built-in physics. */
export const defaultPhysics = signal<string | null>(null);

export function keepAsDefault(source: string | null): void {
  if (source === null) localStorage.removeItem(STORAGE_KEY);
  else localStorage.setItem(STORAGE_KEY, source);
  defaultPhysics.value = source;
}

/** A browser may forbid storage, and then nothing was kept. */
function stored(): string | null {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

void attempt("The default sand physics is not used", async () => {
  const served = document.querySelector<HTMLMetaElement>('meta[name="jostle-physics"]')?.content;
  const source = served ? decodeText(new Uint8Array(await (await fetch(served)).arrayBuffer())) : stored();
  if (source !== null) physicsOf(source);
  defaultPhysics.value = source;
});
