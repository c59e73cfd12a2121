import { computed, signal, useSignalEffect } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type Bounds, overlap } from "../../../base/bounds.ts";
import { withScreenCardsPlaced } from "../../../render/screen-cards.ts";
import { isOnScreen } from "../../../scene/kinds/cards.ts";
import { view } from "../../camera.ts";
import { IconButton } from "../../controls/index.ts";
import { stageView } from "../../stage-view.ts";
import { client, settings } from "../../state.ts";
import "./title-card.css";

/** Pixels at the bottom of the window that belong to the bars, and pixels between the card and a plot. */
const BARS_HEIGHT = 110;
const GAP = 8;

/** A card that opens with its scene gives way to plots. One that the user asks for is shown in any case. */
export const card = signal<"closed" | "offered" | "asked">("closed");
/** Pixels below its usual place, or `undefined` if it would cover a plot anywhere. */
const drop = signal<number | undefined>(0);
const instruments = computed(() => client.frame.value?.instruments.layout ?? []);

export const isCardVisible = computed(
  () => card.value === "asked" || (card.value === "offered" && drop.value !== undefined),
);

export function hasCard(): boolean {
  const { title = "", author = "", description = "" } = settings.value ?? {};
  return title + author + description !== "";
}

/** Plots, and all cards that are fixed to the screen, in the window's pixels with y down. */
function plotsOnScreen(): Bounds[] {
  const { center, zoom, width, height } = view.value;
  const across = (x: number): number => width / 2 + (x - center[0]) * zoom;
  const down = (y: number): number => height / 2 - (y - center[1]) * zoom;
  return withScreenCardsPlaced(instruments.value, stageView()).flatMap((item): Bounds[] => {
    if (!("screen" in item) || !(item.kind === "plot" || isOnScreen(item))) return [];
    const [x, y] = item.position;
    const [wide, high] = item.size;
    return [[across(x - wide / 2), down(y + high / 2), across(x + wide / 2), down(y - high / 2)]];
  });
}

/** The usual place is tried first, then the foot of the window, and then the room under each plot. */
function dropClearOf(plots: readonly Bounds[], element: HTMLElement): number | undefined {
  const { left, right, height } = element.getBoundingClientRect();
  const usual = element.offsetTop;
  const lowest = view.value.height - BARS_HEIGHT - height;
  const lower = [lowest, ...plots.map((plot) => plot[3] + GAP)].filter((top) => top > usual && top <= lowest);
  const free = [usual, ...lower].find(
    (top) => !plots.some((plot) => overlap(plot, [left, top, right, top + height])),
  );
  return free === undefined ? undefined : free - usual;
}

function Card(): JSX.Element {
  const section = useRef<HTMLElement>(null);
  useSignalEffect(() => {
    const element = section.current as HTMLElement;
    const plots = plotsOnScreen();
    if (plots.length === 0) {
      drop.value = 0;
      return;
    }
    // It is called once at first, and again when the words change.
    const observer = new ResizeObserver(() => {
      drop.value = dropClearOf(plots, element);
    });
    observer.observe(element);
    return () => observer.disconnect();
  });
  const { title, author, description } = settings.value ?? {};
  return (
    <section
      ref={section}
      class={isCardVisible.value ? "panel title-card" : "panel title-card is-hidden"}
      style={{ translate: `0 ${drop.value ?? 0}px` }}
      aria-label="About this scene"
    >
      <div>
        {title && <h2>{title}</h2>}
        {author && <p class="hint">By {author}</p>}
        {description && <p>{description}</p>}
      </div>
      <IconButton
        icon={X}
        label="Close the title"
        onClick={() => {
          card.value = "closed";
        }}
      />
    </section>
  );
}

export const TitleCard = (): JSX.Element | null => (card.value !== "closed" && hasCard() ? <Card /> : null);
