// Vertices are named by their ids from outside, and by their places within an object.
import type { Vector } from "../../base/vector.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import type { VertexConstraint } from "../../scene/kinds/vertex-constraints.ts";
import type { VertexObject } from "../../scene/kinds/vertex-object.ts";
import { rowsAt, withoutLinks } from "../../scene/vertex-parts.ts";

/** Stands for the place, and for the object, of a vertex that has been left out. */
export const GONE = -1;

export const isVertexObject = (entity: Entity): entity is VertexObject => entity.kind === "vertexObject";

export const pointAt = (flat: ArrayLike<number>, place: number): Vector => [
  flat[2 * place],
  flat[2 * place + 1],
];

/** The object and the vertex's place at each end. An end that is on other matter names no vertex object. */
export function vertexEndsOf(constraint: VertexConstraint): [object: number, place: number][] {
  const ends: [number | null, number][] = [[constraint.a, constraint.vertexA]];
  if ("b" in constraint) ends.push([constraint.b, constraint.vertexB]);
  if ("c" in constraint) ends.push([constraint.c, constraint.vertexC]);
  return ends.filter((end): end is [number, number] => end[0] !== null);
}

export function withoutLinksWhere(
  object: VertexObject,
  isGone: (a: number, b: number) => boolean,
): VertexObject {
  const rodCount = object.rods.length / 2;
  return withoutLinks(object, (link) =>
    isGone(...(link < rodCount ? pointAt(object.rods, link) : pointAt(object.sticks, link - rodCount))),
  );
}

/** Some of an object's vertices with the links among them, and the new place of each old vertex. */
export function partOf(
  object: VertexObject,
  isKept: (vertexId: number) => boolean,
): [part: VertexObject, places: Int32Array] {
  const kept: number[] = [];
  const places = Int32Array.from(object.vertexIds, (id, place) => (isKept(id) ? kept.push(place) - 1 : GONE));
  const linked = withoutLinksWhere(object, (a, b) => places[a] === GONE || places[b] === GONE);
  const part = {
    ...linked,
    vertices: rowsAt(object.vertices, kept, 2),
    velocities: rowsAt(object.velocities, kept, 2),
    vertexIds: rowsAt(object.vertexIds, kept),
    rods: linked.rods.map((place) => places[place]),
    sticks: linked.sticks.map((place) => places[place]),
  };
  return [part, places];
}
