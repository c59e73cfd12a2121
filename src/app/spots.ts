// What a tool can take hold of, as it is on the screen. A joint then lands where it was aimed, even on a thing that moves.
import { distance, pointAt, toLocal, type Vector } from "../base/vector.ts";
import type { PlacedShape } from "../runtime/editing/picking.ts";
import { VERTEX_DIAMETER } from "../scene/kinds/vertex-object.ts";
import { massOf } from "../scene/shape-geometry.ts";
import type { Input } from "../scene/values.ts";
import { nearestMass } from "../world/matter/masses/picture.ts";
import { client } from "./state.ts";

/** A site, in the terms in which an entity stores it. */
export type Spot = {
  /** In the world. */
  readonly point: Vector;
  /** kg of the whole thing that it is on; infinite if that cannot move. */
  readonly mass: number;
} & (
  | { readonly sort: "background"; readonly id: null }
  | { readonly sort: "shape"; readonly id: number; readonly anchor: Vector }
  | { readonly sort: "vertex"; readonly id: number; readonly vertex: number; readonly ownMass: number }
  | { readonly sort: "mass"; readonly id: number; readonly massId: number; readonly ownMass: number }
);

export type VertexSpot = Extract<Spot, { sort: "vertex" }>;

export const backgroundAt = (point: Vector): Spot => ({
  sort: "background",
  id: null,
  point,
  mass: Infinity,
});

export function spotOnShape({ shape, pose }: PlacedShape, point: Vector): Spot {
  return {
    sort: "shape",
    id: shape.id,
    anchor: toLocal(pose, point),
    point,
    mass: shape.static ? Infinity : massOf(shape),
  };
}

/** The nearest vertex of each object that a pointer could mean, from the nearest out. */
export function verticesAt(
  aim: Vector,
  tolerance: number,
  isWanted = (_id: number, _vertex: number) => true,
): VertexSpot[] {
  const picture = client.frame.peek()?.vertices;
  const found = (picture?.layout.objects ?? []).flatMap(
    ({ id, isWater, firstVertex, vertexCount, vertexMass }) => {
      let nearest = VERTEX_DIAMETER + tolerance;
      let spot: VertexSpot | undefined;
      for (let vertex = 0; picture && vertex < vertexCount && !isWater; vertex++) {
        const point = pointAt(picture.positions, firstVertex + vertex);
        const away = Math.abs(point[0] - aim[0]) < nearest ? distance(point, aim) : Infinity;
        if (away >= nearest || !isWanted(id, vertex)) continue;
        nearest = away;
        spot = { sort: "vertex", id, vertex, point, mass: vertexMass * vertexCount, ownMass: vertexMass };
      }
      return spot ?? [];
    },
  );
  return found.sort((a, b) => distance(a.point, aim) - distance(b.point, aim));
}

/** The nearest mass of each model, within `tolerance` of its rim. */
function massesAt(aim: Vector, tolerance: number): Spot[] {
  const { layout = [], positions = [] } = client.frame.peek()?.springModels ?? {};
  return layout.flatMap((drawn, place): Spot[] => {
    const nearest = nearestMass({ layout: [drawn], positions: [positions[place]] }, aim, tolerance);
    if (!nearest) return [];
    const { id, massIds, masses, kilogramsPerUnit } = drawn.model;
    const total = drawn.isFixed[nearest.index] ? Infinity : masses.reduce((sum, each) => sum + each, 0);
    const point = pointAt(positions[place], nearest.index);
    const ownMass = masses[nearest.index] * kilogramsPerUnit;
    return [
      { sort: "mass", id, massId: massIds[nearest.index], point, mass: total * kilogramsPerUnit, ownMass },
    ];
  });
}

/** From front to back. */
export const partSpotsAt = (aim: Vector, tolerance: number): Spot[] => [
  ...massesAt(aim, tolerance),
  ...verticesAt(aim, tolerance),
];

/** The values that put the first or the second end of a joint on a spot. */
export function endOn(end: "A" | "B", spot: Spot): Input {
  const holder = { [end.toLowerCase()]: spot.id };
  if (spot.sort === "vertex") return { ...holder, [`vertex${end}`]: spot.vertex };
  if (spot.sort === "mass") return { ...holder, [`mass${end}`]: spot.massId };
  return { ...holder, [`anchor${end}`]: spot.sort === "shape" ? spot.anchor : spot.point };
}

export const isPart = (spot: Spot): spot is Extract<Spot, { ownMass: number }> =>
  spot.sort === "vertex" || spot.sort === "mass";
