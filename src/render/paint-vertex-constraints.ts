import { TAU } from "../base/math.ts";
import {
  add,
  distance,
  normalize,
  perpendicular,
  rotate,
  scale,
  subtract,
  toWorld,
  type Vector,
} from "../base/vector.ts";
import type { Color } from "../scene/property.ts";
import type { Frame } from "../world/frame.ts";
import { PLACE_NUMBERS } from "../world/matter/rigid/picture.ts";
import type { Brush } from "./brush.ts";
import { cssColor } from "./colors.ts";
import { parseTextBox } from "./text-box.ts";

const [INK, SPRING_INK, FLAME] = ["#26303b", "#2f8f5b", "#ff8a1e"];
const [POSITIVE, NEGATIVE, NEUTRAL] = ["#d33c3c", "#2f6fd6", "#6b5b95"];
/** Metres. */
const [MARK, LINE_WIDTH, SLOT_REACH, FLAME_LENGTH] = [0.075, 0.018, 0.6, 0.4];
/** Pixels. A shorter spring is drawn straight. */
const SHORTEST_COILED = 24;
const ZIGZAGS = 10;
/** Text is set at this many pixels and scaled, since canvases round tiny font sizes. */
const FONT_PIXELS = 40;
/** The width of a character, for the size of a box, as a share of its height. */
const CHARACTER_WIDTH = 0.55;

/** Also paints the joints of masses, which look the same.  */
export function paintVertexConstraints(
  brush: Brush,
  { vertices: picture, rigid, springModels, coupling }: Frame,
): void {
  const { context, zoom, visible } = brush;
  const { layout, positions, idleRockets } = picture;
  const at = (vertex: number): Vector => [positions[2 * vertex], positions[2 * vertex + 1]];
  const onShape = (id: number | null, anchor: Vector): Vector => {
    const place = PLACE_NUMBERS * rigid.layout.findIndex((item) => item.id === id);
    if (place < 0) return anchor;
    const [x, y, angle] = rigid.places.subarray(place);
    return toWorld({ position: [x, y], angle }, anchor);
  };
  const onMass = (id: number | null, mass: number): Vector | undefined => {
    const place = springModels.layout.findIndex(({ model }) => model.id === id);
    const index = springModels.layout[place]?.model.massIds.indexOf(mass) ?? -1;
    return index < 0
      ? undefined
      : [springModels.positions[place][2 * index], springModels.positions[place][2 * index + 1]];
  };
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
  for (const { kind, ends } of coupling.joints) {
    if (kind === "massPin") ring(INK, ends[0]);
    else stroke(SPRING_INK, ...coil(...ends, zoom));
  }
  for (const { constraint, a, b, c } of layout.fittings) {
    const point = at(a);
    if (constraint.kind === "vertexSpring" || constraint.kind === "pin") {
      const end = constraint.anchorB
        ? (onMass(constraint.b, constraint.massB) ?? onShape(constraint.b, constraint.anchorB))
        : at(b);
      const isOutside = [0, 1].some(
        (axis) =>
          Math.max(point[axis], end[axis]) < visible[axis] - MARK ||
          Math.min(point[axis], end[axis]) > visible[axis + 2] + MARK,
      );
      if (isOutside) continue;
      if (constraint.kind === "vertexSpring")
        stroke(constraint.drive === "none" ? SPRING_INK : FLAME, ...coil(point, end, zoom));
      else {
        stroke(INK, point, end);
        ring(INK, point);
      }
    } else if (constraint.kind === "anchor") {
      bar(INK, constraint.point ?? point, [MARK, MARK]);
      bar(INK, constraint.point ?? point, [MARK, -MARK]);
    } else if (constraint.kind === "slot") {
      const along =
        c >= 0
          ? normalize(subtract(at(c), at(b)))
          : rotate([1, 0], constraint.direction === "vertical" ? TAU / 4 : 0);
      for (const side of [-MARK, MARK])
        bar(INK, add(point, scale(perpendicular(along), side)), scale(along, SLOT_REACH));
    } else if (constraint.kind === "rocket") {
      const heading = rotate(b >= 0 ? normalize(subtract(at(b), point)) : [1, 0], constraint.angle);
      const isIdle = constraint.force === 0 || idleRockets.includes(constraint.id);
      const tip = add(
        point,
        scale(heading, isIdle ? -2 * MARK : -Math.sign(constraint.force) * FLAME_LENGTH),
      );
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
    } else {
      const color = layout.objects.find(({ id }) => id === constraint.a)?.color ?? [0, 0, 0, 1];
      paintText(brush, point, constraint.text, color);
    }
  }
}

function coil(from: Vector, to: Vector, zoom: number): Vector[] {
  if (distance(from, to) * zoom < SHORTEST_COILED) return [from, to];
  const span = subtract(to, from);
  const side = scale(perpendicular(normalize(span)), MARK / 2);
  const turns = Array.from({ length: ZIGZAGS }, (_, turn) =>
    add(add(from, scale(span, (turn + 1.5) / (ZIGZAGS + 2))), scale(side, turn % 2 === 0 ? 1 : -1)),
  );
  return [from, ...turns, to];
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
