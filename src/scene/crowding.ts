// Things that are all made in one place meet each other in pairs, so a few thousand cost as much as millions.
import { checkLimit, limits } from "../base/limits.ts";
import type { Entity } from "./kinds/index.ts";
import { isShape, type Shape } from "./kinds/shapes.ts";
import { shapeBounds } from "./shape-geometry.ts";

/** Metres. Shapes that are nearer than about this have a contact, however small they are. */
const NEAR = 0.01;

/** The cell of a lattice, no wider than the span, in which a span's middle lies. Spans of one cell overlap. */
function cellOf(low: number, high: number): string {
  const level = 31 - Math.clz32(Math.max(1, (high - low) / NEAR));
  return `${level} ${Math.floor((low + high) / 2 / (NEAR * (1 << level)))}`;
}

const isFixed = (shape: Shape): boolean => shape.static || shape.density === Infinity;

/** Counts only pairs of a like size whose bounds are sure to overlap, in a time that grows as the shapes' number. */
function checkShapes(entities: readonly Entity[]): void {
  if ((entities.length * entities.length) / 2 <= limits.overlappingPairs) return;
  const crowds = new Map<string, { all: number; fixed: number; readonly glued: Map<number, number> }>();
  let pairs = 0;
  for (const shape of entities.filter(isShape)) {
    if (shape.layers === 0 || shape.heteroCollide) continue;
    const [left, bottom, right, top] = shapeBounds(shape);
    const key = `${cellOf(left, right)} ${cellOf(bottom, top)} ${shape.layers}`;
    const crowd = crowds.get(key) ?? { all: 0, fixed: 0, glued: new Map() };
    crowds.set(key, crowd);
    // Neither fixed shapes nor those of one body meet each other.
    const kin = isFixed(shape) ? crowd.fixed++ : shape.body === null ? 0 : (crowd.glued.get(shape.body) ?? 0);
    if (!isFixed(shape) && shape.body !== null) crowd.glued.set(shape.body, kin + 1);
    pairs += crowd.all++ - kin;
  }
  checkLimit(pairs, limits.overlappingPairs, "pairs of shapes in the same place");
}

/** Metres: a vertex's width. */
const SQUARE = 0.1;

/** Counts the pairs that share a square. Squares are hashed, into a table so large that few share a place by chance. */
function checkVertices(entities: readonly Entity[]): void {
  const lists = entities.flatMap((each) =>
    each.kind === "vertexObject" ? [each.vertices] : each.kind === "water" ? [each.particles] : [],
  );
  const count = lists.reduce((sum, { length }) => sum + length / 2, 0);
  if ((count * count) / 2 <= limits.crowdedVertexPairs) return;
  const crowds = new Uint32Array(count);
  let pairs = 0;
  for (const points of lists) {
    for (let at = 0; at < points.length; at += 2) {
      const hash =
        Math.imul(Math.floor(points[at] / SQUARE), 0x9e37_79b1) + Math.floor(points[at + 1] / SQUARE);
      pairs += crowds[(hash >>> 0) % count]++;
    }
  }
  checkLimit(pairs, limits.crowdedVertexPairs, "pairs of vertices in the same place");
}

export function checkCrowding(entities: readonly Entity[]): void {
  checkShapes(entities);
  checkVertices(entities);
}
