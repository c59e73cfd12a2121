// The knife, and union, subtraction and intersection. Pieces keep their shape's frame, so that textures,
// velocities and anchors all stay as they are.

import { boundsOf, overlap } from "../../base/bounds.ts";
import { InputError } from "../../base/errors.ts";
import { pointAt, segmentsCross, toLocal, type Vector } from "../../base/vector.ts";
import type { Editable } from "../../scene/change.ts";
import { findAll } from "../../scene/change.ts";
import type { Edit } from "../../scene/edits.ts";
import { editOf } from "../../scene/edits.ts";
import { IdCounter } from "../../scene/entities.ts";
import { isShape, type Shape } from "../../scene/kinds/shapes.ts";
import { isVertexObject } from "../../scene/kinds/vertex-object.ts";
import { outlineOf, shapeBounds } from "../../scene/shape-geometry.ts";
import type { Replacement } from "../../scene/topology.ts";
import { planReplace, shapePieces } from "../../scene/topology.ts";
import { splitObject, withoutLinksWhere } from "../../scene/vertex-parts.ts";
import {
  areaOf,
  differenceOf,
  intersectionOf,
  piecesOf,
  type Region,
  strokeOf,
  unionOf,
} from "./clipping.ts";

export type Combination = "union" | "subtract" | "intersect";

/** Metres that the knife takes away: too little to see, and enough for the pieces not to start in each other. */
const KERF = 0.001;
/** m². A smaller piece is dust, which the solver cannot hold. */
const SMALLEST_AREA = 1e-6;

/** The regions are in the world. */
function piecesOfShape(frame: Shape, regions: readonly Region[], ids: IdCounter): Shape[] {
  const outlines = regions
    .filter((region) => areaOf(region) > SMALLEST_AREA)
    .map((region) => region.map((ring) => ring.map((point) => toLocal(frame, point))));
  return shapePieces(frame, outlines, ids);
}

const hasEnds = (shape: Shape): boolean => shape.kind !== "plane";

/** A union or an intersection takes the place of the hindmost shape. Subtraction cuts the frontmost out of the others. */
export function combination(
  world: Editable,
  chosen: readonly number[],
  operation: Combination,
): Edit | undefined {
  const shapes = findAll(world, chosen)
    .filter(isShape)
    .filter(hasEnds)
    .sort((a, b) => a.depth - b.depth || a.id - b.id);
  if (shapes.length < 2) throw new InputError("select two or more shapes");
  const regions: Region[] = shapes.map((shape) => outlineOf(shape));
  const ids = new IdCounter(world.nextId);
  let replacements: Replacement[];
  if (operation === "subtract") {
    const cutter = shapes.pop() as Shape;
    const cut = regions.pop() as Region;
    replacements = shapes.flatMap((old, index) =>
      intersectionOf(regions[index], cut).length > 0
        ? { old, pieces: piecesOfShape(old, piecesOf(differenceOf(regions[index], cut)), ids) }
        : [],
    );
    if (replacements.length === 0) throw new InputError("the shapes do not overlap");
    replacements.push({ old: cutter, pieces: [] });
  } else {
    const pieces = piecesOfShape(
      shapes[0],
      [operation === "union" ? unionOf(regions) : regions.reduce(intersectionOf)],
      ids,
    );
    if (pieces.length === 0) throw new InputError("the shapes do not overlap");
    replacements = shapes.map((old) => ({ old, pieces }));
  }
  return editOf(planReplace(replacements, world, ids), world);
}

function crosses(path: readonly Vector[], a: Vector, b: Vector): boolean {
  return path.some((point, index) => index > 0 && segmentsCross(a, b, path[index - 1], point));
}

/** Splits the shapes that a path goes right through, and cuts the rods and sticks that it crosses. */
export function cutting(world: Editable, path: readonly Vector[]): Edit | undefined {
  const [kerf, reach] = [strokeOf(path, KERF), boundsOf(path)];
  const ids = new IdCounter(world.nextId);
  const replacements: Replacement[] = [];
  for (const entity of findAll(
    world,
    [...world.declared()].map(({ id }) => id),
  )) {
    if (isShape(entity) && hasEnds(entity) && overlap(reach, shapeBounds(entity))) {
      const whole = outlineOf(entity);
      const parts = piecesOf(differenceOf(whole, kerf));
      if (parts.length > piecesOf(whole).length)
        replacements.push({ old: entity, pieces: piecesOfShape(entity, parts, ids) });
    } else if (isVertexObject(entity)) {
      const rest = withoutLinksWhere(entity, (a, b) => {
        const ends = [pointAt(entity.vertices, a), pointAt(entity.vertices, b)] as const;
        return overlap(reach, boundsOf(ends)) && crosses(path, ...ends);
      });
      if (rest.rods.length + rest.sticks.length < entity.rods.length + entity.sticks.length)
        replacements.push({ old: entity, pieces: splitObject(rest, ids) });
    }
  }
  return editOf(planReplace(replacements, world, ids), world);
}
