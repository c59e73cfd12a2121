// Freeze stops things where they are. Relax makes their present lengths and places the ones that they keep.

import { InputError } from "../base/errors.ts";
import { ORIGIN } from "../base/vector.ts";
import { withAttached } from "./attachment.ts";
import { type Change, type Editable, findAll } from "./change.ts";
import { completed } from "./edits.ts";
import { labelOf } from "./entities.ts";
import { type Entity, kindOf } from "./kinds/index.ts";
import { isShape } from "./kinds/shapes.ts";
import type { SpringModel } from "./kinds/spring-model.ts";
import { isSpringModel, springLength } from "./kinds/spring-model.ts";
import { isVertexObject, spans } from "./kinds/vertex-object.ts";
import { numbers } from "./packed-property.ts";
import { optional } from "./property.ts";
import {
  hasParts,
  isOnParts,
  massesIn,
  overwritten,
  partsIn,
  type Selection,
  unstrained,
  withVelocity,
} from "./selection.ts";
import { placeOfPart } from "./site.ts";
import type { Input } from "./values.ts";
import { readValues } from "./values.ts";

export const canFreeze = (entity: Entity): boolean =>
  "velocities" in entity || (isShape(entity) && entity.kind !== "plane");

export const canRelax = (entity: Entity): boolean =>
  isVertexObject(entity) || isSpringModel(entity) || kindOf(entity).relax !== undefined;

export function planFreeze(selection: Selection, world: Editable): Change {
  const entities = findAll(world, selection.ids).filter(canFreeze);
  const put: Entity[] = [
    ...entities.filter(isShape).map((shape) => ({ ...shape, velocity: ORIGIN, spin: 0 })),
    ...entities
      .filter((each) => each.kind === "water")
      .map((water) => ({ ...water, velocities: new Float64Array() })),
    ...partsIn(entities, selection).map((parts) => ({ ...parts.object, ...withVelocity(parts, ORIGIN) })),
    ...massesIn(entities, selection).map(({ model, masses }) => ({
      ...model,
      velocities: model.velocities.map((speed, index) => (masses.has(index >> 1) ? 0 : speed)),
    })),
  ];
  return { put, removed: [] };
}

/** It takes in the joints that lie within the selection, and those on its vertices and masses. */
export function planRelax(selection: Selection, world: Editable): Change {
  const entities = findAll(world, selection.ids);
  const put: Entity[] = [];
  for (const parts of partsIn(entities, selection)) {
    const { object, rods, sticks } = parts;
    const rodSpans = spans(object.vertices, object.rods);
    const stickSpans = spans(object.vertices, object.sticks);
    put.push({
      ...object,
      rodLengths: overwritten(object.rodLengths, rods, (rod) => rodSpans[rod]),
      stickLengths: overwritten(object.stickLengths, sticks, (stick) => stickSpans[stick]),
      ...unstrained(parts),
    });
  }
  for (const { model, masses } of massesIn(entities, selection)) {
    const { positions, springs } = model;
    const restLengths = model.restLengths.map((length, spring) =>
      masses.has(springs[2 * spring]) && masses.has(springs[2 * spring + 1])
        ? springLength(positions, springs, spring)
        : length,
    );
    put.push({ ...model, restLengths });
  }
  const isOnChosen = isOnParts(selection.linkIds?.length ? [] : entities, selection);
  const within = hasParts(selection) ? new Set() : withAttached(world, selection.ids);
  for (const declared of world.declared()) {
    const { relax } = kindOf(declared);
    if (!relax || !(within.has(declared.id) || isOnChosen(declared))) continue;
    const entity = world.find(declared.id) as Entity;
    put.push({ ...entity, ...relax(entity) } as Entity);
  }
  return completed(put, world);
}

const massesProperty = { masses: optional(numbers({ help: "The ids of the masses; by default, all." })) };

/** The change for an `act` edit, if it is a freeze or a relax that suits the entity. */
export function planResting(entity: Entity, action: Input, world: Editable): Change | undefined {
  const isFreeze = action.type === "freeze" && canFreeze(entity);
  if (!isFreeze && !(action.type === "relax" && canRelax(entity))) return undefined;
  const { masses } = readValues(massesProperty, action, labelOf(entity));
  const massIds =
    masses && isSpringModel(entity) ? Array.from(masses, (id) => checkedMass(entity, id)) : undefined;
  if (massIds?.length === 0) return { put: [], removed: [] };
  return (isFreeze ? planFreeze : planRelax)({ ids: [entity.id], massIds }, world);
}

function checkedMass(model: SpringModel, id: number): number {
  if (placeOfPart(model.massIds, id) < 0) throw new InputError(`${labelOf(model)} has no mass ${id}`);
  return id;
}
