// Says when hardware acceleration is switched on and cannot be had.
import { computed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Feature } from "../../feature.ts";
import { notify } from "../../notices.tsx";
import { client } from "../../state.ts";

const acceleration = computed(() => client.status.value?.acceleration);

function tell(): void {
  if (acceleration.value === "unavailable")
    notify("note", "This browser offers no GPU for hardware acceleration, so the world runs on the CPU.");
  if (acceleration.value === "lost") notify("note", "The GPU was lost, so the world carries on on the CPU.");
}

function AccelerationNotice(): null {
  useEffect(() => acceleration.subscribe(tell), []);
  return null;
}

export const feature: Feature = { Overlay: AccelerationNotice };
