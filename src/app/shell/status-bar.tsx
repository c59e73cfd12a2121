import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { features } from "../registry.ts";
import { keepReading, pointer } from "../state.ts";

const hover = signal("");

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
      <span>{hover}</span>
    </footer>
  );
}
