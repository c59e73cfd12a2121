// The knife, and union, subtraction and intersection. Pieces keep their shape's frame, so that textures,
// velocities and anchors all stay as they are.
import { boundsOf, overlap } from "../../base/bounds.ts";
import { InputError } from "../../base/errors.ts";
import { containsPoint } from "../../base/polygon.ts";
import { cross, subtract, toLocal, toWorld, type Vector } from "../../base/vector.ts";
import type { Edit, Editable } from "../../scene/edits.ts";
import { valuesOf } from "../../scene/entities.ts";
import { isShape, type Shape } from "../../scene/kinds/shapes.ts";
import { shapeBounds } from "../../scene/shape-geometry.ts";
import {
  areaOf,
  differenceOf,
  intersectionOf,
  piecesOf,
  type Region,
  strokeOf,
  unionOf,
} from "./clipping.ts";
import { anchorNamesOf, findAll } from "./links.ts";
import { asPolygon, outlineOf } from "./outlines.ts";
import { Revision } from "./revision.ts";
import { isVertexObject, pointAt, withoutLinksWhere } from "./vertices.ts";

export type Combination = "union" | "subtract" | "intersect";

/** Metres that the knife takes away: too little to see, and enough for the pieces not to start in each other. */
const KERF = 0.001;
/** m². A smaller piece is dust, which the solver cannot hold. */
const SMALLEST_AREA = 1e-6;

interface Piece {
  readonly id: number;
  readonly frame: Shape;
  readonly region: Region;
}

function reshape(revision: Revision, frame: Shape, regions: readonly Region[]): Piece[] {
  const kept = regions.filter((region) => areaOf(region) > SMALLEST_AREA);
  const polygons = kept.map((region, index) => ({
    ...asPolygon(
      frame,
      region.map((ring) => ring.map((point) => toLocal(frame, point))),
    ),
    ...(index > 0 && { body: null }),
  }));
  return revision.replace(frame.id, polygons).map((id, index) => ({ id, frame, region: kept[index] }));
}

/** Hands each joint on a reshaped shape to the piece that its anchor now lies in. */
function reattach(
  world: Editable,
  revision: Revision,
  piecesOfShape: ReadonlyMap<unknown, readonly Piece[]>,
): void {
  for (const entity of world.declared()) {
    const holders = anchorNamesOf(entity).map(([holderName, anchorName]) => {
      const { [holderName]: holder, [anchorName]: anchor } = valuesOf(entity);
      const pieces = piecesOfShape.get(holder);
      if (!pieces?.length) return holder;
      const point = toWorld(world.find(holder as number) as Shape, anchor as Vector);
      const { id, frame } = pieces.find(({ region }) => containsPoint(region, point)) ?? pieces[0];
      revision.set(entity.id, { [holderName]: id, [anchorName]: toLocal(frame, point) });
      return id;
    });
    if (holders.length === 2 && holders[0] !== null && holders[0] === holders[1]) revision.remove(entity.id);
  }
}

const hasEnds = (shape: Shape): boolean => shape.kind !== "plane";

/** A union or an intersection takes the place of the hindmost shape. Subtraction cuts the frontmost out of the others. */
export function combination(
  world: Editable,
  ids: readonly number[],
  operation: Combination,
): Edit | undefined {
  const shapes = findAll(world, ids)
    .filter(isShape)
    .filter(hasEnds)
    .sort((a, b) => a.depth - b.depth || a.id - b.id);
  if (shapes.length < 2) throw new InputError("select two or more shapes");
  const regions: Region[] = shapes.map((shape) => outlineOf(shape));
  const revision = new Revision(world);
  const pieces = new Map<number, Piece[]>();
  if (operation === "subtract") {
    const [cutter, cut] = [shapes.pop() as Shape, regions.pop() as Region];
    for (const [index, shape] of shapes.entries())
      if (intersectionOf(regions[index], cut).length > 0)
        pieces.set(shape.id, reshape(revision, shape, piecesOf(differenceOf(regions[index], cut))));
    if (pieces.size === 0) throw new InputError("the shapes do not overlap");
    revision.remove(cutter.id);
  } else {
    const result = reshape(revision, shapes[0], [
      operation === "union" ? unionOf(regions) : regions.reduce(intersectionOf),
    ]);
    if (result.length === 0) throw new InputError("the shapes do not overlap");
    for (const { id } of shapes) pieces.set(id, result);
    for (const { id } of shapes.slice(1)) revision.remove(id);
  }
  reattach(world, revision, pieces);
  return revision.finish();
}

function crosses(path: readonly Vector[], a: Vector, b: Vector): boolean {
  const isLeft = (from: Vector, to: Vector, point: Vector): boolean =>
    cross(subtract(to, from), subtract(point, from)) > 0;
  return path.some((q, index) => {
    const p = path[index - 1];
    return index > 0 && isLeft(p, q, a) !== isLeft(p, q, b) && isLeft(a, b, p) !== isLeft(a, b, q);
  });
}

/** Splits the shapes that a path goes right through, and cuts the rods and sticks that it crosses. */
export function cutting(world: Editable, path: readonly Vector[]): Edit | undefined {
  const [kerf, reach] = [strokeOf(path, KERF), boundsOf(path)];
  const revision = new Revision(world);
  const pieces = new Map<number, Piece[]>();
  for (const entity of findAll(
    world,
    [...world.declared()].map(({ id }) => id),
  )) {
    if (isShape(entity) && hasEnds(entity) && overlap(reach, shapeBounds(entity))) {
      const whole = outlineOf(entity);
      const parts = piecesOf(differenceOf(whole, kerf));
      if (parts.length > piecesOf(whole).length) pieces.set(entity.id, reshape(revision, entity, parts));
    } else if (isVertexObject(entity)) {
      const rest = withoutLinksWhere(entity, (a, b) => {
        const ends = [pointAt(entity.vertices, a), pointAt(entity.vertices, b)] as const;
        return overlap(reach, boundsOf(ends)) && crosses(path, ...ends);
      });
      if (rest.rods.length + rest.sticks.length < entity.rods.length + entity.sticks.length)
        revision.split(rest);
    }
  }
  reattach(world, revision, pieces);
  return revision.finish();
}
