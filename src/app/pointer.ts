import { add, distance, scale, type Vector } from "../base/vector.ts";
import { toWorldPoint } from "../render/view.ts";
import { moveView, view } from "./camera.ts";
import { client } from "./state.ts";

/** Pixels by which a press may miss a thing and still take it. */
const GRAB_TOLERANCE = 6;
/** Pixels of scrolling that double the zoom, and pixels in a line for mice that count in lines. */
const [SCROLL_PER_DOUBLING, LINE_PIXELS] = [400, 33];

/** `asking` lasts until the worker has said whether the press hit something that moves. */
type State = "idle" | "asking" | "dragging" | "panning";

const positionOf = (event: MouseEvent): Vector => [event.offsetX, event.offsetY];

/** A press on a thing drags it; any other press pans; two fingers pan and zoom. */
export function attachPointer(stage: HTMLElement): void {
  const pointers = new Map<number, Vector>();
  let state: State = "idle";
  let presses = 0;
  const dragTo = (position: Vector) =>
    client.execute({ type: "drag", point: toWorldPoint(view.value, position) });
  const letGo = (next: State): void => {
    if (state === "asking" || state === "dragging") void client.execute({ type: "release" });
    state = next;
  };

  stage.onpointerdown = async (event) => {
    const pressed = positionOf(event);
    const press = ++presses;
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pressed);
    if (event.button !== 0 || pointers.size > 1) return letGo("panning");
    state = "asking";
    const id = await client.execute({
      type: "grab",
      point: toWorldPoint(view.value, pressed),
      tolerance: GRAB_TOLERANCE / view.value.zoom,
    });
    const now = pointers.get(event.pointerId);
    if (press !== presses || !now) return;
    state = id === undefined ? "panning" : "dragging";
    if (state === "dragging") void dragTo(now);
    else moveView(pressed, now);
  };

  stage.onpointermove = (event) => {
    const [before, now] = [pointers.get(event.pointerId), positionOf(event)];
    if (!before) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, now);
    if (state === "dragging") void dragTo(now);
    if (state !== "panning") return;
    if (!other) return moveView(before, now);
    moveView(
      scale(add(before, other), 0.5),
      scale(add(now, other), 0.5),
      distance(now, other) / (distance(before, other) || 1),
    );
  };

  stage.onpointerup = stage.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    if (pointers.size === 0) letGo("idle");
  };

  stage.oncontextmenu = (event) => event.preventDefault();
  stage.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS);
    moveView(positionOf(event), positionOf(event), 2 ** (-pixels / SCROLL_PER_DOUBLING));
  };
}
