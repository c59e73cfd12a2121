// A model is part of a scene on its own: what is copied, saved as a selection, or merged back.

import { toBase64 } from "../../base/bytes.ts";
import { ORIGIN } from "../../base/vector.ts";
import type { Edit, Editable } from "../../scene/edits.ts";
import { saveEntity } from "../../scene/entities.ts";
import { type Entity, kindOf } from "../../scene/kinds/index.ts";
import { isShape } from "../../scene/kinds/shapes.ts";
import { isVertexConstraint } from "../../scene/kinds/vertex-constraints.ts";
import { type StickValue, type VertexObject, valuesOfSticks } from "../../scene/kinds/vertex-object.ts";
import { FORMAT_VERSION } from "../../scene/migrations.ts";
import type { Textures } from "../../scene/scene.ts";
import { type Relocation, relocated } from "../../scene/vertex-parts.ts";
import { holdersOf, isViewGroup, namesOf, selfContained, withAttached } from "./links.ts";
import type { Selection } from "./picking.ts";
import { Revision } from "./revision.ts";
import { GONE, isVertexObject, partOf } from "./vertices.ts";

/** The selection as it is now, with the joints and groups that lie wholly within it, in the scene's order. */
export function modelOf(
  world: Editable,
  { ids, vertexIds = [] }: Selection,
  find: Editable["find"],
): Entity[] {
  const chosen = withAttached(world, ids);
  const isWanted = (entity: Entity): boolean =>
    entity.kind === "group"
      ? !isViewGroup(entity) && entity.members.length > 0 && entity.members.every((id) => chosen.has(id))
      : chosen.has(entity.id);
  const entities = [...world.declared()].filter(isWanted).flatMap(({ id }) => find(id) ?? []);
  if (vertexIds.length === 0) return selfContained(entities);

  const vertices = new Set(vertexIds);
  const parts = new Map<number, Entity>(entities.map((entity) => [entity.id, entity]));
  const relocations = new Map<number, Relocation>();
  for (const object of entities.filter(isVertexObject)) {
    const [part, places] = partOf(object, (id) => vertices.has(id));
    if (part.vertexIds.length > 0) parts.set(object.id, part);
    else parts.delete(object.id);
    relocations.set(object.id, (vertex) => [places[vertex] === GONE ? GONE : object.id, places[vertex]]);
  }
  for (const moved of relocated(entities.filter(isVertexConstraint), relocations)) parts.set(moved.id, moved);
  return selfContained([...parts.values()]);
}

/** A `.jostle` file with no world and no camera, and one entity on each line. */
export function modelText(entities: readonly Entity[], textures: Textures): string {
  const used = new Set(entities.filter(isShape).map(({ texture }) => texture));
  const pictures = Object.entries(textures)
    .filter(([name]) => used.has(name))
    .map(([name, bytes]) => [name, toBase64(bytes)]);
  const lines = entities.map((entity) => `\n    ${JSON.stringify(saveEntity(entity))}`);
  const tail = pictures.length > 0 ? `,\n  "textures": ${JSON.stringify(Object.fromEntries(pictures))}` : "";
  return `{\n  "jostle": ${FORMAT_VERSION},\n  "entities": [${lines.join(",")}\n  ]${tail}\n}\n`;
}

/** `present`, with the rows that `model` has under the same ids. */
function mergedRows(
  present: Float64Array,
  presentIds: Uint32Array,
  model: Float64Array,
  modelIds: Uint32Array,
): Float64Array {
  const width = present.length / presentIds.length;
  const rows = new Map([...modelIds].map((id, row) => [id, row]));
  return present.map((value, at) => {
    const row = rows.get(presentIds[Math.floor(at / width)]);
    return row === undefined ? value : model[row * width + (at % width)];
  });
}

/** A model of the same build replaces the object part for part. Any other is matched by the ids of its parts. */
function mergedObject(present: VertexObject, model: VertexObject): object {
  const { vertexIds, rodIds, stickIds } = present;
  if ((["vertices", "rods", "sticks"] as const).every((name) => present[name].length === model[name].length))
    return { ...model, vertexIds, rodIds, stickIds };
  const { properties } = kindOf(model);
  const wholeVelocities = ({ vertices, velocity, velocities }: VertexObject): Float64Array =>
    vertices.map((_, index) => (velocities[index] ?? 0) + velocity[index % 2]);
  const mergedSticks = (name: StickValue) => {
    const [old, given] = [present, model].map((object) => valuesOfSticks(object, name));
    const merged = mergedRows(old, stickIds, given, model.stickIds);
    return merged.every((value) => value === model[name]) ? new Float64Array() : merged;
  };
  return {
    ...Object.fromEntries(
      Object.entries(model).filter(([name]) => name in properties && properties[name].type !== "data"),
    ),
    vertices: mergedRows(present.vertices, vertexIds, model.vertices, model.vertexIds),
    rodLengths: mergedRows(present.rodLengths, rodIds, model.rodLengths, model.rodIds),
    stickLengths: mergedRows(present.stickLengths, stickIds, model.stickLengths, model.stickIds),
    velocity: ORIGIN,
    velocities: mergedRows(wholeVelocities(present), vertexIds, wholeVelocities(model), model.vertexIds),
    stickStrengths: mergedSticks("strength"),
    stickExplosiveness: mergedSticks("explosiveness"),
  };
}

/** Gives the model's values to the entities with the same ids and kinds. The rest of the model is skipped. */
export function merging(world: Editable, model: readonly Entity[]): Edit | undefined {
  const present = new Map([...world.declared()].map((entity) => [entity.id, entity]));
  const revision = new Revision(world);
  for (const entity of model) {
    const old = present.get(entity.id);
    if (old?.kind !== entity.kind || !holdersOf(entity).every((id) => present.has(id))) continue;
    revision.set(
      entity.id,
      isVertexObject(entity) ? mergedObject(world.find(entity.id) as VertexObject, entity) : entity,
    );
    // A model's lists and vertex places count within the model, which may be only a part of the scene.
    for (const name of [
      ...namesOf(old, "references"),
      ...("vertexA" in old ? ["a", "b", "c", "vertexA", "vertexB", "vertexC"] : []),
    ])
      if (name in old) revision.set(entity.id, { [name]: (old as Record<string, unknown>)[name] });
  }
  return revision.finish();
}
