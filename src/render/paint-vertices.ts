import { type Bounds, boundsOf } from "../base/bounds.ts";
import { TAU } from "../base/math.ts";
import type { Vector } from "../base/vector.ts";
import { VERTEX_DIAMETER } from "../scene/kinds/vertex-object.ts";
import type { DrawnObject, VertexPicture } from "../world/vertex-picture.ts";
import type { Brush } from "./brush.ts";
import { cssColor } from "./colors.ts";

const RADIUS = VERTEX_DIAMETER / 2;
/** Pixels across. Smaller vertices are drawn as squares, which look the same and cost far less. */
const SMALLEST_DISC = 3;
/** Metres. */
const ROD_WIDTH = 0.035;
/** A rod shorter than this many pixels is hidden by its vertices. */
const SHORTEST_ROD = 8;
/** Filling a path costs more than linear time in its length, so long ones are cut into batches. */
const BATCH = 64;

export function paintVertices(brush: Brush, picture: VertexPicture): void {
  for (const object of picture.layout.objects) {
    paintRods(brush, picture, object);
    paintDiscs(brush, picture.positions, object);
  }
}

function paintRods(
  { context, visible, zoom }: Brush,
  { layout, positions }: VertexPicture,
  object: DrawnObject,
): void {
  const [left, bottom, right, top] = visible;
  context.strokeStyle = cssColor(object.color, 0.7);
  context.lineWidth = ROD_WIDTH;
  context.beginPath();
  for (let rod = object.firstRod, batched = 0; rod < object.firstRod + object.rodCount; rod++) {
    const [a, b] = [2 * layout.rodEnds[2 * rod], 2 * layout.rodEnds[2 * rod + 1]];
    const [x1, y1, x2, y2] = [positions[a], positions[a + 1], positions[b], positions[b + 1]];
    const isHidden = Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1)) * zoom < SHORTEST_ROD;
    if (
      isHidden ||
      Math.max(x1, x2) < left ||
      Math.min(x1, x2) > right ||
      Math.max(y1, y2) < bottom ||
      Math.min(y1, y2) > top
    )
      continue;
    context.moveTo(x1, y1);
    context.lineTo(x2, y2);
    if (++batched % BATCH > 0) continue;
    context.stroke();
    context.beginPath();
  }
  context.stroke();
}

function paintDiscs({ context, visible, zoom }: Brush, positions: Float32Array, object: DrawnObject): void {
  const [left, bottom, right, top] = visible;
  const isSmall = VERTEX_DIAMETER * zoom < SMALLEST_DISC;
  const side = Math.max(1.2 * VERTEX_DIAMETER, 1 / zoom);
  context.fillStyle = cssColor(object.color);
  for (let vertex = object.firstVertex; vertex < object.firstVertex + object.vertexCount; vertex++) {
    const [x, y] = [positions[2 * vertex], positions[2 * vertex + 1]];
    if (x < left - RADIUS || x > right + RADIUS || y < bottom - RADIUS || y > top + RADIUS) continue;
    if (isSmall) context.fillRect(x - side / 2, y - side / 2, side, side);
    else {
      context.beginPath();
      context.arc(x, y, RADIUS, 0, TAU);
      context.fill();
    }
  }
}

export function vertexBounds({ positions }: VertexPicture): Bounds {
  return boundsOf(
    Array.from(
      { length: positions.length / 2 },
      (_, vertex): Vector => [positions[2 * vertex], positions[2 * vertex + 1]],
    ),
    RADIUS,
  );
}
