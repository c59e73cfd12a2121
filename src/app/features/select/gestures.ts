// The selecting tools, as a state machine: a press becomes a click, a box, a move, a turn, a stretch or a pull.
import { signal } from "@preact/signals";
import { distance, ORIGIN } from "../../../base/vector.ts";
import type { Brush } from "../../../render/brush.ts";
import type { Thing } from "../../../runtime/editing/picking.ts";
import { view } from "../../camera.ts";
import type { Tool, ToolEvent } from "../../feature.ts";
import { client, fullSelection, isPlaying, select } from "../../state.ts";
import { click, isSelected, showSelection, whole } from "./choosing.ts";
import {
  boxing,
  type Drag,
  grab,
  letGo,
  moving,
  paintDrag,
  pulling,
  pullingSelection,
  stretching,
  turning,
} from "./drags.ts";
import { type Handle, handles, isThroughPhysics, paintHandleFrame } from "./handles.ts";
import { highlightOf, paintHighlight } from "./highlight.ts";
import { hovered, hoveredEntities, isScenery, thingAt } from "./hover.ts";

/** These are not part of the physics, so they can be moved while it runs. */
const INSTRUMENTS = ["plot", "note", "ruler", "protractor", "counter", "timer", "leaderboard", "driver"];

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
  return isThroughPhysics.value && !INSTRUMENTS.includes(thing.kind)
    ? pullingSelection(first)
    : moving(first);
}

function takeState(): State {
  const last = state.value;
  state.value = { name: "idle" };
  return last;
}

function paintGesture(brush: Brush): void {
  paintDrag(brush);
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
    const { ids, massIds = [] } = fullSelection.value;
    const isAlone =
      thing && !thing.vertexIds && !(isSelected(thing) && Math.max(ids.length, massIds.length) > 1);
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
