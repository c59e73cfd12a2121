// What the page itself keeps. The world is in the worker.
import { signal } from "@preact/signals";
import { Client } from "./client.ts";
import { notify } from "./notices.tsx";

export const client = new Client((message) => notify("error", `The simulation stopped: ${message}`));

/** The name of the file that was opened, if any. */
export const fileName = signal("");
