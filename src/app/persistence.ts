// A browser may clear a site's storage by itself, unless it has agreed to keep it.
import { signal } from "@preact/signals";
import { notifyIfQuiet } from "./notices.tsx";

export const EVICTION_WARNING =
  "This browser may erase the scenes saved here if it runs short of space, or after a week without a visit. Use File › Save for work that matters.";

const TOLD_KEY = "jostle-told-of-eviction";

export const isPersistent = signal(false);

let hasAsked = false;

/** Asks once there is something to lose, since some browsers put the question to the user. A refusal is told once. */
export async function askToPersist(): Promise<void> {
  if (hasAsked) return;
  hasAsked = true;
  // A page that is not served securely has no `storage`.
  isPersistent.value = (await navigator.storage?.persist()) ?? false;
  if (!isPersistent.value && !localStorage.getItem(TOLD_KEY) && notifyIfQuiet(EVICTION_WARNING))
    localStorage.setItem(TOLD_KEY, "yes");
}
