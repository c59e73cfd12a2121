import { effect, signal } from "@preact/signals";
import { client } from "../../state.ts";

/** Steps in each frame of the display, or 0 if the two are independent. */
export const lockstep = signal(0);

/** A recording sets a pace of its own. The user's comes back when it ends. */
export const isPaceBorrowed = signal(false);

effect(() => {
  if (!isPaceBorrowed.value) void client.execute({ type: "pace", lockstep: lockstep.value });
});
