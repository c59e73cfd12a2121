// The tool that joins a mass to other matter.
import { signal } from "@preact/signals";
import { Link } from "lucide-preact";
import { distance, type Vector } from "../../../base/vector.ts";
import type { Tool, ToolEvent } from "../../feature.ts";
import { make } from "../../state.ts";
import { shapeAt, vertexAt } from "../vertices/targets.ts";
import { type Mass, massAt } from "./chosen.ts";
import { GROUP, strokeMark } from "./marks.ts";

const gesture = signal<{ readonly mass: Mass; readonly from: Vector; readonly to: Vector } | undefined>(
  undefined,
);

/** A joint with a vertex is one of that vertex's own constraints. */
function jointOf(mass: Mass, event: ToolEvent, isPin: boolean): object {
  const { point, exactPoint, tolerance } = event;
  const [start, spot] = [{ a: mass.modelId, massA: mass.id }, vertexAt(event)];
  const met = isPin ? undefined : massAt(exactPoint, tolerance);
  if (met) return { kind: "massSpring", ...start, b: met.modelId, massB: met.id };
  if (spot)
    return {
      kind: isPin ? "pin" : "vertexSpring",
      a: spot.id,
      vertexA: spot.vertex,
      b: mass.modelId,
      massB: mass.id,
    };
  return isPin
    ? { kind: "massPin", ...start, b: shapeAt(exactPoint) }
    : { kind: "massSpring", ...start, b: shapeAt(point), atB: point };
}

export const joinTool: Tool = {
  label: "Join a mass",
  icon: Link,
  group: GROUP,
  hint: "Click a mass to pin it to what is behind it. Drag from it for a spring to a shape, a vertex, a mass or the background.",
  press({ exactPoint, tolerance }) {
    const mass = massAt(exactPoint, tolerance);
    gesture.value = mass && { mass, from: exactPoint, to: exactPoint };
  },
  drag({ point }) {
    gesture.value &&= { ...gesture.value, to: point };
  },
  async release(event) {
    const drawn = gesture.value;
    gesture.value = undefined;
    if (drawn)
      await make([jointOf(drawn.mass, event, distance(drawn.from, event.exactPoint) <= event.tolerance)]);
  },
  cancel() {
    gesture.value = undefined;
  },
  paint(brush) {
    const drawn = gesture.value;
    if (!drawn) return;
    strokeMark(brush, (context) => {
      context.moveTo(...drawn.from);
      context.lineTo(...drawn.to);
    });
  },
};
