// The cells that a shape covers: those whose centres are inside it.
import { toWorld, type Vector } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { geometryOf } from "../../scene/shape-geometry.ts";
import type { Part } from "../../solvers/rigid/body.ts";
import type { CellField } from "./cell-field.ts";
import type { Footprint } from "./cover.ts";
import type { BodyPose } from "./outline.ts";

/** Cells. Grains slip through corners, so a shape thinner than this also covers every cell that its edges cross. */
const THINNEST_TIGHT = 1.5;

function addRun({ width }: CellField, runs: number[], row: number, from: number, to: number): void {
  const first = Math.max(0, Math.round(from));
  const end = Math.min(width, Math.round(to));
  if (first < end) runs.push(row, first, end);
}

function addDisc(field: CellField, runs: number[], x: number, y: number, radius: number): void {
  const end = Math.min(field.height, Math.round(y + radius));
  for (let row = Math.max(0, Math.round(y - radius)); row < end; row++) {
    const half = Math.sqrt(Math.max(0, radius * radius - (row + 0.5 - y) * (row + 0.5 - y)));
    addRun(field, runs, row, x - half, x + half);
  }
}

function addRings(field: CellField, runs: number[], rings: readonly Vector[][], isThin: boolean): void {
  const crossings = new Map<number, number[]>();
  for (const ring of rings) {
    for (const [index, start] of ring.entries()) {
      const next = ring[(index + 1) % ring.length];
      const [[x0, y0], [x1, y1]] = start[1] < next[1] ? [start, next] : [next, start];
      const xAt = (y: number): number =>
        y >= y1 ? x1 : y <= y0 ? x0 : x0 + ((x1 - x0) * (y - y0)) / (y1 - y0);
      for (let row = Math.max(0, Math.round(y0)); row < Math.min(field.height, Math.round(y1)); row++)
        if (!crossings.get(row)?.push(xAt(row + 0.5))) crossings.set(row, [xAt(row + 0.5)]);
      for (let row = Math.max(0, Math.floor(y0)); isThin && row <= y1 && row < field.height; row++) {
        const [a, b] = y0 === y1 ? [x0, x1] : [xAt(row), xAt(row + 1)];
        addRun(field, runs, row, Math.floor(Math.min(a, b)), Math.floor(Math.max(a, b)) + 1);
      }
    }
  }
  for (const [row, xs] of [...crossings].sort((a, b) => a[0] - b[0])) {
    xs.sort((a, b) => a - b);
    for (let index = 0; index < xs.length; index += 2) addRun(field, runs, row, xs[index], xs[index + 1]);
  }
}

const known = new WeakMap<
  Part,
  { readonly field: CellField; readonly pose: BodyPose; readonly runs: number[] }
>();

const isSame = (a: BodyPose, b: BodyPose): boolean =>
  a.x === b.x && a.y === b.y && a.cosine === b.cosine && a.sine === b.sine;

/** A shape whose body has just moved from one pose to another. */
export function footprintOfShape(
  field: CellField,
  part: Part,
  shape: Shape,
  from: BodyPose,
  to: BodyPose,
): Footprint {
  const { cellSize } = field.entity;
  const shiftAt = (column: number, row: number): Vector => {
    const [x, y] = [column + 0.5 - field.columnOf(from.x), row + 0.5 - field.rowOf(from.y)];
    const [cosine, sine] = [
      to.cosine * from.cosine + to.sine * from.sine,
      to.sine * from.cosine - to.cosine * from.sine,
    ];
    return [
      (to.x - from.x) / cellSize + cosine * x - sine * y - x,
      (to.y - from.y) / cellSize + sine * x + cosine * y - y,
    ];
  };
  const last = known.get(part);
  if (last?.field === field && isSame(last.pose, to)) return { runs: last.runs, shiftAt };
  const inCells = ([x, y]: Vector): Vector => [
    field.columnOf(to.x + to.cosine * x - to.sine * y),
    field.rowOf(to.y + to.sine * x + to.cosine * y),
  ];
  const runs: number[] = [];
  const { rings, area, reach } = geometryOf(shape);
  const [x, y] = inCells(part.pose.position);
  const extent = reach / cellSize + 1;
  if (x > -extent && y > -extent && x < field.width + extent && y < field.height + extent) {
    if (shape.kind === "circle") addDisc(field, runs, x, y, shape.radius / cellSize);
    else {
      const placed = rings.map((ring) => ring.map((corner) => inCells(toWorld(part.pose, corner))));
      addRings(
        field,
        runs,
        placed,
        (2 * area) / (cellSize * cellSize) < THINNEST_TIGHT * perimeterOf(placed),
      );
    }
  }
  known.set(part, { field, pose: to, runs });
  return { runs, shiftAt };
}

function perimeterOf(rings: readonly Vector[][]): number {
  let sum = 0;
  for (const ring of rings) {
    for (const [index, [x0, y0]] of ring.entries()) {
      const [x1, y1] = ring[(index + 1) % ring.length];
      sum += Math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
    }
  }
  return sum;
}
