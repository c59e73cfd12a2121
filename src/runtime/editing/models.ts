// A model is part of a scene on its own: what is copied, saved as a selection, or merged back.

import { toBase64 } from "../../base/bytes.ts";
import { ORIGIN } from "../../base/vector.ts";
import { holdersOf, namesOf, withAttached } from "../../scene/attachment.ts";
import type { Editable } from "../../scene/change.ts";
import { after } from "../../scene/change.ts";
import type { Edit } from "../../scene/edits.ts";
import { saveEntity, valuesOf } from "../../scene/entities.ts";
import { type Entity, kindOf } from "../../scene/kinds/index.ts";
import {
  isVertexObject,
  type StickValue,
  type VertexObject,
  valuesOfSticks,
} from "../../scene/kinds/vertex-object.ts";
import { isViewGroup, selfContained } from "../../scene/links.ts";
import { FORMAT_VERSION } from "../../scene/migrations.ts";
import type { Textures } from "../../scene/scene.ts";
import type { Selection } from "../../scene/selection.ts";
import { hasParts, massesIn } from "../../scene/selection.ts";
import { keepParts } from "../../scene/spring-model-parts.ts";
import type { Replacement } from "../../scene/topology.ts";
import { planReplace } from "../../scene/topology.ts";
import { keepVertices } from "../../scene/vertex-parts.ts";
import { Revision } from "./revision.ts";

/** The selection as it is now, with the joints and groups that lie wholly within it, in the scene's order. */
export function modelOf(world: Editable, selection: Selection, find: Editable["find"]): Entity[] {
  const chosen = withAttached(world, selection.ids);
  const isWanted = (entity: Entity): boolean =>
    entity.kind === "group"
      ? !isViewGroup(entity) && entity.members.length > 0 && entity.members.every((id) => chosen.has(id))
      : chosen.has(entity.id);
  const entities = [...world.declared()].filter(isWanted).flatMap(({ id }) => find(id) ?? []);
  if (!hasParts(selection)) return selfContained(entities);

  const vertices = new Set(selection.vertexIds);
  const replacements: Replacement[] = [
    ...entities.filter(isVertexObject).map((old) => {
      const part = keepVertices(old, (place) => vertices.has(old.vertexIds[place]));
      return { old, pieces: part.vertexIds.length > 0 ? [part] : [] };
    }),
    ...massesIn(entities, selection).map(({ model, masses }) => ({
      old: model,
      pieces: [keepParts(model, (place) => masses.has(place))],
    })),
  ];
  const byId = new Map(entities.map((entity) => [entity.id, entity]));
  const model: Editable = {
    settings: world.settings,
    nextId: world.nextId,
    find: (id) => byId.get(id),
    declared: () => entities,
  };
  return selfContained([...after(model, planReplace(replacements, model)).declared()]);
}

/** A `.jostle` file with no world and no camera, and one entity on each line. */
export function modelText(entities: readonly Entity[], textures: Textures): string {
  const used = new Set(entities.map((entity) => valuesOf(entity).texture));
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
      ...kindOf(old).sites.flatMap(({ on, vertex }) =>
        on && vertex && present.get(valuesOf(old)[on] as number)?.kind === "vertexObject" ? [on, vertex] : [],
      ),
    ])
      revision.set(entity.id, { [name]: (old as Record<string, unknown>)[name] });
  }
  return revision.finish();
}
