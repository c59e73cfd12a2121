// Changes to some or all of the vertices and links of objects, and erasing parts of any matter.

import { add, ORIGIN, pointAt, scale, type Vector } from "../../base/vector.ts";
import type { Editable } from "../../scene/change.ts";
import { findAll } from "../../scene/change.ts";
import type { Edit } from "../../scene/edits.ts";
import { editOf } from "../../scene/edits.ts";
import { IdCounter } from "../../scene/entities.ts";
import {
  isVertexObject,
  STICK_LISTS,
  type StickValue,
  type VertexObject,
  valuesOfSticks,
} from "../../scene/kinds/vertex-object.ts";
import type { Parts, Selection } from "../../scene/selection.ts";
import { hasParts, massesIn, overwritten, partsIn, unstrained, withVelocity } from "../../scene/selection.ts";
import { keepParts } from "../../scene/spring-model-parts.ts";
import { planReplace } from "../../scene/topology.ts";
import { cutLinks, keepVertices, splitObject, withoutLinks } from "../../scene/vertex-parts.ts";
import { planVertexAction } from "../../world/matter/vertices/actions.ts";
import { Revision } from "./revision.ts";

export interface PartValues {
  readonly velocity?: Vector;
  readonly length?: number;
  readonly strength?: number;
  readonly explosiveness?: number;
}

const NO_NUMBERS = new Float64Array();

export const velocityAt = ({ velocity, velocities }: VertexObject, place: number): Vector =>
  velocities.length > 0 ? add(velocity, pointAt(velocities, place)) : velocity;

export const meanOver = (places: readonly number[], valueAt: (place: number) => Vector): Vector =>
  scale(places.map(valueAt).reduce(add, ORIGIN), 1 / places.length);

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
        ...unstrained(parts),
      });
    if (sticks.length === 0) continue;
    if (strength !== undefined) set(withStickValue(parts, "strength", strength));
    if (explosiveness !== undefined) set(withStickValue(parts, "explosiveness", explosiveness));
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
      rodStrains: kept.rodStrains,
      rodIds: kept.rodIds,
    });
    for (const spring of springs) revision.add(spring);
  }
  return revision.finish();
}

/** Removes links alone, or vertices and masses with their links, or whole entities. */
export function erasure(world: Editable, selection: Selection): Edit | undefined {
  if (!hasParts(selection)) return editOf({ put: [], removed: selection.ids }, world);
  const entities = findAll(world, selection.ids);
  const ids = new IdCounter(world.nextId);
  const doomedLinks = new Set(selection.linkIds);
  const doomedVertices = new Set(selection.vertexIds);
  const ofObjects = entities.filter(isVertexObject).map((old) => {
    const own = [...old.rodIds, ...old.stickIds];
    const rest =
      doomedLinks.size > 0
        ? cutLinks(old, (link) => doomedLinks.has(own[link]))
        : keepVertices(old, (place) => !doomedVertices.has(old.vertexIds[place]));
    return { old, pieces: splitObject(rest, ids) };
  });
  const ofModels = massesIn(entities, selection).map(({ model, masses }) => ({
    old: model,
    pieces: [keepParts(model, (place) => !masses.has(place))],
  }));
  return editOf(planReplace([...ofObjects, ...ofModels], world, ids), world);
}
