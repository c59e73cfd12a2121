// Every tool starts on a vertex. A click attaches to it alone, and a drag ends on a second thing.

import { signal } from "@preact/signals";
import {
  createLucideIcon,
  Flame,
  type LucideIcon,
  Magnet,
  MoveDiagonal,
  MoveHorizontal,
  Slash,
  Type,
} from "lucide-preact";
import type { ComponentType } from "preact";
import { COULOMB } from "../../../base/force-question.ts";
import { TAU } from "../../../base/math.ts";
import { distance, subtract, type Vector } from "../../../base/vector.ts";
import type { Brush } from "../../../render/brush.ts";
import { charge, heat, vertexText } from "../../../scene/kinds/vertex-constraints.ts";
import { CHARGE_RANGE, VERTEX_DIAMETER } from "../../../scene/kinds/vertex-object.ts";
import { boolean, optional, type Properties } from "../../../scene/property.ts";
import { type Input, readValues } from "../../../scene/values.ts";
import { PropertyFields } from "../../controls/index.ts";
import type { Tool, ToolEvent } from "../../feature.ts";
import { ACCENT } from "../../marks.ts";
import { notify } from "../../notices.tsx";
import type { VertexSpot } from "../../spots.ts";
import { endOn, verticesAt } from "../../spots.ts";
import { edit, make } from "../../state.ts";
import { rounded } from "../mechanics/targets.ts";

/** Where a gesture ended. */
interface Ending {
  readonly point: Vector;
  readonly isDrag: boolean;
  /** Another vertex there; after a click, one of another object. */
  readonly spot: VertexSpot | undefined;
}

const vertexAt = (
  { exactPoint, tolerance }: ToolEvent,
  isWanted?: (id: number, vertex: number) => boolean,
): VertexSpot | undefined => verticesAt(exactPoint, tolerance, isWanted)[0];

const RodIcon = createLucideIcon("rod", [
  ["circle", { cx: "5", cy: "19", r: "3", key: "first" }],
  ["circle", { cx: "19", cy: "5", r: "3", key: "second" }],
  ["path", { d: "M7.2 16.8l9.6-9.6", key: "rod" }],
]);

const gesture = signal<{ readonly start: VertexSpot | undefined; readonly to: Vector | undefined }>({
  start: undefined,
  to: undefined,
});

/** A slot along two vertices takes two gestures; this is the vertex that waits for its line. */
let slider: VertexSpot | undefined;

function paint({ context, zoom }: Brush): void {
  const { start, to } = gesture.value;
  if (!start) return;
  context.beginPath();
  context.arc(...start.point, Math.max(VERTEX_DIAMETER, 6 / zoom), 0, TAU);
  context.moveTo(...start.point);
  if (to) context.lineTo(...to);
  context.lineWidth = 2 / zoom;
  context.strokeStyle = ACCENT;
  context.stroke();
}

function vertexTool(
  label: string,
  icon: LucideIcon,
  hint: string,
  finish: (start: VertexSpot, ending: Ending, options: Input) => unknown,
  properties: Properties = {},
): Tool {
  const options = signal<Input>(readValues(properties, {}, label));
  const Options: ComponentType = () => (
    <PropertyFields
      properties={properties}
      values={options.value}
      onChange={(values) => {
        options.value = { ...options.value, ...values };
      }}
    />
  );
  let pressed: Vector = [0, 0];
  const show = (start?: VertexSpot, to?: Vector): void => {
    gesture.value = { start, to };
  };
  return {
    label,
    icon,
    hint,
    group: "Vertex constraints",
    ...(Object.keys(properties).length > 0 && { Options }),
    paint,
    cancel() {
      slider = undefined;
      show();
    },
    hover: (event) => show(vertexAt(event)),
    drag: ({ point }) => show(gesture.value.start, point),
    press(event) {
      pressed = event.exactPoint;
      show(vertexAt(event));
    },
    release(event) {
      const { start } = gesture.value;
      show();
      if (!start) return notify("note", "Start on a vertex. The material “Vertex object” draws some.");
      const isDrag = distance(pressed, event.exactPoint) > event.tolerance;
      const spot = vertexAt(event, (id, vertex) => id !== start.id || (isDrag && vertex !== start.vertex));
      return finish(start, { point: event.point, isDrag, spot }, options.value);
    },
  };
}

const attach = (kind: string, { id, vertex }: VertexSpot, values: Input) =>
  make([{ kind, a: id, vertexA: vertex, ...values }]);

const link =
  (sort: "rod" | "stick") =>
  (start: VertexSpot, { spot }: Ending) =>
    spot
      ? edit({
          type: "act",
          id: start.id,
          action: {
            type: "connect",
            with: sort,
            vertex: start.vertex,
            other: spot.id,
            otherVertex: spot.vertex,
          },
        })
      : notify("note", `A ${sort} must end on another vertex.`);

const markTool = (
  label: string,
  icon: LucideIcon,
  hint: string,
  kind: string,
  properties?: Properties,
): Tool => vertexTool(label, icon, hint, (start, _, options) => attach(kind, start, options), properties);

function slotAlongVertices(start: VertexSpot, { spot, isDrag }: Ending): unknown {
  const waiting = slider;
  slider = isDrag ? undefined : start;
  if (!isDrag) return notify("note", "Now drag between the two vertices of its line.");
  if (!waiting || !spot)
    return notify("note", "First click the vertex that slides, then drag between two vertices.");
  return attach("slot", waiting, {
    direction: "vertices",
    ...endOn("B", start),
    c: spot.id,
    vertexC: spot.vertex,
  });
}

/** Two like objects with new charges, this many metres apart, push each other with about their weight at this gravity. */
const CHARGE_REACH = 1.5;
const USUAL_GRAVITY = 10;

/** k·c²/r² = m·g. A fixed object is taken to weigh a kilogram. */
function chargeSuiting({ mass }: VertexSpot): number {
  const weight = USUAL_GRAVITY * (Number.isFinite(mass) ? mass : 1);
  return Math.min(rounded(CHARGE_REACH * Math.sqrt(weight / COULOMB)), CHARGE_RANGE[1]);
}

export const tools: readonly Tool[] = [
  vertexTool("Rod", RodIcon, "Drag from one vertex to another. Their objects become one.", link("rod")),
  vertexTool("Stick", Slash, "Drag from one vertex to another. A stick breaks under load.", link("stick")),
  vertexTool(
    "Slot",
    MoveHorizontal,
    "Drag from a vertex, across or up, the way that it may slide.",
    (start, { point, isDrag }) => {
      const [x, y] = subtract(point, start.point);
      return attach("slot", start, {
        direction: isDrag && Math.abs(y) > Math.abs(x) ? "vertical" : "horizontal",
      });
    },
  ),
  vertexTool(
    "Slot along vertices",
    MoveDiagonal,
    "Click the vertex that slides, then drag between the two of its line.",
    slotAlongVertices,
  ),
  vertexTool(
    "Charge",
    Magnet,
    "Click a vertex to charge it.",
    (start, _, { charge: given, negative }) =>
      attach(charge.name, start, {
        charge: (negative ? -1 : 1) * ((given as number | null) ?? chargeSuiting(start)),
      }),
    {
      charge: optional({
        ...charge.properties.charge,
        help: "If it is unset, it suits the object's mass. 0 always attracts.",
      }),
      negative: boolean(false, { help: "Whether it has the opposite sign." }),
    },
  ),
  markTool("Heat a vertex", Flame, "Click a vertex to make it shake.", heat.name, {
    heat: heat.properties.heat,
  }),
  markTool("Vertex text", Type, "Click a vertex to hang text on it.", vertexText.name, {
    text: vertexText.properties.text,
  }),
];
