// Phyz's six fields: camera, pointer, drag, hover, pace, and momentum and energy.
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { length } from "../../base/vector.ts";
import { view } from "../camera.ts";
import { formatNumber } from "../controls/index.ts";
import { features } from "../registry.ts";
import { client, isPlaying, keepReading, pointer } from "../state.ts";
import { dragSize } from "./pointer.ts";

/** Milliseconds over which rates are averaged. */
const RATE_WINDOW = 1000;

const metres = (value: number): string => value.toFixed(2);
const brief = (value: number): string => formatNumber(Math.abs(value) < 5e-4 ? 0 : value, 3);

const camera = computed(
  () => `${brief(view.value.zoom)} px/m at ${view.value.center.map(metres).join(", ")}`,
);
const place = computed(() => (pointer.value ? `${pointer.value.map(metres).join(", ")} m` : ""));
const drag = computed(() =>
  dragSize.value
    ? `${dragSize.value.map((side) => metres(Math.abs(side))).join(" × ")}, ${metres(length(dragSize.value))} m`
    : "",
);
const hover = signal("");
const rates = signal("");
const pace = computed(
  () => `${isPlaying.value ? rates.value : "paused · "}step ${client.frame.value?.step ?? 0}`,
);
const energy = signal("");

let frames = 0;
client.frame.subscribe(() => frames++);

let last: Record<"at" | "frames" | "step" | "steppingMs" | "collisionMs" | "rodMs", number> | undefined;

async function readTotals(): Promise<void> {
  const { momentumX, momentumY, kinetic, potential, work } = await client.execute({ type: "totals" });
  energy.value = `p ${brief(length([momentumX, momentumY]))} N·s · kinetic ${brief(kinetic)} + potential ${brief(potential)} = ${brief(kinetic + potential)} J`;

  const now = {
    at: performance.now(),
    frames,
    step: client.frame.value?.step ?? 0,
    steppingMs: client.steppingMs,
    ...work,
  };
  const before = last;
  if (!isPlaying.value || !before || now.step <= before.step) last = isPlaying.value ? now : undefined;
  else if (now.at - before.at >= RATE_WINDOW) {
    const perSecond = (name: keyof typeof before): number =>
      Math.round((1000 * (now[name] - before[name])) / (now.at - before.at));
    const perStep = (name: keyof typeof before): string =>
      (Math.max(0, now[name] - before[name]) / (now.step - before.step)).toFixed(1);
    const [iterations, parts] =
      work.iterations > 0
        ? [` × ${work.iterations}`, ` (collisions ${perStep("collisionMs")}, rods ${perStep("rodMs")})`]
        : ["", ""];
    rates.value = `${perSecond("frames")} fps · ${perSecond("step")} steps/s${iterations} · ${perStep("steppingMs")} ms${parts} · `;
    last = now;
  }
}

keepReading(readTotals);

keepReading(
  async () => {
    const point = pointer.value;
    const texts = point ? await Promise.all(features.map((feature) => feature.describe?.(point))) : [];
    hover.value = texts.filter(Boolean).join(" · ");
  },
  () => pointer.value,
);

export function StatusBar(): JSX.Element {
  return (
    <footer class="status-bar wide-only">
      <span class="camera" title="Zoom, and the middle of the view">
        {camera}
      </span>
      <span class="pointer" title="The pointer">
        {place}
      </span>
      <span class="drag" title="Width, height and length of the drag">
        {drag}
      </span>
      <span class="hover" title="What is under the pointer">
        {hover}
      </span>
      <span
        class="pace"
        title="Frames and steps a second, iterations in a step, time for a step with the part spent on vertex collisions and rods, and the step number"
      >
        {pace}
      </span>
      <span class="energy" title="Momentum, and kinetic, potential and total energy">
        {energy}
      </span>
    </footer>
  );
}
