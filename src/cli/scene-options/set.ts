import { InvalidArgumentError, Option } from "commander";
import { InputError } from "../../base/errors.ts";
import type { Vector } from "../../base/vector.ts";
import { planEdit } from "../../scene/edits.ts";
import type { Scene } from "../../scene/scene.ts";
import type { Input } from "../../scene/values.ts";
import { about } from "../files.ts";
import type { SceneOption } from "../scene-source.ts";

interface Assignment {
  readonly text: string;
  /** "world", an id or a name. */
  readonly owner: string;
  readonly property: string;
  readonly axis: string | undefined;
  readonly written: string;
}

/** JSON, but a text needs no quotes, and a lone number may have a decimal comma. */
function parseValue(text: string, old: unknown): unknown {
  try {
    const value = JSON.parse(text.replace(/^(-?\d+),(\d+)$/, "$1.$2"));
    return typeof old === "string" && typeof value !== "string" ? text : value;
  } catch {
    return text;
  }
}

function assignment(text: string, others: Assignment[] = []): Assignment[] {
  const [, owner, property, axis, written] = /^([^.]+)\.(\w+)(?:\.([xy]))?=(.*)$/s.exec(text) ?? [];
  if (!owner)
    throw new InvalidArgumentError("Expected a change such as world.gravity=[0,-1.62] or 3.density=5.");
  return [...others, { text, owner, property, axis, written }];
}

function assigned(scene: Scene, { owner, property, axis, written }: Assignment): Scene {
  const entities = new Map(scene.entities.map((entity) => [entity.id, entity]));
  const target = scene.entities.find(({ id, name }) =>
    /^\d+$/.test(owner) ? id === Number(owner) : name === owner,
  );
  if (owner !== "world" && !target) throw new InputError(`there is no entity ${owner}`);
  const entity = owner === "world" ? undefined : target;
  const old = ((entity ?? scene.world) as Input)[property];
  if (axis && !Array.isArray(old)) throw new InputError(`${property} is not a pair of numbers`);
  const value = parseValue(written, old);
  const values = { [property]: axis ? (old as Vector).with(axis === "x" ? 0 : 1, value as number) : value };
  const change = planEdit(entity ? { type: "set", ids: [entity.id], values } : { type: "settings", values }, {
    settings: scene.world,
    nextId: scene.nextId,
    find: (id) => entities.get(id),
    declared: () => scene.entities,
  });
  for (const each of change.put) entities.set(each.id, each);
  const { settings = scene.world, nextId = scene.nextId } = change;
  return { ...scene, world: settings, nextId, entities: [...entities.values()] };
}

export const sceneOption: SceneOption = {
  options: () => [
    new Option(
      "--set <ID.property=value>",
      "change a property first, as in world.gravity=[0,-1.62] or 3.velocity.x=5; may be repeated",
    ).argParser(assignment),
  ],
  apply(opened, { set = [] }) {
    const scene = (set as Assignment[]).reduce(
      (current, each) => about(`--set ${each.text}`, () => assigned(current, each)),
      opened.scene,
    );
    return scene === opened.scene ? opened : { ...opened, scene };
  },
};
