// Takes bites out of shapes, vertex objects and water. What falls apart becomes several entities.

import { areaMoments, containsPoint, ellipseRing, type Ring } from "../../base/polygon.ts";
import { distance, ORIGIN, type Vector } from "../../base/vector.ts";
import { IdCounter } from "../../scene/entities.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { ringsOf } from "../../scene/shape-geometry.ts";
import type { Site } from "../../scene/site.ts";
import { planReplace, shapePieces } from "../../scene/topology.ts";
import { keepVertices, rowsAt, splitObject } from "../../scene/vertex-parts.ts";
import { piecesWithout } from "../../solvers/rigid/outlines.ts";
import type { StepContext } from "../context.ts";
import { commitWithEvents } from "../context.ts";

const BITE_CORNERS = 6;
/** A piece with less area than this times the square of a bite's radius is eaten with it. */
const SMALLEST_PIECE = 1;

/** `centers` are in the shape's frame. The largest piece keeps the id, and a joint whose place is eaten lets go. */
export function biteShape(
  shape: Shape,
  centers: readonly Vector[],
  radius: number,
  context: StepContext,
): void {
  let pieces: (readonly Ring[])[] = [ringsOf(shape)];
  for (const center of centers) {
    const bite = ellipseRing(center, [2 * radius, 2 * radius], BITE_CORNERS);
    pieces = pieces.flatMap((rings) => piecesWithout(rings, [bite]));
  }
  const areaOf = (rings: readonly Ring[]): number => areaMoments(rings).area;
  pieces = pieces
    .filter((rings) => areaOf(rings) > SMALLEST_PIECE * radius * radius)
    .sort((a, b) => areaOf(b) - areaOf(a));
  const ids = new IdCounter(context.nextId);
  // A piece that is cut off is no longer held by the background.
  const polygons = shapePieces(shape, pieces, ids).map((piece, index) =>
    index > 0 ? { ...piece, static: false } : piece,
  );
  const isLost = ({ at = ORIGIN }: Site): boolean =>
    centers.some((center) => distance(center, at) < radius) &&
    !pieces.some((rings) => containsPoint(rings, at));
  commitWithEvents(planReplace([{ old: shape, pieces: polygons, isLost }], context, ids), context);
}

/** `lost` are places in a vertex object or in water. */
export function removeVertices(id: number, lost: ReadonlySet<number>, context: StepContext): void {
  const old = context.find(id);
  const ids = new IdCounter(context.nextId);
  let pieces: Entity[];
  if (old?.kind === "vertexObject")
    pieces = splitObject(
      keepVertices(old, (place) => !lost.has(place)),
      ids,
    );
  else if (old?.kind === "water") {
    const kept = [...Array(old.particles.length / 2).keys()].filter((place) => !lost.has(place));
    const rest = {
      ...old,
      particles: rowsAt(old.particles, kept, 2),
      velocities: rowsAt(old.velocities, kept, 2),
    };
    pieces = kept.length > 0 ? [rest] : [];
  } else return;
  commitWithEvents(planReplace([{ old, pieces }], context, ids), context);
}
