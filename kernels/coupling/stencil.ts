// The cells that a shape covers: those whose centres are inside it. They are drawn into a plane of their own, which is
// then either laid on the grid or used to carry powder, and is left empty.
import { SEGMENT_CELLS } from "../sand/state";
import { lay } from "./cover";
import { noteShift, noteTurn } from "./displacement";
import { cellsPerMetre, columnOf, field, firstPast, height, indexOf, rowOf, stride, width } from "./field";
import { centerX, centerY, cosine, sine, turnedX, turnedY } from "./outline";
import { carryPowder, noteFeet } from "./riding";

/** In metres, in the frame of the shape's body. */
@unmanaged
export class Edge {
  startX: f64;
  startY: f64;
  endX: f64;
  endY: f64;
}

// What has been drawn lies within these columns and rows, ends included.
let left: i32 = i32.MAX_VALUE;
let right: i32 = -1;
let bottom: i32 = i32.MAX_VALUE;
let top: i32 = -1;

function include(row: i32, first: i32, last: i32): void {
  left = min(left, first);
  right = max(right, last);
  bottom = min(bottom, row);
  top = max(top, row);
}

function segmentOf(column: i32, row: i32): i32 {
  return u32(indexOf(column, row)) / u32(SEGMENT_CELLS);
}

function wordOf(segment: i32): usize {
  return field.stencilPlane + (segment << 2);
}

/** The bits of a segment that lie from one index up to another. */
function bitsBetween(segment: i32, first: i32, end: i32): i32 {
  const start = segment * SEGMENT_CELLS;
  return i32((u64(1) << min(end - start, SEGMENT_CELLS)) - (u64(1) << max(first - start, 0)));
}

function drawRun(row: i32, first: i32, end: i32): void {
  if (first >= end) return;
  include(row, first, end - 1);
  for (let segment = segmentOf(first, row); segment <= segmentOf(end - 1, row); segment++) {
    const bits = bitsBetween(segment, indexOf(first, row), indexOf(end, row));
    store<i32>(wordOf(segment), load<i32>(wordOf(segment)) | bits);
  }
}

/** In metres, in the body's frame. */
export function drawCircle(localX: f64, localY: f64, metres: f64): void {
  const x = columnOf(centerX + turnedX(localX, localY));
  const y = rowOf(centerY + turnedY(localX, localY));
  const radius = metres * cellsPerMetre;
  for (let row = firstPast(y - radius, height); row < firstPast(y + radius, height); row++) {
    const half = sqrt(abs(radius * radius - (row + 0.5 - y) * (row + 0.5 - y)));
    drawRun(row, firstPast(x - half, width), firstPast(x + half, width));
  }
}

/** Grains slip through corners, so a thin polygon also covers every cell that its edges cross. */
export function drawPolygon(edges: usize, count: i32, isThin: bool): void {
  for (let edge = 0; edge < count; edge++) drawEdge(changetype<Edge>(edges + edge * offsetof<Edge>()), false);
  fillBetweenCrossings();
  for (let edge = 0; isThin && edge < count; edge++)
    drawEdge(changetype<Edge>(edges + edge * offsetof<Edge>()), true);
}

/** Draws every cell that an edge crosses, or else flips one bit in each row whose middle it crosses. */
function drawEdge(edge: Edge, isWhole: bool): void {
  const startY = rowOf(centerY + turnedY(edge.startX, edge.startY));
  const endY = rowOf(centerY + turnedY(edge.endX, edge.endY));
  const startX = columnOf(centerX + turnedX(edge.startX, edge.startY));
  const endX = columnOf(centerX + turnedX(edge.endX, edge.endY));
  const rises = startY < endY;
  const lowX = rises ? startX : endX;
  const lowY = rises ? startY : endY;
  const highX = rises ? endX : startX;
  const highY = rises ? endY : startY;
  const slant = (highX - lowX) / (highY - lowY);
  if (isWhole) {
    for (let row = max(i32(lowY), 0); row <= highY && row < height; row++) {
      const entry = row <= lowY ? lowX : lowX + slant * (row - lowY);
      const exit = row + 1 >= highY ? highX : lowX + slant * (row + 1 - lowY);
      drawRun(row, firstPast(floor(min(entry, exit)), width), firstPast(floor(max(entry, exit)) + 1, width));
    }
    return;
  }
  for (let row = firstPast(lowY, height); row < firstPast(highY, height); row++) {
    const column = firstPast(lowX + slant * (row + 0.5 - lowY), width);
    const word = wordOf(segmentOf(column, row));
    store<i32>(word, load<i32>(word) ^ (1 << (indexOf(column, row) & (SEGMENT_CELLS - 1))));
    include(row, column, column);
  }
}

/** A cell is inside if an odd number of crossings lie at or before it. */
function fillBetweenCrossings(): void {
  for (let row = bottom; row <= top; row++) {
    let inside = 0;
    for (let segment = segmentOf(left, row); segment <= segmentOf(right, row); segment++) {
      let bits = load<i32>(wordOf(segment));
      for (let span = 1; span < SEGMENT_CELLS; span <<= 1) bits ^= bits << span;
      bits ^= inside;
      store<i32>(wordOf(segment), bits);
      inside = bits >> (SEGMENT_CELLS - 1);
    }
  }
}

function useUp(isLaid: bool): void {
  for (let row = bottom; row <= top; row++) {
    for (let segment = segmentOf(left, row); segment <= segmentOf(right, row); segment++) {
      const bits = load<i32>(wordOf(segment));
      store<i32>(wordOf(segment), 0);
      if (isLaid) lay(segment, u32(bits));
      else if (row + 1 < height) noteFeet(segment + stride / SEGMENT_CELLS, bits);
    }
  }
  left = bottom = i32.MAX_VALUE;
  right = top = -1;
}

/** Lays what has been drawn on the grid. The body has just come to its place from the one given here. */
export function layStencil(fromX: f64, fromY: f64, fromCosine: f64, fromSine: f64): void {
  noteShift((centerX - fromX) * cellsPerMetre, (centerY - fromY) * cellsPerMetre);
  noteTurn(
    columnOf(fromX),
    rowOf(fromY),
    cosine * fromCosine + sine * fromSine,
    sine * fromCosine - cosine * fromSine,
  );
  useUp(true);
}

/** Moves the powder that lies on what has been drawn one cell to the left (−1) or right (1). */
export function carryOnStencil(side: i32): void {
  useUp(false);
  carryPowder(side);
}
