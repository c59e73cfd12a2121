// Changes to some or all of the vertices and links of objects, and the same commands for other matter.
import { add, ORIGIN, scale, subtract, type Vector } from "../../base/vector.ts";
import type { Edit, Editable } from "../../scene/edits.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import { isShape } from "../../scene/kinds/shapes.ts";
import { isVertexConstraint } from "../../scene/kinds/vertex-constraints.ts";
import {
  STICK_LISTS,
  type StickValue,
  spans,
  type VertexObject,
  valuesOfSticks,
} from "../../scene/kinds/vertex-object.ts";
import { withoutLinks } from "../../scene/vertex-parts.ts";
import { planVertexAction } from "../../world/matter/vertices/actions.ts";
import { findAll, withAttached } from "./links.ts";
import type { Selection } from "./picking.ts";
import { Revision } from "./revision.ts";
import { isVertexObject, partOf, pointAt, vertexEndsOf } from "./vertices.ts";

/** What a selection has of one object, as places in its lists. */
export interface Parts {
  readonly object: VertexObject;
  readonly vertices: readonly number[];
  readonly rods: readonly number[];
  readonly sticks: readonly number[];
}

export interface PartValues {
  readonly velocity?: Vector;
  readonly length?: number;
  readonly strength?: number;
  readonly explosiveness?: number;
}

const NO_NUMBERS = new Float64Array();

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

export const velocityAt = ({ velocity, velocities }: VertexObject, place: number): Vector =>
  velocities.length > 0 ? add(velocity, pointAt(velocities, place)) : velocity;

export const meanOver = (places: readonly number[], valueAt: (place: number) => Vector): Vector =>
  scale(places.map(valueAt).reduce(add, ORIGIN), 1 / places.length);

/** The test for a constraint that has an end on one of the vertices. */
export function isOnParts(all: readonly Parts[]): (entity: Entity) => boolean {
  const places = new Map(all.map(({ object, vertices }) => [object.id, new Set(vertices)]));
  return (entity) =>
    isVertexConstraint(entity) && vertexEndsOf(entity).some(([id, place]) => places.get(id)?.has(place));
}

function overwritten(list: Float64Array, places: readonly number[], valueAt: (place: number) => number) {
  const copy = list.slice();
  for (const place of places) copy[place] = valueAt(place);
  return copy;
}

function withVelocity({ object, vertices }: Parts, given: Vector): object {
  if (vertices.length === object.vertexIds.length) return { velocity: given, velocities: NO_NUMBERS };
  const velocities = object.vertices.map((_, index) => object.velocities[index] ?? 0);
  for (const place of vertices) velocities.set(subtract(given, object.velocity), 2 * place);
  return { velocities };
}

function withStickValue({ object, sticks }: Parts, name: StickValue, value: number): object {
  const own = STICK_LISTS[name];
  if (sticks.length === object.stickIds.length) return { [name]: value, [own]: NO_NUMBERS };
  return { [own]: overwritten(valuesOfSticks(object, name), sticks, () => value) };
}

export function changingParts(world: Editable, selection: Selection, values: PartValues): Edit | undefined {
  const { velocity, length, strength, explosiveness } = values;
  const revision = new Revision(world);
  for (const parts of partsIn(findAll(world, selection.ids), selection)) {
    const { object, rods, sticks } = parts;
    const set = (changed: object): void => revision.set(object.id, changed);
    if (velocity) set(withVelocity(parts, velocity));
    if (length !== undefined)
      set({
        rodLengths: overwritten(object.rodLengths, rods, () => length),
        stickLengths: overwritten(object.stickLengths, sticks, () => length),
      });
    if (sticks.length === 0) continue;
    if (strength !== undefined) set(withStickValue(parts, "strength", strength));
    if (explosiveness !== undefined) set(withStickValue(parts, "explosiveness", explosiveness));
  }
  return revision.finish();
}

export const canFreeze = (entity: Entity): boolean =>
  "velocities" in entity || (isShape(entity) && entity.kind !== "plane");

/** Stops all that is selected. */
export function freezing(world: Editable, selection: Selection): Edit | undefined {
  const entities = findAll(world, selection.ids).filter(canFreeze);
  const revision = new Revision(world);
  for (const parts of partsIn(entities, selection))
    revision.set(parts.object.id, withVelocity(parts, ORIGIN));
  for (const entity of entities.filter((each) => !isVertexObject(each)))
    revision.set(entity.id, isShape(entity) ? { velocity: ORIGIN, spin: 0 } : { velocities: NO_NUMBERS });
  return revision.finish();
}

/** The values to leave out, so that they are taken afresh from how things are now. */
function slackValuesOf(entity: Entity): object | undefined {
  if (entity.kind === "springModel") return { restLengths: NO_NUMBERS };
  if (entity.kind === "pin") return { anchorB: null };
  if (entity.kind === "anchor" || entity.kind === "slot") return { point: null };
  return ["spring", "rope", "pulley", "vertexSpring", "massSpring"].includes(entity.kind)
    ? { length: null }
    : undefined;
}

export const canRelax = (entity: Entity): boolean =>
  isVertexObject(entity) || slackValuesOf(entity) !== undefined;

/** Makes the present lengths and places the nominal ones, for the selection and the constraints on its vertices. */
export function relaxing(world: Editable, selection: Selection): Edit | undefined {
  const revision = new Revision(world);
  const all = partsIn(findAll(world, selection.ids), selection);
  for (const { object, rods, sticks } of all) {
    const [rodSpans, stickSpans] = [object.rods, object.sticks].map((ends) => spans(object.vertices, ends));
    revision.set(object.id, {
      rodLengths: overwritten(object.rodLengths, rods, (rod) => rodSpans[rod]),
      stickLengths: overwritten(object.stickLengths, sticks, (stick) => stickSpans[stick]),
    });
  }
  const isOnChosen = isOnParts(selection.linkIds?.length ? [] : all);
  const chosen = selection.vertexIds?.length ? new Set<number>() : withAttached(world, selection.ids);
  for (const entity of world.declared()) {
    const values = (chosen.has(entity.id) || isOnChosen(entity)) && slackValuesOf(entity);
    if (values) revision.set(entity.id, values);
  }
  return revision.finish();
}

export function replacingRods(
  world: Editable,
  selection: Selection,
  replacement: "sticks" | "springs",
): Edit | undefined {
  const revision = new Revision(world);
  for (const { object, rods } of partsIn(findAll(world, selection.ids), selection)) {
    if (rods.length === 0) continue;
    // The object's own action replaces every rod, so it is shown only the chosen ones.
    const chosen = new Set(rods);
    const shown = withoutLinks(object, (link) => link < object.rodIds.length && !chosen.has(link));
    const { settings, nextId } = world;
    const [changed, ...springs] = planVertexAction(
      shown,
      { type: "replaceRods", with: replacement },
      { settings, nextId, find: () => shown, declared: () => [] },
    ).put;
    const kept = withoutLinks(object, (link) => chosen.has(link));
    revision.set(object.id, {
      ...changed,
      rods: kept.rods,
      rodLengths: kept.rodLengths,
      rodIds: kept.rodIds,
    });
    for (const spring of springs) revision.add(spring);
  }
  return revision.finish();
}

/** Removes links alone, or vertices with their links, or whole entities. */
export function erasure(world: Editable, selection: Selection): Edit | undefined {
  const { ids, vertexIds = [], linkIds = [] } = selection;
  const revision = new Revision(world);
  const doomed = new Set(linkIds.length > 0 ? linkIds : vertexIds);
  if (doomed.size === 0) for (const id of ids) revision.remove(id);
  for (const object of doomed.size > 0 ? findAll(world, ids).filter(isVertexObject) : []) {
    const own = [...object.rodIds, ...object.stickIds];
    if (linkIds.length > 0) revision.split(withoutLinks(object, (link) => doomed.has(own[link])));
    else revision.split(...partOf(object, (id) => !doomed.has(id)));
  }
  return revision.finish();
}
