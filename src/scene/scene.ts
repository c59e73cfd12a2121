import { fromBase64, toBase64 } from "../base/bytes.ts";
import { InputError } from "../base/errors.ts";
import { checkLimit, limits } from "../base/limits.ts";
import { didYouMean } from "../base/suggest.ts";
import { checkStep, EMPTY_CENSUS, recount } from "./census.ts";
import { type Clock, clockProperties } from "./clock.ts";
import { completeEntities, IdCounter, idOf, readEntity, saveEntity, valuesOf } from "./entities.ts";
import { type Entity, kindOf } from "./kinds/index.ts";
import { FORMAT_VERSION, migrate } from "./migrations.ts";
import { idSchema, type Json, type Properties, type ValuesOf } from "./property.ts";
import { type Camera, cameraProperties, type Settings, worldProperties } from "./settings.ts";
import {
  asInput,
  type Input,
  quote,
  readValue,
  readValues,
  saveValues,
  unknownNames,
  ValueError,
  within,
  withKnownSpelling,
} from "./values.ts";

/** Picture files, by the names that shapes use. */
export type Textures = Readonly<Record<string, Uint8Array>>;

/** A world's portable value: plain, immutable data with every default filled in. */
export interface Scene {
  readonly jostle: number;
  readonly world: Settings;
  /** `null` lets the view fit the scene. */
  readonly camera: Camera | null;
  readonly clock: Clock;
  readonly entities: readonly Entity[];
  readonly textures: Textures;
  /** No entity or part has had this id or a higher one. */
  readonly nextId: number;
}

export type Warn = (message: string) => void;

const SCENE_KEYS = ["jostle", "world", "camera", "clock", "entities", "textures", "nextId"];

/** Checks a scene, in file form or as a `Scene`, and fills in its defaults. */
export function readScene(value: unknown, warn: Warn = () => {}): Scene {
  const file = migrate({
    jostle: FORMAT_VERSION,
    ...withKnownSpelling(asInput(value, "a scene"), SCENE_KEYS),
  });
  for (const key of Object.keys(file))
    if (!SCENE_KEYS.includes(key)) warn(`unknown key "${key}" is ignored${didYouMean(key, SCENE_KEYS)}`);
  const inputs = file.entities ?? [];
  if (!Array.isArray(inputs)) throw new InputError(`entities must be a list, not ${quote(inputs)}`);
  checkLimit(inputs.length, limits.entities, "entities");

  const askedIds = inputs.map((input, index) => within(["entities", index], () => idOf(input, index)));
  const ids = new IdCounter(readValue(idSchema, file.nextId ?? 1, "nextId", "the scene"));
  for (const id of askedIds) ids.next = Math.max(ids.next, (id ?? 0) + 1);
  const byId = new Map<number, Entity>();
  let census = EMPTY_CENSUS;
  inputs.forEach((input, index) => {
    const id = askedIds[index] ?? ids.take();
    if (byId.has(id)) throw new ValueError(`two entities have the id ${id}`, ["entities", index, "id"]);
    const entity = within(["entities", index], () => readEntity(input, id, warn));
    byId.set(id, entity);
    census = recount(census, [entity]);
  });
  const entities = [...byId.values()];
  for (const entity of entities) ids.next = Math.max(ids.next, largestPartId(entity) + 1);
  const world = readSection(worldProperties, file.world ?? {}, "world", warn);
  checkStep(census, world);
  const find = (id: number): Entity | undefined => byId.get(id);

  return {
    jostle: FORMAT_VERSION,
    world,
    camera: file.camera ? readSection(cameraProperties, file.camera, "camera", warn) : null,
    clock: readSection(clockProperties, file.clock ?? {}, "clock", warn),
    entities: entities.map((entity, index) =>
      within(["entities", index], () => completeEntities([entity], find, ids)[0]),
    ),
    textures: readTextures(file.textures ?? {}),
    nextId: ids.next,
  };
}

/** The file form, without the values that are defaults. */
export function saveScene(scene: Scene): Record<string, Json> {
  const textures = Object.entries(scene.textures).map(([name, bytes]) => [name, toBase64(bytes)]);
  const clock = saveValues(clockProperties, scene.clock);
  return {
    jostle: FORMAT_VERSION,
    world: saveValues(worldProperties, scene.world),
    ...(scene.camera && { camera: saveValues(cameraProperties, scene.camera) }),
    ...(Object.keys(clock).length > 0 && { clock }),
    nextId: scene.nextId,
    entities: scene.entities.map(saveEntity),
    ...(textures.length > 0 && { textures: Object.fromEntries(textures) }),
  };
}

export function readTextures(value: unknown): Textures {
  const entries = Object.entries(asInput(value, "textures")).map(([name, picture]) => {
    try {
      return [name, picture instanceof Uint8Array ? picture : fromBase64(picture as string)];
    } catch {
      throw new InputError(`texture "${name}" must be a picture file in base64`);
    }
  });
  return Object.fromEntries(entries);
}

function readSection<Declared extends Properties>(
  properties: Declared,
  value: unknown,
  owner: string,
  warn: Warn,
): ValuesOf<Declared> {
  const input: Input = withKnownSpelling(asInput(value, owner), Object.keys(properties));
  for (const message of unknownNames(properties, input, owner).values()) warn(message);
  return within([owner], () => readValues(properties, input, owner));
}

function largestPartId(entity: Entity): number {
  let largest = 0;
  for (const name of kindOf(entity).partIds ?? []) {
    for (const id of valuesOf(entity)[name] as Uint32Array) largest = Math.max(largest, id);
  }
  return largest;
}
