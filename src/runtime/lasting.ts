// What outlasts a return to an earlier moment. Instruments and keyframes describe a run and are no part of it, so
// they stay as they are, even if they were made while it ran.
import type { Editable } from "../scene/change.ts";
import type { Edit } from "../scene/edits.ts";
import { valuesOf } from "../scene/entities.ts";
import { animation } from "../scene/kinds/animation.ts";
import { type Entity, kindOf } from "../scene/kinds/index.ts";
import { instrumentKinds } from "../scene/kinds/instruments.ts";
import type { Properties } from "../scene/property.ts";
import type { Scene } from "../scene/scene.ts";
import { worldProperties } from "../scene/settings.ts";
import type { Input } from "../scene/values.ts";

const LASTING_KINDS: readonly string[] = [...instrumentKinds, animation].map(({ name }) => name);

const lasts = ({ kind }: Entity): boolean => LASTING_KINDS.includes(kind);

/** The entity that it needs, if any. */
const subjectOf = (entity: Entity): unknown => valuesOf(entity).subject ?? valuesOf(entity).shape;

/** The entities as last edited, by id. */
type Present = ReadonlyMap<number, Entity>;

/** `start`, with the instruments and animations of the present. An animation that is new to it is at `frame`. */
export function withPresentInstruments(start: Scene, present: Present, frame = 0): Scene {
  const entities = new Map(start.entities.map((entity) => [entity.id, entity]));
  const isDestroyed = (id: unknown): boolean => typeof id === "number" && !present.has(id);
  // One whose subject was destroyed in the run has gone with it, and comes back with it.
  for (const entity of start.entities.filter(lasts))
    if (!present.has(entity.id) && !isDestroyed(subjectOf(entity))) entities.delete(entity.id);
  for (const entity of [...present.values()].filter(lasts)) {
    const [before, subject] = [entities.get(entity.id), subjectOf(entity)];
    if (typeof subject === "number" && !entities.has(subject)) continue;
    if (entity.kind === "plot") {
      const lost = before?.kind === "plot" ? before.subjects.filter(isDestroyed) : [];
      entities.set(entity.id, {
        ...entity,
        subjects: [...entity.subjects.filter((id) => entities.has(id)), ...lost],
      });
    } else if (entity.kind === "animation")
      entities.set(entity.id, { ...entity, frame: before?.kind === "animation" ? before.frame : frame });
    else entities.set(entity.id, entity);
  }
  const tidy = (entity: Entity): Entity =>
    entity.kind === "group"
      ? { ...entity, members: entity.members.filter((id) => entities.has(id)) }
      : entity;
  return { ...start, entities: [...entities.values()].map(tidy) };
}

const withoutState = (values: Input, properties: Properties): Input =>
  Object.fromEntries(
    Object.entries(values).filter(([name]) => Object.hasOwn(properties, name) && !properties[name].isState),
  );

/** The changes to properties and settings among `edits`, for a world that has gone back to before them. */
export function lastingEdits(edits: readonly Edit[], world: Editable): Edit[] {
  const changes = new Map<number, Input>();
  let settings: Input | undefined;
  for (const edit of edits) {
    if (edit.type === "settings") settings = { ...settings, ...withoutState(edit.values, worldProperties) };
    if (edit.type === "set")
      for (const id of edit.ids) changes.set(id, { ...changes.get(id), ...edit.values });
  }
  const sets = [...changes].flatMap(([id, values]): Edit[] => {
    const entity = world.find(id);
    return entity && !lasts(entity)
      ? [{ type: "set", ids: [id], values: withoutState(values, kindOf(entity).properties) }]
      : [];
  });
  return settings ? [{ type: "settings", values: settings }, ...sets] : sets;
}

/** The edits that give a world that has gone back the instruments and animations that it had in `later`. */
export function instrumentEdits(earlier: Scene, later: Present, frame: number): Edit[] {
  const before = new Map(earlier.entities.filter(lasts).map((entity) => [entity.id, entity]));
  const edits = withPresentInstruments(earlier, later, frame)
    .entities.filter(lasts)
    .flatMap((entity): Edit[] => {
      const { id, kind: _kind, unknown: _unknown, ...values } = entity;
      const old = before.get(id);
      before.delete(id);
      if (old)
        return JSON.stringify(old) === JSON.stringify(entity) ? [] : [{ type: "set", ids: [id], values }];
      return [{ type: "add", entities: [entity] }];
    });
  return before.size > 0 ? [...edits, { type: "remove", ids: [...before.keys()] }] : edits;
}
