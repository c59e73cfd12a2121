// Shows a selection on the stage. It is read from the frame, so that it keeps up with things that move.

import { type Bounds, boundsOf, unite } from "../../../base/bounds.ts";
import { TAU } from "../../../base/math.ts";
import { ellipseRing, rectangleRing } from "../../../base/polygon.ts";
import { add, pointAt, rotate, type Vector } from "../../../base/vector.ts";
import type { Brush } from "../../../render/brush.ts";
import { withScreenCardsPlaced } from "../../../render/screen-cards.ts";
import { pointsOf } from "../../../runtime/editing/outlines.ts";
import { marksOf, placedShapes, vertexFinder } from "../../../runtime/editing/picking.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { boundsOfSand } from "../../../scene/kinds/sand.ts";
import { isShape } from "../../../scene/kinds/shapes.ts";
import { isVertexObject, VERTEX_DIAMETER } from "../../../scene/kinds/vertex-object.ts";
import type { Selection } from "../../../scene/selection.ts";
import { partsIn } from "../../../scene/selection.ts";
import { outlineOf } from "../../../scene/shape-geometry.ts";
import type { Frame } from "../../../world/frame.ts";
import { cornersBetween, type Path, paintHandles, paintPaths } from "../../marks.ts";
import { stageView } from "../../stage-view.ts";

/** Beyond this many, only some of the dots are drawn. */
const MOST_DOTS = 2000;
/** Up to this many are drawn large. */
const FEW_DOTS = 50;

export interface Highlight {
  readonly rings: readonly Path[];
  readonly lines: readonly Path[];
  readonly dots: readonly Vector[];
  /** Around what can be scaled and turned by handles. */
  readonly bounds: Bounds;
}

/** Directions in which an outline around vertices has a corner. A multiple of four makes its bounds exact. */
const HULL_DIRECTIONS = 32;

/** Roughly the convex hull of some vertices' discs: the farthest one in each direction. */
function hullOf(positions: Float32Array, first: number, count: number): Path {
  return Array.from({ length: HULL_DIRECTIONS }, (_, direction) => {
    const [x, y] = rotate([VERTEX_DIAMETER / 2, 0], (TAU * direction) / HULL_DIRECTIONS);
    let [farthest, reach] = [first, -Infinity];
    for (let vertex = first; vertex < first + count; vertex++) {
      const along = positions[2 * vertex] * x + positions[2 * vertex + 1] * y;
      if (along <= reach) continue;
      farthest = vertex;
      reach = along;
    }
    return add(pointAt(positions, farthest), [x, y]);
  });
}

function vertexDots(
  { vertices }: Frame,
  vertexIds: readonly number[],
  entities: readonly Entity[],
): Vector[] {
  const [chosen, vertexAt] = [new Set(vertexIds), vertexFinder(vertices)];
  const dots: Vector[] = [];
  for (const { id, vertexIds: own } of chosen.size > 0 ? entities.filter(isVertexObject) : []) {
    for (const [place, vertexId] of own.entries()) {
      const point = chosen.has(vertexId) && vertexAt(id, place);
      if (point) dots.push(point);
    }
  }
  return dots;
}

function linkLines({ vertices }: Frame, selection: Selection, entities: readonly Entity[]): Path[] {
  const vertexAt = vertexFinder(vertices);
  return partsIn(selection.linkIds?.length ? entities : [], selection).flatMap(({ object, rods, sticks }) =>
    [
      ...rods.map((rod) => pointAt(object.rods, rod)),
      ...sticks.map((stick) => pointAt(object.sticks, stick)),
    ].map((ends) => ends.map((place) => vertexAt(object.id, place)).filter((end) => end !== undefined)),
  );
}

/** `entities` are the selected ones, for what a frame does not tell. */
export function highlightOf(frame: Frame, selection: Selection, entities: readonly Entity[]): Highlight {
  const ids = new Set(selection.ids);
  const known = entities.filter(({ id }) => ids.has(id));
  const shapes = placedShapes(frame.rigid, ({ id }) => ids.has(id));
  const marks = marksOf(frame, (id) => ids.has(id));
  const outlinesWhere = (isPlane: boolean): Path[] =>
    shapes
      .filter(({ shape }) => (shape.kind === "plane") === isPlane)
      .flatMap(({ shape, pose }) => outlineOf(shape, pose));
  const chosenMasses = new Set(selection.massIds);
  const masses = frame.springModels.layout.flatMap(({ model }, index) =>
    [...(ids.has(model.id) ? model.massIds : [])].flatMap((id, mass) =>
      chosenMasses.size === 0 || chosenMasses.has(id)
        ? [pointAt(frame.springModels.positions[index], mass)]
        : [],
    ),
  );
  const cards = withScreenCardsPlaced(frame.instruments.layout, stageView()).flatMap((item) =>
    ids.has(item.id) && "size" in item ? item : [],
  );
  const frames = cards.map(({ position, size }) =>
    rectangleRing(...size).map((corner) => add(position, corner)),
  );
  const grids = frame.sand.layout.grids.filter(({ id }) => ids.has(id));
  const gridRings = grids.map(boundsOfSand).map((box) => cornersBetween([box[0], box[1]], [box[2], box[3]]));
  const marked = new Set(
    [...marks, ...cards, ...grids, ...frame.vertices.layout.objects].map(({ id }) => id),
  );
  const others = known.filter(
    (entity) => !isShape(entity) && entity.kind !== "springModel" && !marked.has(entity.id),
  );
  const { vertexIds = [] } = selection;
  const hulls = frame.vertices.layout.objects
    .filter(({ id }) => ids.has(id) && vertexIds.length === 0)
    .map(({ firstVertex, vertexCount }) => hullOf(frame.vertices.positions, firstVertex, vertexCount));
  const [outlines, vertices] = [
    [...outlinesWhere(false), ...hulls, ...frames, ...gridRings],
    vertexDots(frame, vertexIds, known),
  ];
  const hubs = marks.flatMap(({ path, radius }) =>
    path.map((point) => ellipseRing(point, [2.4 * radius, 2.4 * radius])),
  );
  return {
    rings: [...outlines, ...outlinesWhere(true), ...hubs],
    lines: [...marks.map(({ path }) => path), ...linkLines(frame, selection, known)],
    dots: [...vertices, ...masses, ...others.flatMap(pointsOf)],
    bounds: unite(
      boundsOf(outlines.flat()),
      boundsOf(vertices.length + masses.length > 1 ? [...vertices, ...masses] : [], VERTEX_DIAMETER / 2),
    ),
  };
}

export function paintHighlight(
  brush: Brush,
  { rings, lines, dots }: Highlight,
  carry = (point: Vector) => point,
): void {
  const stride = Math.ceil(dots.length / MOST_DOTS);
  paintPaths(
    brush,
    rings.map((ring) => ring.map(carry)),
    { isClosed: true },
  );
  paintPaths(
    brush,
    lines.map((line) => line.map(carry)),
    { width: 1.5, isDashed: true },
  );
  paintHandles(
    brush,
    dots.filter((_, index) => index % stride === 0).map(carry),
    dots.length > FEW_DOTS ? 2 : 3.5,
  );
}
