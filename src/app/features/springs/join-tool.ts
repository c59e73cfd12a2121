// The tool that joins a mass to other matter.
import { signal } from "@preact/signals";
import { Link } from "lucide-preact";
import { distance, type Vector } from "../../../base/vector.ts";
import type { Tool } from "../../feature.ts";
import { make } from "../../state.ts";
import { shapeAt } from "../vertices/shape-at.ts";
import { type Mass, massAt } from "./chosen.ts";
import { GROUP, strokeMark } from "./marks.ts";

const gesture = signal<{ readonly mass: Mass; readonly from: Vector; readonly to: Vector } | undefined>(
  undefined,
);

export const joinTool: Tool = {
  label: "Join a mass",
  icon: Link,
  group: GROUP,
  hint: "Click a mass to pin it to what is behind it. Drag from it for a spring to a shape, a mass or the background.",
  press({ exactPoint, tolerance }) {
    const mass = massAt(exactPoint, tolerance);
    gesture.value = mass && { mass, from: exactPoint, to: exactPoint };
  },
  drag({ point }) {
    gesture.value &&= { ...gesture.value, to: point };
  },
  async release({ point, exactPoint, tolerance }) {
    const drawn = gesture.value;
    gesture.value = undefined;
    if (!drawn) return;
    const start = { a: drawn.mass.modelId, massA: drawn.mass.id };
    const met = massAt(exactPoint, tolerance);
    if (distance(drawn.from, exactPoint) <= tolerance)
      await make([{ kind: "massPin", ...start, b: shapeAt(exactPoint) }]);
    else
      await make([
        {
          kind: "massSpring",
          ...start,
          ...(met ? { b: met.modelId, massB: met.id } : { b: shapeAt(point), atB: point }),
        },
      ]);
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
