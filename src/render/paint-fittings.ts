import { boundsOf, overlap } from "../base/bounds.ts";
import { TAU } from "../base/math.ts";
import { add, normalize, perpendicular, rotate, scale, subtract, type Vector } from "../base/vector.ts";
import { isJoint } from "../scene/kinds/joints.ts";
import type { VertexConstraint } from "../scene/kinds/vertex-constraints.ts";
import type { Color } from "../scene/property.ts";
import type { Frame } from "../world/frame.ts";
import { pointsOfFitting } from "../world/joints/picture.ts";
import type { Brush } from "./brush.ts";
import { cssColor } from "./colors.ts";
import { paintJoint } from "./paint-joints.ts";
import { parseTextBox } from "./text-box.ts";

const INK = "#26303b";
const FLAME = "#ff8a1e";
// The colours of charges.
const POSITIVE = "#d33c3c";
const NEGATIVE = "#2f6fd6";
const NEUTRAL = "#6b5b95";
// Sizes, in metres.
const MARK = 0.075;
const LINE_WIDTH = 0.018;
const SLOT_REACH = 0.6;
const FLAME_LENGTH = 0.4;
/** Text is set at this many pixels and scaled, since canvases round tiny font sizes. */
const FONT_PIXELS = 40;
/** The width of a character, for the size of a box, as a share of its height. */
const CHARACTER_WIDTH = 0.55;

/** The joints and constraints that are on vertices and masses. */
export function paintFittings(brush: Brush, { joints, vertices }: Frame): void {
  for (const [place, fitting] of joints.layout.entries()) {
    const points = pointsOfFitting(joints, place);
    if (fitting.kind === "vertexText") {
      const color = vertices.layout.objects.find(({ id }) => id === fitting.a)?.color ?? [0, 0, 0, 1];
      paintText(brush, points[0], fitting.text, color);
    } else if (!isJoint(fitting))
      paintConstraint(brush, fitting, points, joints.idleRockets.includes(fitting.id));
    else if (overlap(brush.visible, boundsOf(points.slice(0, 2), fitting.size)))
      paintJoint(brush, fitting, points[0], points[1]);
  }
}

/** `sites` are in the order in which the kind declares them. */
function paintConstraint(
  { context, zoom }: Brush,
  constraint: VertexConstraint,
  sites: readonly Vector[],
  isWaiting: boolean,
): void {
  const [point] = sites;
  const stroke = (color: string, ...points: Vector[]): void => {
    context.beginPath();
    for (const point of points) context.lineTo(...point);
    context.strokeStyle = color;
    context.stroke();
  };
  const ring = (color: string, center: Vector): void => {
    context.beginPath();
    context.arc(...center, MARK, 0, TAU);
    context.strokeStyle = color;
    context.stroke();
  };
  const bar = (color: string, center: Vector, half: Vector): void =>
    stroke(color, subtract(center, half), add(center, half));

  context.lineWidth = Math.max(LINE_WIDTH, 1 / zoom);
  if (constraint.kind === "anchor") {
    bar(INK, constraint.point ?? point, [MARK, MARK]);
    bar(INK, constraint.point ?? point, [MARK, -MARK]);
  } else if (constraint.kind === "slot") {
    const along =
      constraint.direction === "vertices"
        ? normalize(subtract(sites[3], sites[2]))
        : rotate([1, 0], constraint.direction === "vertical" ? TAU / 4 : 0);
    for (const side of [-MARK, MARK])
      bar(INK, add(point, scale(perpendicular(along), side)), scale(along, SLOT_REACH));
  } else if (constraint.kind === "rocket") {
    const heading = rotate(
      constraint.b !== null ? normalize(subtract(sites[1], point)) : [1, 0],
      constraint.angle,
    );
    const isIdle = constraint.force === 0 || isWaiting;
    const tip = add(point, scale(heading, isIdle ? -2 * MARK : -Math.sign(constraint.force) * FLAME_LENGTH));
    const side = scale(perpendicular(heading), MARK);
    stroke(INK, add(point, side), tip, subtract(point, side), add(point, side));
    context.fillStyle = isIdle ? INK : FLAME;
    context.fill();
  } else if (constraint.kind === "charge") {
    const color = constraint.charge > 0 ? POSITIVE : constraint.charge < 0 ? NEGATIVE : NEUTRAL;
    ring(color, point);
    if (constraint.charge !== 0) bar(color, point, [MARK / 2, 0]);
    if (constraint.charge > 0) bar(color, point, [0, MARK / 2]);
  } else if (constraint.kind === "heat") {
    for (let ray = 0; ray < 3; ray++) bar(POSITIVE, point, rotate([0, 1.3 * MARK], (ray * TAU) / 6));
  }
}

/** The vertex is at the upper left corner of the box. */
function paintText({ context }: Brush, corner: Vector, source: string, objectColor: Color): void {
  const box = parseTextBox(source, objectColor);
  const width = box.columns * CHARACTER_WIDTH * FONT_PIXELS;
  const share = { left: 0, center: 0.5, right: 1 }[box.align];
  context.save();
  context.transform(box.size / FONT_PIXELS, 0, 0, -box.size / FONT_PIXELS, ...corner);
  if (box.background) {
    context.fillStyle = cssColor(box.background);
    context.fillRect(0, 0, width, box.rows * FONT_PIXELS);
  }
  context.font = `${box.isItalic ? "italic " : ""}${box.isBold ? "bold " : ""}${0.85 * FONT_PIXELS}px sans-serif`;
  context.fillStyle = cssColor(box.color);
  context.textAlign = "left";
  context.textBaseline = "alphabetic";
  box.lines.forEach((line, row) => {
    const lineWidth = context.measureText(line).width;
    const [x, y] = [share * (width - lineWidth), (row + 0.8) * FONT_PIXELS];
    context.fillText(line, x, y);
    if (box.isUnderlined) context.fillRect(x, y + FONT_PIXELS / 12, lineWidth, FONT_PIXELS / 16);
  });
  context.restore();
}
