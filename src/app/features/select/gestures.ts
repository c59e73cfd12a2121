// The selecting tools, as a state machine: a press becomes a click, a box, a move, a turn, a stretch or a pull.
import { signal } from "@preact/signals";
import { distance, dot, ORIGIN, subtract } from "../../../base/vector.ts";
import type { Brush } from "../../../render/brush.ts";
import type { Selection, Thing } from "../../../runtime/editing/picking.ts";
import { mappingOf, type Transform } from "../../../runtime/editing/transform.ts";
import { view } from "../../camera.ts";
import type { Tool, ToolEvent } from "../../feature.ts";
import { isSnapping } from "../../grid.ts";
import { cornersBetween, type Path, paintPaths } from "../../marks.ts";
import { client, fullSelection, isPlaying, panel, select } from "../../state.ts";
import {
  FRAME_MARGIN,
  type Handle,
  handles,
  highlight,
  isThroughPhysics,
  paintHandleFrame,
} from "./handles.ts";
import { highlightOf, paintHighlight } from "./highlight.ts";
import { hovered, hoveredEntities, isScenery, thingAt, wantsVertices, withGroups } from "./hover.ts";

const SNAP_ANGLE = Math.PI / 12;
/** A handle that is dragged past its opposite stops here; mirroring is a command. */
const SMALLEST_SCALE = 0.02;
/** Pixels of window below which the inspector would cover what was selected. */
const ROOM_FOR_INSPECTOR = 1000;

/** These are not part of the physics, so they can be moved while it runs. */
const INSTRUMENTS = ["plot", "note", "ruler", "protractor"];

/** What a drag does once it has begun. */
interface Drag {
  move(event: ToolEvent): unknown;
  finish(event: ToolEvent): unknown;
  cancel?(): unknown;
}

type State =
  | { readonly name: "idle" }
  | {
      readonly name: "pressed";
      readonly first: ToolEvent;
      readonly thing?: Thing;
      readonly handle?: Handle;
      /** The thing is in the hand already, so that it cannot fall out from under the pointer. */
      readonly isHeld?: boolean;
    }
  | { readonly name: "dragging"; readonly drag: Drag };

const state = signal<State>({ name: "idle" });
const box = signal<Path>([]);
const ghost = signal<Transform | undefined>(undefined);

const isAdding = ({ original }: ToolEvent): boolean =>
  original.ctrlKey || original.metaKey || original.shiftKey;

/** Whether a selection is of links, of vertices or of whole entities. Two sorts do not mix. */
const sortOf = ({ vertexIds, linkIds }: Selection): keyof Selection =>
  linkIds?.length ? "linkIds" : vertexIds?.length ? "vertexIds" : "ids";

function isSelected(thing: Selection): boolean {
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

function boxing({ exactPoint: from }: ToolEvent): Drag {
  const cancel = (): void => {
    box.value = [];
  };
  return {
    move({ exactPoint }) {
      box.value = cornersBetween(from, exactPoint);
    },
    finish(event) {
      cancel();
      return selectWithin(cornersBetween(from, event.exactPoint), event);
    },
    cancel,
  };
}

/** Time stands still meanwhile, or the selection would fall out of the hand. One undo takes all of it back. */
async function carrying(stepTo: (event: ToolEvent) => Transform, isCopy = false): Promise<Drag> {
  const wasPlaying = isPlaying.value;
  if (wasPlaying) await client.execute({ type: "pause" });
  let continues = isCopy;
  if (isCopy)
    select({ ids: await client.execute({ type: "duplicate", ...fullSelection.value, offset: ORIGIN }) });
  const finish = (): unknown => wasPlaying && client.execute({ type: "play" });
  return {
    async move(event) {
      const step = stepTo(event);
      if (!step.angle && distance(step.offset ?? ORIGIN, ORIGIN) === 0) return;
      const changed = await client.execute({ type: "transform", ...fullSelection.value, ...step, continues });
      continues ||= changed.length > 0;
    },
    finish,
    async cancel() {
      if (continues) await client.execute({ type: "undo" });
      await finish();
    },
  };
}

function moving(first: ToolEvent): Promise<Drag> {
  let last = first.point;
  const stepTo = ({ point }: ToolEvent): Transform => {
    const offset = subtract(point, last);
    last = point;
    return { offset };
  };
  return carrying(stepTo, first.original.ctrlKey || first.original.metaKey);
}

function turning({ pivot }: Handle): Promise<Drag> {
  let last = 0;
  return carrying(({ exactPoint }) => {
    const [x, y] = subtract(exactPoint, pivot);
    const exact = Math.atan2(-x, y);
    const total = isSnapping.value ? Math.round(exact / SNAP_ANGLE) * SNAP_ANGLE : exact;
    const angle = total - last;
    last = total;
    return { pivot, angle };
  });
}

/** Only an outline follows the pointer, so that a circle that is stretched and put back is a circle still. */
function stretching({ point, pivot, axes }: Handle, first: ToolEvent): Drag {
  const margin = FRAME_MARGIN / view.value.zoom;
  const arm = subtract(subtract(point, [axes[0] * margin, axes[1] * margin]), pivot);
  const transformAt = (event: ToolEvent): Transform => {
    const factor = Math.max(SMALLEST_SCALE, 1 + dot(subtract(event.point, first.point), arm) / dot(arm, arm));
    return { pivot, scale: [axes[0] === 0 ? 1 : factor, axes[1] === 0 ? 1 : factor] };
  };
  const cancel = (): void => {
    ghost.value = undefined;
  };
  return {
    move(event) {
      ghost.value = transformAt(event);
    },
    finish(event) {
      cancel();
      return client.execute({ type: "transform", ...fullSelection.value, ...transformAt(event) });
    },
    cancel,
  };
}

const letGo = (): unknown => client.execute({ type: "release" });

const pulling: Drag = {
  move: ({ point }) => client.execute({ type: "drag", point }),
  finish: letGo,
  cancel: letGo,
};

const grab = async ({ exactPoint: point, tolerance }: ToolEvent): Promise<boolean> =>
  (await client.execute({ type: "grab", point, tolerance })) !== undefined;

const whole = (thing: Selection, { original }: ToolEvent): Selection =>
  original.altKey
    ? { ids: thing.ids, vertexIds: thing.vertexIds, linkIds: thing.linkIds }
    : withGroups(thing);

/** Pulls all that is selected, each part by as much as the pointer has moved. */
function towing(first: ToolEvent): Drag {
  let last = first.point;
  return {
    ...pulling,
    move({ point }) {
      const offset = subtract(point, last);
      last = point;
      return client.execute({ type: "tow", ...fullSelection.value, offset });
    },
  };
}

async function beginDrag({
  first,
  thing,
  handle,
  isHeld,
}: Extract<State, { name: "pressed" }>): Promise<Drag> {
  if (isHeld) return pulling;
  if (handle) return handle.axes === ORIGIN ? turning(handle) : stretching(handle, first);
  if (!thing || (isScenery(thing) && !isSelected(thing))) return boxing(first);
  if (!isSelected(thing)) select(whole(thing, first));
  return isThroughPhysics.value && !INSTRUMENTS.includes(thing.kind) ? towing(first) : moving(first);
}

function click(thing: Selection | undefined, event: ToolEvent): void {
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

function takeState(): State {
  const last = state.value;
  state.value = { name: "idle" };
  return last;
}

function paintGesture(brush: Brush): void {
  paintPaths(brush, [box.value], { isClosed: true, isFilled: true, width: 1 });
  if (ghost.value && highlight.value) paintHighlight(brush, highlight.value, mappingOf(ghost.value).carry);
  if (state.value.name === "dragging") return;
  paintHandleFrame(brush);
  const frame = hovered.value && !isSelected(hovered.value) && client.frame.value;
  brush.context.globalAlpha = 0.45;
  if (frame && hovered.value) paintHighlight(brush, highlightOf(frame, hovered.value, hoveredEntities.value));
}

export const selecting = {
  cursor: "default",
  async press(first) {
    const handle = handles.value.find(
      ({ point }) => distance(point, first.exactPoint) <= 1.2 * first.tolerance,
    );
    const thing = await thingAt(first.exactPoint, first.tolerance);
    // One whole thing is held at the point of the press, and swings from there.
    const isAlone = thing && !thing.vertexIds && !(isSelected(thing) && fullSelection.value.ids.length > 1);
    const isHeld = isThroughPhysics.value && isAlone && (await grab(first));
    state.value = { name: "pressed", first, handle, thing, isHeld };
  },
  async drag(event) {
    const before = state.value;
    if (
      before.name === "pressed" &&
      distance(before.first.exactPoint, event.exactPoint) > event.tolerance / 2
    )
      state.value = { name: "dragging", drag: await beginDrag(before) };
    if (state.value.name === "dragging") await state.value.drag.move(event);
  },
  release(event) {
    const last = takeState();
    if (last.name !== "pressed") return last.name === "dragging" && last.drag.finish(event);
    click(last.thing, event);
    return last.isHeld && letGo();
  },
  cancel() {
    const last = takeState();
    return last.name === "pressed"
      ? last.isHeld && letGo()
      : last.name === "dragging" && last.drag.cancel?.();
  },
  async doubleClick() {
    showSelection(await client.execute({ type: "extend", ...fullSelection.value, isWhole: true }));
  },
  paint: paintGesture,
} satisfies Partial<Tool>;

let held: { readonly first: ToolEvent; readonly thing?: Thing; readonly isPulling: boolean } | undefined;

/** Pulls what can move and pans elsewhere. While the world is paused it moves things instead. A click selects. */
export const dragging = {
  cursor: "grab",
  async press(first) {
    const thing = await thingAt(first.exactPoint, first.tolerance);
    // A press is also a click for the scene's scripts. A slider on the stage works even while time stands.
    const isPulling = (isPlaying.value || thing?.kind === "control") && (await grab(first));
    held = { first, thing, isPulling };
    if (isPulling) return;
    if (!thing || isScenery(thing) || (isPlaying.value && !INSTRUMENTS.includes(thing.kind))) return "pan";
    state.value = { name: "pressed", first, thing };
  },
  drag: (event) => (held?.isPulling ? pulling.move(event) : selecting.drag(event)),
  async release(event) {
    if (state.value.name !== "idle") return selecting.release(event);
    if (held?.isPulling) await letGo();
    const [from, to] = [held?.first.original ?? event.original, event.original];
    if (distance([from.clientX, from.clientY], [to.clientX, to.clientY]) < event.tolerance * view.value.zoom)
      click(held?.thing, event);
    held = undefined;
  },
  async cancel() {
    if (held?.isPulling) await letGo();
    held = undefined;
    await selecting.cancel();
  },
  doubleClick: selecting.doubleClick,
} satisfies Partial<Tool>;
