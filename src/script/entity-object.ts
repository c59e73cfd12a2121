// An entity as a script sees it: an object whose properties are the world's, and whose other members are its own.
import type { AnyKind, Entity } from "../scene/kinds/index.ts";
import { isShape, SHAPE_KINDS } from "../scene/kinds/shapes.ts";
import { PHUN_SURFACE } from "../scene/phun-names.ts";
import type { Input } from "../scene/values.ts";
import { parse } from "../thyme/parser.ts";
import type { Name } from "../thyme/syntax.ts";
import {
  bind,
  builtin,
  type Caller,
  createObject,
  isBlock,
  type Native,
  type Scope,
  ScriptError,
  toVector,
  type Value,
} from "../thyme/values.ts";
import { isSameData } from "./data.ts";
import { type Accessor, accessorsOf } from "./entity-names.ts";
import { EVENT_NAMES } from "./event-names.ts";
import type { ScriptHost } from "./host.ts";

const EVENT_KEYS = new Set(EVENT_NAMES.map((name) => name.toLowerCase()));

/** What a handler is until a script sets it, so that one script can wrap another's. */
const NO_HANDLER = builtin("(e)=>{}", () => undefined);

/** Whether the scene came from Phun or Algodoo, which leave settings of their own in it. */
const isImported = ({ draft }: ScriptHost): boolean => Object.keys(draft.settings.imported).length > 0;

/** The value of a property that an imported file had, and that has no effect here. */
export function importedValue(
  imported: Readonly<Record<string, string>>,
  key: string,
  caller: Caller,
): Value {
  const source = Object.entries(imported).find(([name]) => name.toLowerCase() === key)?.[1];
  if (source === undefined) return undefined;
  caller.spend(source.length);
  return caller.runBody(parse(source), createObject());
}

export class EntityNative implements Native {
  readonly source: string;
  private readonly accessors: ReadonlyMap<string, Accessor>;
  private readonly importedKeys: readonly string[];

  constructor(
    private readonly host: ScriptHost,
    readonly id: number,
    entity: Entity | undefined,
  ) {
    this.source = `Scene.entityByID(${id})`;
    this.accessors = entity ? accessorsOf(entity.kind) : new Map();
    this.importedKeys = Object.keys(entity?.imported ?? {}).map((name) => name.toLowerCase());
  }

  has(key: string, { bindings }: Scope): boolean {
    return (
      this.accessors.has(key) ||
      (!bindings.has(key) && (EVENT_KEYS.has(key) || this.importedKeys.includes(key)))
    );
  }

  /** An Algodoo scene may well call a variable `spin` or `a`, not knowing that we have such a property. */
  yieldsName(key: string): boolean {
    const accessor = this.accessors.get(key);
    if (!accessor) return false;
    return !accessor.set || (accessor.isOurs && isImported(this.host));
  }

  isProperty(key: string): boolean {
    return this.accessors.has(key);
  }

  names(): string[] {
    return [...[...this.accessors.values()].map(({ spelling }) => spelling), ...EVENT_NAMES];
  }

  /** An entity that is gone keeps its id, and its other properties are undefined. */
  get({ key }: Name, object: Scope, caller: Caller): Value {
    if (EVENT_KEYS.has(key)) return NO_HANDLER;
    const { host, id } = this;
    const entity = host.find(id, caller) ?? host.departed.get(id);
    if (!entity) return key === "id" || key === "entityid" ? BigInt(id) : undefined;
    const accessor = this.accessors.get(key);
    return accessor
      ? accessor.get({ host, caller, object, entity })
      : importedValue(entity.imported, key, caller);
  }

  /** A bare block makes the property live, and any other value ends that. */
  set(name: Name, value: Value, object: Scope, caller: Caller): void {
    const isProperty = this.isProperty(name.key);
    if (isProperty && isBlock(object.bindings.get(name.key)?.value)) object.bindings.delete(name.key);
    if (isBlock(value) || !isProperty) bind(object, name, value);
    if (isProperty) this.write(name.key, caller.read(this.host.ownedBy(object, value)), object, caller);
  }

  write(key: string, value: Value, object: Scope, caller: Caller): void {
    const { host, id } = this;
    const entity: Input | undefined = host.find(id, caller);
    if (!entity) return;
    const values = valuesFor(this.accessors.get(key) as Accessor, value, { host, caller, object, entity });
    // Scenes set the same values step after step, and an edit wakes what it touches.
    if (Object.entries(values).some(([name, each]) => !isSameData(each, entity[name])))
      host.edit({ type: "set", ids: [id], values }, caller);
  }
}

function valuesFor({ spelling, set }: Accessor, value: Value, access: Parameters<Accessor["get"]>[0]): Input {
  if (!set) throw new ScriptError(`${spelling} can be read, but not set`);
  if (value === undefined) throw new ScriptError(`${spelling} cannot be set to undefined`);
  return set(value, access);
}

/** Carries out `Scene.add…`. What the block sets beyond the kind's properties stays, as the entity's own. */
export function addEntity(host: ScriptHost, kind: AnyKind, block: Value, caller: Caller): Scope {
  const object = createObject();
  if (block !== undefined) caller.enter(object, block);
  const accessors = accessorsOf(kind.name);
  const defaults = Object.fromEntries(
    Object.entries(kind.properties).map(([name, each]) => [name, each.default]),
  );
  // Algodoo's motors turn clockwise unless they are told otherwise.
  const values: Record<string, unknown> =
    kind.name === "hinge" ? { motorSpeed: -Number(defaults.motorSpeed) } : {};
  if (SHAPE_KINDS.includes(kind.name) && isImported(host)) Object.assign(values, PHUN_SURFACE);
  const given = [...object.bindings].filter(([key]) => accessors.has(key));
  for (const [key, { value }] of given) if (!isBlock(value)) object.bindings.delete(key);
  for (const [key, { value }] of given) {
    const accessor = accessors.get(key) as Accessor;
    // Blocks that were copied from saved scenes set ids and other things that the world decides.
    if (!accessor.set) continue;
    const present = caller.read(value);
    if (present === undefined && isBlock(value)) continue;
    Object.assign(
      values,
      valuesFor(accessor, present, { host, caller, object, entity: { ...defaults, ...values } }),
    );
  }
  if ("shape" in defaults && values.shape === undefined && Array.isArray(values.at)) {
    host.commit(caller);
    const below = host.draft.peek(host.world.pick(toVector(values.at)) ?? -1);
    if (below && isShape(below)) values.shape = below.id;
  }
  // An addition gives glued shapes a body number of its own, but a script means the number that it wrote.
  const { body, ...rest } = values;
  const [id] = host.edit({ type: "add", entities: [{ ...rest, kind: kind.name }] }, caller);
  object.native = new EntityNative(host, id, host.draft.peek(id));
  host.state.objects.set(id, object);
  host.state.unspawned.push(id);
  if (body !== undefined) host.edit({ type: "set", ids: [id], values: { body } }, caller);
  return object;
}
