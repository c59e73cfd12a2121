// Blobs without a GPU: the field is summed on a grid, and its contour is filled by marching squares.
import type { DrawnObject } from "../world/matter/vertices/picture.ts";
import type { Brush } from "./brush.ts";
import { cssColor } from "./colors.ts";
import { BLOB_LEVEL } from "./vertex-style.ts";

const CELLS_PER_REACH = 4;
/** Pixels. A finer grid would not show. */
const SMALLEST_CELL = 1.5;

/** A cell's corners, counter-clockwise. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
] as const;

export function paintContour(
  { context, visible, zoom }: Brush,
  positions: Float32Array,
  { firstVertex, vertexCount, color }: DrawnObject,
  trueReach: number,
): void {
  const cell = Math.max(trueReach / CELLS_PER_REACH, SMALLEST_CELL / zoom);
  const reach = Math.max(trueReach, cell);
  const shown: number[] = [];
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let vertex = firstVertex; vertex < firstVertex + vertexCount; vertex++) {
    const x = positions[2 * vertex];
    const y = positions[2 * vertex + 1];
    if (
      !(x > visible[0] - reach && x < visible[2] + reach && y > visible[1] - reach && y < visible[3] + reach)
    )
      continue;
    shown.push(x, y);
    [left, bottom, right, top] = [
      Math.min(left, x),
      Math.min(bottom, y),
      Math.max(right, x),
      Math.max(top, y),
    ];
  }
  if (shown.length === 0) return;
  // The grid is fixed in the world, so that a still surface does not shimmer.
  const [originX, originY] = [left, bottom].map((side) => cell * (Math.floor((side - reach) / cell) - 1));
  const columns = Math.ceil((right + reach - originX) / cell) + 2;
  const rows = Math.ceil((top + reach - originY) / cell) + 2;
  const field = new Float32Array(columns * rows).fill(-BLOB_LEVEL);
  const radius = reach / cell;
  for (let index = 0; index < shown.length; index += 2) {
    const x = (shown[index] - originX) / cell;
    const y = (shown[index + 1] - originY) / cell;
    for (let row = Math.ceil(y - radius); row <= y + radius; row++) {
      for (let column = Math.ceil(x - radius); column <= x + radius; column++) {
        const rest = 1 - ((column - x) * (column - x) + (row - y) * (row - y)) / (radius * radius);
        if (rest > 0) field[row * columns + column] += rest * rest;
      }
    }
  }
  context.save();
  context.transform(cell, 0, 0, cell, originX, originY);
  context.beginPath();
  for (let row = 0; row < rows - 1; row++) traceRow(context, field, columns, row);
  context.fillStyle = cssColor(color);
  context.fill();
  context.restore();
}

/** Adds the positive part of each cell to the path. Full cells that are side by side make one rectangle. */
function traceRow(
  context: CanvasRenderingContext2D,
  field: Float32Array,
  columns: number,
  row: number,
): void {
  for (let column = 0, run = 0; column < columns - 1; column++) {
    const at = row * columns + column;
    const inside =
      Number(field[at] > 0) +
      Number(field[at + 1] > 0) +
      Number(field[at + columns] > 0) +
      Number(field[at + columns + 1] > 0);
    if (inside === CORNERS.length) {
      run++;
      continue;
    }
    if (run > 0) context.rect(column - run, row, run, 1);
    run = 0;
    if (inside === 0) continue;
    const outline = CORNERS.flatMap(([x, y], corner) => {
      const [nextX, nextY] = CORNERS[(corner + 1) % CORNERS.length];
      const [value, next] = [field[at + y * columns + x], field[at + nextY * columns + nextX]];
      const share = value / (value - next);
      const crossing = value > 0 !== next > 0 ? [[x + share * (nextX - x), y + share * (nextY - y)]] : [];
      return value > 0 ? [[x, y], ...crossing] : crossing;
    });
    context.moveTo(column + outline[0][0], row + outline[0][1]);
    for (const [x, y] of outline.slice(1)) context.lineTo(column + x, row + y);
  }
}
