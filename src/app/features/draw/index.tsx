// One set of drawing tools, for whichever material is chosen.

import { signal } from "@preact/signals";
import { Brush, Circle, Ellipse, LineSquiggle, Pentagon, Slash, Square } from "lucide-preact";
import type { JSX } from "preact";
import { ellipseRing } from "../../../base/polygon.ts";
import { add, distance, scale, type Vector } from "../../../base/vector.ts";
import { strokeOf } from "../../../runtime/editing/clipping.ts";
import { Segmented, Slider } from "../../controls/index.ts";
import type { Feature, Material, Tool } from "../../feature.ts";
import { cornersBetween, type Path } from "../../marks.ts";
import { materials } from "../../registry.ts";
import { sketching, spanning } from "../../sketch.ts";
import { chooseTool, tool } from "../../state.ts";
import { solid } from "./solid.tsx";

export const material = signal<Material>(solid);
/** Metres. */
const penWidth = signal(0.2);

const strokeWidth = (): number => material.value.strokeWidth?.() ?? penWidth.value;

function MaterialOptions(): JSX.Element {
  const { label, Options } = material.value;
  const choose = (chosen: Material): void => {
    material.value = chosen;
  };
  return (
    <>
      <Segmented label="What to make" options={materials} value={material.value} onChange={choose} />
      {Options && <Options key={label} />}
    </>
  );
}

function StrokeOptions(): JSX.Element {
  const setWidth = (width: number): void => {
    penWidth.value = width;
  };
  return (
    <>
      <MaterialOptions />
      {!material.value.strokeWidth && (
        <Slider
          label="Width (m)"
          value={penWidth.value}
          min={0.02}
          max={1}
          step={0.01}
          range={[0.001, 100]}
          onChange={setWidth}
        />
      )}
    </>
  );
}

interface Box {
  readonly center: Vector;
  readonly size: Vector;
}

const between = (from: Vector, to: Vector): Box => ({
  center: scale(add(from, to), 0.5),
  size: [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])],
});

const around = (center: Vector, to: Vector): Box => ({ center, size: scale([2, 2], distance(center, to)) });

function figureTool(type: "rectangle" | "ellipse", boxOf: (from: Vector, to: Vector) => Box) {
  const ringOf = (from: Vector, to: Vector): Path => {
    const { center, size } = boxOf(from, to);
    return type === "ellipse" ? ellipseRing(center, size) : cornersBetween(from, to);
  };
  const gestures = spanning({
    isClosed: true,
    preview: (from, to) => [ringOf(from, to)],
    finish(from, to, { isClick }) {
      const box = boxOf(from, to);
      if (!isClick && Math.min(...box.size) > 0)
        return material.value.fill([ringOf(from, to)], { type, ...box });
    },
  });
  return { ...gestures, Options: MaterialOptions };
}

const outlineTool = (isFreehand: boolean) => ({
  ...sketching({
    isFreehand,
    isClosed: true,
    finish: (path) => path.length > 2 && material.value.fill([path]),
  }),
  Options: MaterialOptions,
});

const strokeTool = (isFreehand: boolean) => ({
  ...sketching({
    isFreehand,
    width: strokeWidth,
    finish: (path) =>
      material.value.fill(strokeOf(path, strokeWidth()), { type: "stroke", path, width: strokeWidth() }),
  }),
  Options: StrokeOptions,
});

const tools: Tool[] = [
  {
    label: "Rectangle",
    icon: Square,
    group: "rectangle",
    shortcut: "R",
    hint: "Drag from corner to corner.",
    ...figureTool("rectangle", between),
  },
  {
    label: "Circle",
    icon: Circle,
    group: "circle",
    shortcut: "C",
    hint: "Drag out from the centre.",
    ...figureTool("ellipse", around),
  },
  {
    label: "Ellipse",
    icon: Ellipse,
    group: "circle",
    shortcut: "E",
    hint: "Drag from corner to corner.",
    ...figureTool("ellipse", between),
  },
  {
    label: "Freehand",
    icon: LineSquiggle,
    group: "sketch",
    shortcut: "D",
    hint: "Draw an outline, and it is filled.",
    ...outlineTool(true),
  },
  {
    label: "Polygon",
    icon: Pentagon,
    group: "sketch",
    shortcut: "P",
    hint: "Click each corner, then the first again. Or hold the button, and tap Ctrl for a corner and Alt for a curve.",
    ...outlineTool(false),
  },
  {
    label: "Line",
    icon: Slash,
    group: "sketch",
    shortcut: "L",
    hint: "Drag from end to end. Tap Ctrl for a corner and Alt for a curve.",
    ...strokeTool(false),
  },
  {
    label: "Brush",
    icon: Brush,
    group: "sketch",
    shortcut: "B",
    hint: "Paint a stroke.",
    ...strokeTool(true),
  },
];

/** Chooses a material, and a tool that draws with it unless one is in hand. */
export function drawWith(chosen: Material, toolLabel: string): void {
  material.value = chosen;
  if (!tools.includes(tool.value as Tool)) chooseTool(toolLabel);
}

export const feature: Feature = { tools, materials: [solid] };
