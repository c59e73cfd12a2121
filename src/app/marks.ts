// How tools draw over the scene. Widths are in pixels, so that they read the same at any zoom.
import { TAU } from "../base/math.ts";
import type { Vector } from "../base/vector.ts";
import type { Brush } from "../render/brush.ts";

export const ACCENT = "#2f7bf0";
const [HALO, WASH] = ["#ffffffd0", "#2f7bf02e"];

export type Path = readonly Vector[];

interface Style {
  readonly isClosed?: boolean;
  readonly isFilled?: boolean;
  readonly isDashed?: boolean;
  readonly width?: number;
}

/** A pale edge keeps the line in view on any colour. */
export function paintPaths(
  { context, zoom }: Brush,
  paths: readonly Path[],
  { isClosed, isFilled, isDashed, width = 2 }: Style = {},
): void {
  context.beginPath();
  for (const path of paths.filter((each) => each.length > 0)) {
    context.moveTo(...path[0]);
    for (const point of path) context.lineTo(...point);
    if (isClosed) context.closePath();
  }
  Object.assign(context, { fillStyle: WASH, lineCap: "round", lineJoin: "round" });
  if (isFilled) context.fill("evenodd");
  Object.assign(context, { strokeStyle: HALO, lineWidth: (width + 2) / zoom }).stroke();
  context.setLineDash(isDashed ? [5 / zoom, 5 / zoom] : []);
  Object.assign(context, { strokeStyle: ACCENT, lineWidth: width / zoom }).stroke();
  context.setLineDash([]);
}

export function paintHandles({ context, zoom }: Brush, points: readonly Vector[], radius = 4.5): void {
  context.beginPath();
  for (const [x, y] of points) {
    context.moveTo(x + radius / zoom, y);
    context.arc(x, y, radius / zoom, 0, TAU);
  }
  Object.assign(context, { fillStyle: "#fff", strokeStyle: ACCENT, lineWidth: 1.5 / zoom });
  context.fill();
  context.stroke();
}

export const cornersBetween = ([left, bottom]: Vector, [right, top]: Vector): Vector[] => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

export const headingOf = (from: Vector, to: Vector): number => Math.atan2(to[1] - from[1], to[0] - from[0]);
