import type { Selection } from "../../../runtime/editing/picking.ts";
import type { ToolEvent } from "../../feature.ts";
import type { Path } from "../../marks.ts";
import { client, fullSelection, panel, select } from "../../state.ts";
import { thingAt, wantsVertices, withGroups } from "./hover.ts";

/** Pixels of window below which the inspector would cover what was selected. */
const ROOM_FOR_INSPECTOR = 1000;

const isAdding = ({ original }: ToolEvent): boolean =>
  original.ctrlKey || original.metaKey || original.shiftKey;

/** Whether a selection is of links, of vertices or of whole entities. Two sorts do not mix. */
const sortOf = ({ vertexIds, linkIds }: Selection): keyof Selection =>
  linkIds?.length ? "linkIds" : vertexIds?.length ? "vertexIds" : "ids";

export function isSelected(thing: Selection): boolean {
  const [all, sort] = [fullSelection.value, sortOf(thing)];
  const parts = new Set(all[sort]);
  return (sort !== "ids" || sortOf(all) === "ids") && (thing[sort] ?? []).every((id) => parts.has(id));
}

function joined(a: Selection, b: Selection): Selection {
  if (sortOf(a) !== sortOf(b)) return b.ids.length > 0 ? b : a;
  const both = (sort: keyof Selection): number[] => [...new Set([...(a[sort] ?? []), ...(b[sort] ?? [])])];
  return { ids: both("ids"), vertexIds: both("vertexIds"), linkIds: both("linkIds") };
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
  const found = await client.execute({ type: "thingsWithin", ring, wantsVertices: wantsVertices.value });
  showSelection(isAdding(event) ? joined(fullSelection.value, found) : found);
}

export const whole = (thing: Selection, { original }: ToolEvent): Selection =>
  original.altKey
    ? { ids: thing.ids, vertexIds: thing.vertexIds, linkIds: thing.linkIds }
    : withGroups(thing);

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
