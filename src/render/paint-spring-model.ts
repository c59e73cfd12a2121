import { type Bounds, boundsOf, isEmpty, NO_BOUNDS, overlap, unite } from "../base/bounds.ts";
import { clamp, TAU } from "../base/math.ts";
import type { Vector } from "../base/vector.ts";
import { modelToWorld, type SpringModel } from "../scene/kinds/spring-model.ts";
import type { Color } from "../scene/property.ts";
import type { DrawnModel, SpringModelPicture } from "../world/matter/masses/picture.ts";
import type { Brush } from "./brush.ts";
import { cssColor } from "./colors.ts";

/** From most squeezed to most stretched. */
export const STRAIN_COLORS = ["#1f8fd6", "#4a86b0", "#6b7683", "#b56f56", "#e2552d"];
export const FIXED_COLOR: Color = [0.24, 0.27, 0.32, 1];
const [WALL_COLOR, CENTER_COLOR] = ["#7b8794", "#e8a013"];
/** A spring that is this share longer or shorter than at rest has the strongest colour. */
const FULL_STRAIN = 0.2;
/** Pixels. */
const [WALL_WIDTH, THINNEST_SPRING, SMALLEST_RADIUS] = [4, 1, 1.5];
/** Model units. */
const SPRING_WIDTH = 1.2;

export function boxOf(model: SpringModel): Bounds {
  return [...model.origin, ...modelToWorld(model, model.boxSize)];
}

/** An index into `STRAIN_COLORS`, for a spring that is now `length` metres long. */
export function strainLevel(model: SpringModel, spring: number, length: number): number {
  const strain = length / (model.restLengths[spring] * model.metresPerUnit) - 1;
  return Math.round(((clamp(strain / FULL_STRAIN || 0, -1, 1) + 1) * (STRAIN_COLORS.length - 1)) / 2);
}

export function paintSpringModel(brush: Brush, { layout, positions, pull }: SpringModelPicture): void {
  for (const [place, drawn] of layout.entries()) {
    paintWalls(brush, drawn.model);
    if (drawn.model.showSprings) paintSprings(brush, drawn.model, positions[place]);
    paintMasses(brush, drawn, positions[place]);
  }
  if (pull) strokeLines(brush, [[...pull[0], ...pull[1]]], CENTER_COLOR, 2 / brush.zoom);
}

type Line = readonly [x1: number, y1: number, x2: number, y2: number];

function strokeLines({ context }: Brush, lines: readonly Line[], color: string, width: number): void {
  context.strokeStyle = color;
  context.lineWidth = width;
  for (const [x1, y1, x2, y2] of lines) {
    context.beginPath();
    context.moveTo(x1, y1);
    context.lineTo(x2, y2);
    context.stroke();
  }
}

/** A wall runs on for ever, unless another ends it. */
function paintWalls(brush: Brush, model: SpringModel): void {
  const width = WALL_WIDTH / brush.zoom;
  const isOn = [model.wallLeft, model.wallBottom, model.wallRight, model.wallTop];
  const [left, bottom, right, top] = boxOf(model).map((edge, side) =>
    isOn[side] ? edge + (side < 2 ? -width : width) / 2 : brush.visible[side],
  );
  const sides: Line[] = [
    [left, bottom - width / 2, left, top + width / 2],
    [left, bottom, right, bottom],
    [right, bottom - width / 2, right, top + width / 2],
    [left, top, right, top],
  ];
  strokeLines(
    brush,
    sides.filter((_, side) => isOn[side]),
    WALL_COLOR,
    width,
  );
}

function paintSprings(brush: Brush, model: SpringModel, positions: Float32Array): void {
  const linesByLevel = STRAIN_COLORS.map((): Line[] => []);
  for (let spring = 0; spring < model.restLengths.length; spring++) {
    const [a, b] = [2 * model.springs[2 * spring], 2 * model.springs[2 * spring + 1]];
    const [x1, y1, x2, y2] = [positions[a], positions[a + 1], positions[b], positions[b + 1]];
    const length = Math.hypot(x2 - x1, y2 - y1);
    const bounds: Bounds = [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
    if (Number.isFinite(length) && overlap(bounds, brush.visible))
      linesByLevel[strainLevel(model, spring, length)].push([x1, y1, x2, y2]);
  }
  const width = Math.max(SPRING_WIDTH * model.metresPerUnit, THINNEST_SPRING / brush.zoom);
  for (const [level, lines] of linesByLevel.entries()) strokeLines(brush, lines, STRAIN_COLORS[level], width);
}

function paintMasses({ context, visible, zoom }: Brush, drawn: DrawnModel, positions: Float32Array): void {
  const { model, radii, isFixed } = drawn;
  const [freeColor, fixedColor] = [cssColor(model.color), cssColor(FIXED_COLOR)];
  for (let mass = 0; mass < radii.length; mass++) {
    const [x, y] = [positions[2 * mass], positions[2 * mass + 1]];
    const radius = Math.max(radii[mass] * model.metresPerUnit, SMALLEST_RADIUS / zoom);
    if (!overlap([x - radius, y - radius, x + radius, y + radius], visible)) continue;
    context.beginPath();
    if (isFixed[mass]) context.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius / 2);
    else context.arc(x, y, radius, 0, TAU);
    context.fillStyle = isFixed[mass] ? fixedColor : freeColor;
    context.fill();
    if (mass !== model.centerMass) continue;
    context.strokeStyle = CENTER_COLOR;
    context.lineWidth = radius / 2;
    context.stroke();
  }
}

/** Some models keep masses millions of units away. While any are near the box, only those count. */
function modelBounds({ model, radii }: DrawnModel, positions: Float32Array): Bounds {
  const box = boxOf(model);
  const points = Array.from(
    radii,
    (_, mass): Vector => [positions[2 * mass], positions[2 * mass + 1]],
  ).filter((point) => point.every(Number.isFinite));
  const reach = 2 * Math.max(box[2] - box[0], box[3] - box[1]);
  const surroundings: Bounds = [box[0] - reach, box[1] - reach, box[2] + reach, box[3] + reach];
  const margin = radii.reduce((largest, radius) => Math.max(largest, radius), 0) * model.metresPerUnit;
  const near = boundsOf(
    points.filter((point) => overlap([...point, ...point], surroundings)),
    margin,
  );
  if (model.wallLeft && model.wallRight) return unite(box, near);
  return isEmpty(near) ? boundsOf(points, margin) : near;
}

export function springModelBounds({ layout, positions }: SpringModelPicture): Bounds {
  return layout.map((drawn, place) => modelBounds(drawn, positions[place])).reduce(unite, NO_BOUNDS);
}
