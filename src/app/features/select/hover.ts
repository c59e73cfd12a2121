// What is under the pointer. Tab goes through the things there, from front to back.

import { computed, signal } from "@preact/signals";
import type { Vector } from "../../../base/vector.ts";
import { screenCardAt } from "../../../render/screen-cards.ts";
import type { Thing } from "../../../runtime/editing/picking.ts";
import type { Group } from "../../../scene/kinds/group.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { isViewGroup } from "../../../scene/links.ts";
import type { Selection } from "../../../scene/selection.ts";
import { hasParts } from "../../../scene/selection.ts";
import { view } from "../../camera.ts";
import { wordsOf } from "../../controls/index.ts";
import { instruments, stageView } from "../../stage-view.ts";
import { client, keepReading, pointer, tool } from "../../state.ts";

/** Pixels, as for a press with a mouse. */
const HOVER_TOLERANCE = 6;

const candidates = signal<readonly Thing[]>([]);
const turn = signal(0);

export const hovered = computed((): Thing | undefined => candidates.value[turn.value]);
export const hoveredEntities = signal<readonly Entity[]>([]);

/** The lasso takes what the tool before it took. */
export const wantsParts = signal(false);
tool.subscribe((chosen) => {
  if (chosen?.label !== "Lasso") wantsParts.value = chosen?.label === "Select parts";
});

/** Looks again, and gives the thing whose turn it is. */
export async function thingAt(point: Vector, tolerance: number): Promise<Thing | undefined> {
  const card = screenCardAt(instruments(), stageView(), point);
  const found = card
    ? [{ ids: [card.id], kind: card.kind, name: card.name }]
    : await client.execute({
        type: "thingsAt",
        point,
        tolerance,
        wantsParts: wantsParts.value,
      });
  if (JSON.stringify(found) !== JSON.stringify(candidates.value)) [turn.value, candidates.value] = [0, found];
  return hovered.value;
}

export async function describeHovered(point: Vector): Promise<string | undefined> {
  const thing = await thingAt(point, HOVER_TOLERANCE / view.value.zoom);
  if (!thing) return undefined;
  const { ids, vertexIds, linkIds, massIds, kind, name } = thing;
  // A grid is too large to fetch for a passing pointer, and has no outline to show.
  if (kind !== "sand" && hoveredEntities.value[0]?.id !== ids[0])
    hoveredEntities.value = await client.execute({ type: "read", ids });
  const count = candidates.value.length;
  const part = linkIds
    ? `Link ${linkIds[0]}`
    : vertexIds
      ? `Vertex ${vertexIds[0]}`
      : massIds && `Mass ${massIds[0]}`;
  return [
    part ? `${part} of object ${ids[0]}` : `${wordsOf(kind)} ${ids[0]}`,
    name && `“${name}”`,
    count > 1 && `(${turn.value + 1} of ${count}; Tab for the next)`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function cycleOnTab({ key, type, shiftKey }: KeyboardEvent): boolean {
  const [point, count] = [pointer.value, candidates.value.length];
  if (key !== "Tab" || !point || count < 2) return false;
  if (type === "keydown") turn.value = (turn.value + (shiftKey ? count - 1 : 1)) % count;
  // The status bar reads again when the pointer changes.
  pointer.value = [...point];
  return true;
}

/** Scenery fills the view, so a drag across it is seldom meant for it. */
export const isScenery = ({ kind }: Thing): boolean => kind === "plane" || kind === "sand";

export const groups = signal<readonly Group[]>([]);

keepReading(async () => {
  const found = await client.execute({ type: "groups" });
  if (JSON.stringify(found) !== JSON.stringify(groups.value)) groups.value = found;
});

/** A member of a group stands for all of it. */
export function withGroups(thing: Selection): Selection {
  const own = groups.value.filter(
    (group) => !isViewGroup(group) && group.members.some((id) => thing.ids.includes(id)),
  );
  return hasParts(thing)
    ? selectionOf(thing)
    : { ids: [...new Set([...thing.ids, ...own.flatMap(({ members }) => members)])] };
}

/** Without the other members that a thing has. */
export const selectionOf = ({ ids, vertexIds, linkIds, massIds }: Selection): Selection => ({
  ids,
  vertexIds,
  linkIds,
  massIds,
});
