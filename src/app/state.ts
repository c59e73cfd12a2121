// What the page itself keeps. The world is in the worker.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Vector } from "../base/vector.ts";
import type { Edit } from "../scene/edits.ts";
import type { Entity } from "../scene/kinds/index.ts";
import type { Selection } from "../scene/selection.ts";
import { Client } from "./client.ts";
import type { Tool } from "./feature.ts";
import { attempt, notify } from "./notices.tsx";
import { features, tools } from "./registry.ts";

export const client = new Client((message, restart) =>
  notify("error", message, restart && { label: "Restart", run: restart }),
);

export const isPlaying = computed(() => client.status.value?.isPlaying ?? false);

/** The world's settings. It changes only when they do. */
export const settings = computed(() => client.frame.value?.scene.layout.settings);

/** The joints and constraints on vertices and masses. It changes only with an edit, and not in every frame. */
export const fittings = computed(() => client.frame.value?.joints.layout);

/** The name of the file that was opened, if any. */
export const fileName = signal("");

/** The ids of the selected entities. */
export const selection = signal<readonly number[]>([]);

const chosen = signal<Selection>({ ids: [] });

/** The selection in the form that commands take. Single parts lapse when anyone sets `selection` directly. */
export const fullSelection = computed(
  (): Selection => (chosen.value.ids === selection.value ? chosen.value : { ids: selection.value }),
);

/** The ids of single selected vertices, whose objects are then the selection. Empty when whole objects are selected. */
export const selectedVertices = computed((): ReadonlySet<number> => new Set(fullSelection.value.vertexIds));

export function select(next: Selection): void {
  batch(() => {
    chosen.value = next;
    selection.value = next.ids;
  });
}

/** The selected entities as they are now; a few times a second while the world runs. */
export const selectedEntities = signal<readonly Entity[]>([]);

/** Where the pointer is in the world, while it is over the stage. */
export const pointer = signal<Vector | undefined>(undefined);

export const tool = signal<Tool | undefined>(undefined);

/** The title of the side bar's open page. */
export const panel = signal<string | undefined>(undefined);

/** Takes a tool, or its label. */
export function chooseTool(choice: Tool | string): void {
  tool.value = tools.find((each) => each === choice || each.label === choice) ?? tool.value;
}

export function openPanel(title: string): void {
  panel.value = title;
}

/**
 * Makes an edit, and gives the ids that it added or changed. With `continues`, it is undone together with the
 * edit before. A refusal is shown to the user, and gives `undefined`.
 */
export async function edit(change: Edit, continues = false): Promise<number[] | undefined> {
  for (const pending of features.flatMap((feature) => feature.questionAbout?.(change) ?? [])) {
    const question = await pending;
    if (question && !confirm(question)) return undefined;
  }
  if (!continues) void client.execute({ type: "mark" });
  return attempt("That was not done", () => client.execute({ type: "edit", edit: change, continues }));
}

/** Adds entities, and selects them. */
export async function make(entities: readonly object[]): Promise<void> {
  const ids = await edit({ type: "add", entities });
  if (ids) select({ ids });
}

/** Milliseconds between readings of a world that is running. */
const READING_INTERVAL = 200;
/** A slow reading is followed by a rest this many times as long, so that the world keeps its pace. */
const REST_PER_COST = 3;

/**
 * Calls `read` whenever the world, or a signal that `watch` reads, has changed. Readings never overlap, and are
 * spaced out while the world runs. Returns a function that stops it.
 */
export function keepReading(read: () => Promise<unknown>, watch?: () => unknown): () => void {
  let [isReading, isStale] = [false, false];
  let hurry = (): void => {};
  const refresh = async (): Promise<void> => {
    isStale = true;
    if (isReading) return;
    for (isReading = true; isStale; ) {
      isStale = false;
      const started = performance.now();
      const hurried = new Promise<void>((resolve) => {
        hurry = resolve;
      });
      // A reading can lose a race with an edit that removes its subject. The next one puts that right.
      await Promise.resolve().then(read).catch(console.warn);
      const rest = Math.max(READING_INTERVAL, REST_PER_COST * (performance.now() - started));
      if (isPlaying.peek())
        await Promise.race([hurried, new Promise((resolve) => setTimeout(resolve, rest))]);
    }
    isReading = false;
  };
  const stops = [
    effect(() => void (client.frame.value && refresh())),
    effect(() => {
      watch?.();
      void isPlaying.value;
      hurry();
      if (client.frame.peek()) void refresh();
    }),
  ];
  return () => {
    isStale = false;
    for (const stop of stops) stop();
  };
}

keepReading(
  async () => {
    const ids = selection.value;
    if (ids.length + selectedEntities.value.length === 0) return;
    const entities = await client.execute({ type: "read", ids });
    if (selection.value !== ids) return;
    selectedEntities.value = entities;
    if (entities.length < ids.length) select({ ...fullSelection.value, ids: entities.map(({ id }) => id) });
  },
  () => selection.value,
);
