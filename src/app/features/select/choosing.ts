import type { Selection } from "../../../scene/selection.ts";
import type { ToolEvent } from "../../feature.ts";
import type { Path } from "../../marks.ts";
import { client, fullSelection, panel, select } from "../../state.ts";
import { selectionOf, thingAt, wantsParts, withGroups } from "./hover.ts";

/** Pixels of window below which the inspector would cover what was selected. */
const ROOM_FOR_INSPECTOR = 1000;

const isAdding = ({ original }: ToolEvent): boolean =>
  original.ctrlKey || original.metaKey || original.shiftKey;

/** Whether a selection is of links, of vertices, of masses or of whole entities. Two sorts do not mix. */
const sortOf = (selection: Selection): keyof Selection =>
  (["linkIds", "vertexIds", "massIds"] as const).find((sort) => selection[sort]?.length) ?? "ids";

/** Each model numbers its own masses, so those of two models do not mix either. */
const areOfTwoModels = (a: Selection, b: Selection): boolean =>
  sortOf(b) === "massIds" && a.ids[0] !== b.ids[0];

export function isSelected(thing: Selection): boolean {
  const [all, sort] = [fullSelection.value, sortOf(thing)];
  if (areOfTwoModels(all, thing)) return false;
  const parts = new Set(all[sort]);
  return (sort !== "ids" || sortOf(all) === "ids") && (thing[sort] ?? []).every((id) => parts.has(id));
}

function joined(a: Selection, b: Selection): Selection {
  if (sortOf(a) !== sortOf(b) || areOfTwoModels(a, b)) return b.ids.length > 0 ? b : a;
  const both = (sort: keyof Selection): number[] => [...new Set([...(a[sort] ?? []), ...(b[sort] ?? [])])];
  return {
    ids: both("ids"),
    vertexIds: both("vertexIds"),
    linkIds: both("linkIds"),
    massIds: both("massIds"),
  };
}

function without(all: Selection, thing: Selection): Selection {
  const sort = sortOf(thing);
  const rest = (all[sort] ?? []).filter((id) => !thing[sort]?.includes(id));
  return rest.length > 0
    ? { ...all, ...(sort === "vertexIds" && { linkIds: [] }), [sort]: rest }
    : { ids: [] };
}

export function showSelection(selection: Selection): void {
  select(selection);
  if (selection.ids.length > 0 && innerWidth >= ROOM_FOR_INSPECTOR) panel.value ??= "Inspector";
}

export async function selectWithin(ring: Path, event: ToolEvent): Promise<void> {
  const found = await client.execute({ type: "thingsWithin", ring, wantsParts: wantsParts.value });
  showSelection(isAdding(event) ? joined(fullSelection.value, found) : found);
}

export const whole = (thing: Selection, { original }: ToolEvent): Selection =>
  original.altKey ? selectionOf(thing) : withGroups(thing);

export function click(thing: Selection | undefined, event: ToolEvent): void {
  const [all, clicked] = [fullSelection.value, thing ? whole(thing, event) : { ids: [] }];
  if (!isAdding(event)) showSelection(clicked);
  else if (thing) showSelection(isSelected(clicked) ? without(all, clicked) : joined(all, clicked));
}

/** Selects what is under the pointer unless it is selected already, and says whether there is anything. */
export async function selectUnder(event: ToolEvent): Promise<boolean> {
  const thing = await thingAt(event.exactPoint, event.tolerance);
  if (!thing || !isSelected(thing)) select(thing ? whole(thing, event) : { ids: [] });
  return thing !== undefined;
}
