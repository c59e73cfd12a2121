// What a command applies to: whole entities, or some of their parts.
import { pointAt, subtract, type Vector } from "../base/vector.ts";
import type { Entity } from "./kinds/index.ts";
import { isSpringModel, type SpringModel } from "./kinds/spring-model.ts";
import { isVertexObject, type VertexObject } from "./kinds/vertex-object.ts";
import { sitesOf } from "./site.ts";

/** Whole entities; or, if `vertexIds` or `massIds` has any, only those parts of them. */
export interface Selection {
  readonly ids: readonly number[];
  readonly vertexIds?: readonly number[] | undefined;
  /** Rods and sticks that were picked themselves. `vertexIds` then holds their ends. */
  readonly linkIds?: readonly number[] | undefined;
  /** Each model numbers its own masses, so `ids` then holds one model. */
  readonly massIds?: readonly number[] | undefined;
}

export const hasParts = ({ vertexIds = [], massIds = [] }: Selection): boolean =>
  vertexIds.length + massIds.length > 0;

/** What a selection has of one object, as places in its lists. */
export interface Parts {
  readonly object: VertexObject;
  readonly vertices: readonly number[];
  readonly rods: readonly number[];
  readonly sticks: readonly number[];
}

/** A link is selected if it was picked itself or, when none was, if both of its vertices are. */
export function partsIn(entities: readonly Entity[], { vertexIds = [], linkIds = [] }: Selection): Parts[] {
  const [chosenVertices, chosenLinks] = [new Set(vertexIds), new Set(linkIds)];
  return entities.filter(isVertexObject).map((object) => {
    const isChosen = (place: number): boolean =>
      chosenVertices.size === 0 || chosenVertices.has(object.vertexIds[place]);
    const linksOf = (ids: Uint32Array, ends: Uint32Array): number[] =>
      [...ids.keys()].filter((link) =>
        chosenLinks.size > 0 ? chosenLinks.has(ids[link]) : pointAt(ends, link).every(isChosen),
      );
    return {
      object,
      vertices: [...object.vertexIds.keys()].filter(isChosen),
      rods: linksOf(object.rodIds, object.rods),
      sticks: linksOf(object.stickIds, object.sticks),
    };
  });
}

/** What a selection has of one spring model, as places in its lists. */
export interface Masses {
  readonly model: SpringModel;
  readonly masses: ReadonlySet<number>;
}

export function massesIn(entities: readonly Entity[], { massIds = [] }: Selection): Masses[] {
  const chosen = new Set(massIds);
  return entities.filter(isSpringModel).map((model) => ({
    model,
    masses: new Set(
      [...model.massIds.keys()].filter((place) => chosen.size === 0 || chosen.has(model.massIds[place])),
    ),
  }));
}

/** The test for an entity that has an end on one of the selected vertices or masses of these entities. */
export function isOnParts(
  entities: readonly Entity[],
  { vertexIds = [], massIds = [] }: Selection,
): (entity: Entity) => boolean {
  const holders = new Map(entities.map((entity) => [entity.id, entity]));
  const chosen = new Set([...vertexIds, ...massIds]);
  return (entity) =>
    sitesOf(entity, (id) => holders.get(id)).some(
      ({ part }) => part !== undefined && (chosen.size === 0 || chosen.has(part)),
    );
}

export function overwritten(
  list: Float64Array,
  places: readonly number[],
  valueAt: (place: number) => number,
): Float64Array {
  const copy = list.slice();
  for (const place of places) copy[place] = valueAt(place);
  return copy;
}

/** The values that give the selected vertices a velocity. */
export function withVelocity({ object, vertices }: Parts, given: Vector): Partial<VertexObject> {
  if (vertices.length === object.vertexIds.length) return { velocity: given, velocities: new Float64Array() };
  const velocities = object.vertices.map((_, index) => object.velocities[index] ?? 0);
  for (const place of vertices) velocities.set(subtract(given, object.velocity), 2 * place);
  return { velocities };
}

/** For links that are given a new length: what they had yielded no longer counts. */
export function unstrained({ object, rods, sticks }: Parts) {
  const cleared = (strains: Float64Array, places: readonly number[]): Float64Array =>
    strains.length > 0 ? overwritten(strains, places, () => 0) : strains;
  return { rodStrains: cleared(object.rodStrains, rods), stickStrains: cleared(object.stickStrains, sticks) };
}
