// The names by which a script reaches an entity's properties: its kind's own, and Algodoo's.

import type { Vector } from "../base/vector.ts";
import { type AnyKind, type Entity, kinds } from "../scene/kinds/index.ts";
import { SHAPE_KINDS } from "../scene/kinds/shapes.ts";
import { PHUN_CONVERSIONS, PHUN_NAMES } from "../scene/phun-names.ts";
import type { Input } from "../scene/values.ts";
import { fromHsva, toHsva } from "../thyme/colors.ts";
import { isTrue } from "../thyme/operators.ts";
import { nameOf } from "../thyme/syntax.ts";
import { bind, type Caller, isNumeric, type Scope, toNumber, toVector, type Value } from "../thyme/values.ts";
import { costOfReporting } from "./costs.ts";
import { entityIdOf, propertyToValue, toData, toValue, valueToProperty } from "./data.ts";
import type { ScriptHost } from "./host.ts";

interface Access {
  readonly host: ScriptHost;
  readonly caller: Caller;
  readonly object: Scope;
  /** Its values. While it is being made, it has no id. */
  readonly entity: Input;
}

export interface Accessor {
  readonly spelling: string;
  /** Algodoo has no such name. */
  readonly isOurs: boolean;
  get(access: Access): Value;
  /** The properties to set. Without it, the name can only be read. */
  set?(value: Value, access: Access): Input;
}

type Accessors = Record<string, Pick<Accessor, "get" | "set">>;

const [GEOM_ID, COUNTER_CLOCKWISE] = [nameOf("geomID"), nameOf("ccw")];
/** Scripts see these as the object's variables, not as properties. */
const UNLISTED = ["scripts", "imported"];

/** It is the id, unless a file or a script gave another. */
function geomIdOf(host: ScriptHost, entity: Entity): number {
  const given = host.state.objects.get(entity.id)?.bindings.get(GEOM_ID.key)?.value;
  return isNumeric(given) ? Number(given) : Number(entity.imported.geomID) || entity.id;
}

/** Takes an entity or a geomID. Zero is the background. */
export function shapeWithGeomId(host: ScriptHost, geom: Value, caller: Caller): number | null | undefined {
  const id = entityIdOf(geom);
  if (id !== undefined) return id;
  const wanted = geom === null ? 0 : toNumber(geom);
  if (wanted === 0) return null;
  caller.allocate(host.world.entities.size);
  let found: number | undefined;
  // The newest wins, so that a script can use the same few numbers for each machine that it builds.
  for (const entity of host.draft.declared())
    if (SHAPE_KINDS.includes(entity.kind) && geomIdOf(host, entity) === wanted) found = entity.id;
  return found;
}

const geomReference = (name: string): Accessors[string] => ({
  get({ host, entity }) {
    const shape = host.draft.peek(entity[name] as number);
    return BigInt(shape ? geomIdOf(host, shape) : 0);
  },
  set(value, { host, caller }) {
    const id = shapeWithGeomId(host, value, caller);
    return { [name]: id === undefined ? toNumber(value) : id };
  },
});

const isCounterClockwise = ({ object, entity }: Access): boolean => {
  const chosen = object.bindings.get(COUNTER_CLOCKWISE.key)?.value;
  return typeof chosen === "boolean" ? chosen : 1 / (entity.motorSpeed as number) > 0;
};

/** Our one signed speed is a direction and a speed to Algodoo. The direction is remembered, so the speed may be negative. */
const motorNames: Accessors = {
  ccw: {
    get: isCounterClockwise,
    set(value, access) {
      const flip = isTrue(value) === isCounterClockwise(access) ? 1 : -1;
      bind(access.object, COUNTER_CLOCKWISE, isTrue(value));
      return { motorSpeed: flip * (access.entity.motorSpeed as number) };
    },
  },
  motorSpeed: {
    get: (access) => (access.entity.motorSpeed as number) * (isCounterClockwise(access) ? 1 : -1),
    set(value, access) {
      bind(access.object, COUNTER_CLOCKWISE, isCounterClockwise(access));
      return { motorSpeed: toNumber(value) * (isCounterClockwise(access) ? 1 : -1) };
    },
  },
};

const shapeNames: Accessors = {
  geomID: {
    get: ({ host, entity }) => BigInt(Math.trunc(geomIdOf(host, entity as Entity)) | 0),
    set(value, { object }) {
      bind(object, GEOM_ID, BigInt(toNumber(value) | 0));
      return {};
    },
  },
  glued: { get: ({ entity }) => entity.static as boolean, set: (value) => ({ static: isTrue(value) }) },
  body: {
    get: ({ entity }) => (entity.static ? 0n : entity.body === null ? null : BigInt(entity.body as number)),
    set: (value) =>
      value !== null && toNumber(value) === 0 ? { static: true } : { body: value && toNumber(value) },
  },
  collide: {
    get: ({ entity }) => entity.layers !== 0,
    set: (value, { entity }) => ({ layers: isTrue(value) ? entity.layers || 1 : 0 }),
  },
};

/** A property that the world works out, such as a shape's mass. */
function measured(name: string): Accessors[string] {
  return {
    get({ host, caller, entity }) {
      host.commit(caller);
      const declared = host.world.entities.get(entity.id as number);
      if (declared) caller.spend(costOfReporting(declared));
      const state = declared ? host.world.stateOf(declared.id) : {};
      return state[name] === "inf" ? Infinity : toValue(state[name], caller);
    },
  };
}

/** Setting it moves the whole object. */
const objectPosition: Accessors[string] = {
  ...measured("position"),
  set(value, access) {
    const { vertices } = access.entity as { vertices: ArrayLike<number> };
    const flat = Array.isArray(vertices) ? Float64Array.from(vertices.flat()) : Float64Array.from(vertices);
    const target: Vector = toVector(value);
    const mean = [0, 0];
    for (const [index, coordinate] of flat.entries()) mean[index % 2] += (2 * coordinate) / flat.length;
    return { vertices: flat.map((coordinate, index) => coordinate + target[index % 2] - mean[index % 2]) };
  },
};

function specialNames({ name, properties }: AnyKind): Accessors {
  const has = (property: string): boolean => Object.hasOwn(properties, property);
  const names: Accessors = {
    id: { get: ({ entity }) => BigInt(entity.id as number) },
    entityID: { get: ({ entity }) => BigInt(entity.id as number) },
    kind: { get: () => name },
    entity: { get: ({ object }) => object },
  };
  if (has("color"))
    names.colorHSVA = {
      get: ({ entity }) => toHsva(entity.color as number[]),
      set: (value, { caller }) => ({ color: valueToProperty(properties.color, fromHsva(value), caller) }),
    };
  if (has("anchorA")) Object.assign(names, { geom0: geomReference("a"), geom1: geomReference("b") });
  if (has("shape")) names.geom = geomReference("shape");
  if (SHAPE_KINDS.includes(name)) Object.assign(names, shapeNames, { mass: measured("mass") });
  if (name === "polygon")
    names.vecs = {
      get: ({ entity, caller }) => toValue((entity.rings as unknown[])[0], caller),
      set: (value, { caller }) => ({ rings: [toData(value, caller)] }),
    };
  if (name === "hinge") Object.assign(names, motorNames, { gap: measured("gap") });
  if (name === "spring") names.distance = measured("length");
  if (name === "vertexObject")
    Object.assign(names, { pos: objectPosition, position: objectPosition, mass: measured("mass") });
  if (name === "driver") names.value = measured("value");
  if (name === "leaderboard") for (const each of ["order", "finished"]) names[each] = measured(each);
  if (name === "sand") names.counts = measured("counts");
  if (name === "gauge")
    for (const each of ["pressure", "temperature", "speed", "smoke", "volume"]) names[each] = measured(each);
  return names;
}

/** Algodoo's names that a file needs only while it is read. Each applies where the kind has the property. */
const MORE_NAMES: readonly (readonly [algodoo: string, ours: string])[] = [
  ["pos", "at"],
  ["pos", "position"],
  ["vel", "velocity"],
  ["collideSet", "layers"],
  ["world0pos", "at"],
  ["world1pos", "at"],
  ["world0pos", "atA"],
  ["world1pos", "atB"],
  ["surfaces", "rings"],
  ["vecs", "particles"],
  ["vels", "velocities"],
  ["entityIDs", "members"],
];

function accessorsFor(kind: AnyKind): Map<string, Accessor> {
  const names: Accessors = {};
  const own = Object.keys(kind.properties).filter((name) => !UNLISTED.includes(name));
  const renamed = [...MORE_NAMES, ...Object.entries(PHUN_NAMES[kind.name as Entity["kind"]] ?? {})];
  for (const [spelling, name] of [...own.map((each) => [each, each]), ...renamed]) {
    const property = kind.properties[name];
    if (!property) continue;
    names[spelling] = {
      get: ({ entity, caller }) =>
        propertyToValue(property, entity[name] ?? property.whenUnset ?? entity[name], caller),
      set: (value, { caller }) => ({ [name]: valueToProperty(property, value, caller) }),
    };
  }
  const conversions = PHUN_CONVERSIONS[kind.name as Entity["kind"]] ?? {};
  for (const [spelling, conversion] of Object.entries(conversions))
    names[spelling] = {
      get: ({ entity, caller }) => toValue(conversion.read(entity), caller),
      set: (value, { entity, caller }) => conversion.write(toData(value, caller), entity),
    };
  const special = specialNames(kind);
  const theirs = [
    ...renamed.map(([spelling]) => spelling),
    ...Object.keys(conversions),
    ...Object.keys(special),
  ];
  const all = Object.entries({ ...names, ...special });
  return new Map(
    all.map(([spelling, accessor]) => [
      spelling.toLowerCase(),
      { ...accessor, spelling, isOurs: !theirs.includes(spelling) },
    ]),
  );
}

const accessorsByKind = new Map([...kinds.values()].map((kind) => [kind.name, accessorsFor(kind)]));

/** By name, in lower case. */
export function accessorsOf(kind: string): ReadonlyMap<string, Accessor> {
  return accessorsByKind.get(kind) as Map<string, Accessor>;
}
