// Anything that can be plotted or tracked, by a name such as "12.position.y" or "world.energy".

import { InputError } from "../../../base/errors.ts";
import { didYouMean } from "../../../base/suggest.ts";
import { dot, length, scale, type Vector } from "../../../base/vector.ts";
import { labelOf, valuesOf } from "../../../scene/entities.ts";
import { type Entity, kindOf } from "../../../scene/kinds/index.ts";
import { AXES, isPair, isScalar, partAt, splitPath } from "../../../scene/property-path.ts";
import { gravityOf, worldProperties } from "../../../scene/settings.ts";
import type { Input } from "../../../scene/values.ts";
import type { StepContext } from "../../context.ts";
import type { Totals } from "../../report.ts";
import { type Cause, type Dynamics, type ForceGauge, type Movement, sumOf } from "./force-gauge.ts";

/** One number. The subject is `null` for the world. */
export interface Quantity {
  readonly subject: number | null;
  readonly path: readonly string[];
  /** As it is asked for, such as "12.position.y". */
  readonly key: string;
  /** For a reader, such as "ball position y". */
  readonly label: string;
  readonly unit: string;
}

type Derived<Source> = Readonly<
  Record<string, readonly [unit: string, read: (source: Source, gravity: Vector) => number | Vector]>
>;

const ofWorld: Derived<Totals> = {
  energy: ["J", ({ kinetic, potential }) => kinetic + potential],
  kineticEnergy: ["J", ({ kinetic }) => kinetic],
  potentialEnergy: ["J", ({ potential }) => potential],
  momentum: ["N·s", ({ momentumX, momentumY }) => [momentumX, momentumY]],
};

/** K = ½·m·|v|² + ½·I·ω²      U = −m·g·x */
const kinetic = ({ mass, velocity, inertia, spin }: Movement): number =>
  (mass * dot(velocity, velocity) + inertia * spin * spin) / 2;
const potential = ({ mass, position }: Movement, gravity: Vector): number => -mass * dot(gravity, position);

const ofMovement: Derived<Movement> = {
  speed: ["m/s", ({ velocity }) => length(velocity)],
  momentum: ["N·s", ({ mass, velocity }) => scale(velocity, mass)],
  angularMomentum: ["N·m·s", ({ inertia, spin }) => inertia * spin],
  kineticEnergy: ["J", kinetic],
  potentialEnergy: ["J", potential],
  energy: ["J", (movement, gravity) => kinetic(movement) + potential(movement, gravity)],
};

const causedBy = (cause: Cause): Derived<Dynamics>[string] => [
  "N",
  ({ forces }) => sumOf(forces.filter((each) => each.cause === cause)),
];

const ofDynamics: Derived<Dynamics> = {
  acceleration: ["m/s²", ({ acceleration }) => acceleration],
  netForce: ["N", ({ forces }) => sumOf(forces)],
  weight: causedBy("weight"),
  normalForce: causedBy("normal"),
  frictionForce: causedBy("friction"),
  tension: causedBy("tension"),
  springForce: causedBy("spring"),
  drag: causedBy("drag"),
};

/** Until a step has been watched. */
const UNKNOWN: Vector = [Number.NaN, Number.NaN];
const STATE_UNITS: Readonly<Record<string, string>> = {
  position: "m",
  velocity: "m/s",
  mass: "kg",
  length: "m",
  gap: "m",
  load: "N",
  speed: "m/s",
  pressure: "N/m",
  temperature: "°C",
  volume: "m²",
};

const own = <Value>(record: Readonly<Record<string, Value>>, name: string): Value | undefined =>
  Object.hasOwn(record, name) ? record[name] : undefined;

/** Whether it is known only for a subject that the gauge has watched through a step. */
export const needsGauge = ({ subject, path }: Quantity): boolean =>
  subject !== null && Object.hasOwn(ofDynamics, path[0]);

/** It remembers what it has worked out, so it serves one moment of the world. */
export class Meter {
  private readonly states = new Map<number, Input>();
  private readonly found = new Map<number, Entity | undefined>();
  private totals: Totals | undefined;

  constructor(
    private readonly context: StepContext,
    private readonly gauge: ForceGauge,
  ) {}

  /** The numbers that a name stands for: a pair gives two. Without an id or "world" in front, it is of `subject`. */
  find(name: string, subject?: number): Quantity[] {
    const [first, ...rest] = splitPath(name);
    const isQualified =
      rest.length > 0 && (first === "world" || /^\d+$/.test(first) || subject === undefined);
    if (!isQualified && subject === undefined)
      throw new InputError(`"${name}" needs an id or "world" in front, as in "1.${first}"`);
    const [owner, path] = isQualified
      ? [this.subjectNamed(first), rest]
      : [subject as number, [first, ...rest]];
    const entity = owner === null ? undefined : this.context.entities.get(owner);
    if (owner !== null && !entity) throw new InputError(`there is no entity ${owner}`);
    const who = entity ? entity.name || labelOf(entity) : "world";
    const value = this.valueAt(owner, path);
    if (!isScalar(value) && !isPair(value))
      throw new InputError(
        `${who} has no number "${path.join(".")}"${didYouMean(
          path[0],
          this.namesOf(owner).filter((each) => each !== path[0]),
        )}`,
      );
    const derived = entity ? (own(ofMovement, path[0]) ?? own(ofDynamics, path[0])) : own(ofWorld, path[0]);
    const declared = own(entity ? kindOf(entity).properties : worldProperties, path[0]);
    const unit = declared?.unit ?? derived?.[0] ?? own(STATE_UNITS, path[0]) ?? "";
    return (isPair(value) ? AXES.map((axis) => [...path, axis]) : [path]).map((each) => ({
      subject: owner,
      path: each,
      key: [isQualified ? first : owner, ...each].join("."),
      label: `${who} ${each.join(" ").replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}`,
      unit,
    }));
  }

  /** Not a number once its subject is gone. */
  read({ subject, path }: Quantity): number {
    const value =
      subject === null || this.context.entities.has(subject) ? this.valueAt(subject, path) : undefined;
    return value === "inf" ? Infinity : Number(value ?? Number.NaN);
  }

  /** What a subject has to measure, with what is derived first. A pair is followed by its parts. */
  namesOf(subject: number | null): string[] {
    const { context } = this;
    const moves = subject !== null && this.gauge.movementOf(subject, context);
    const derived = subject === null ? ofWorld : moves ? { ...ofMovement, ...ofDynamics } : {};
    const values =
      subject === null ? context.settings : { ...context.stateOf(subject), ...context.find(subject) };
    const plain = Object.entries(values).flatMap(([name, value]) => {
      if (name === "counts") return Object.keys(value as Input).map((element) => `counts.${element}`);
      return name !== "id" && (isScalar(value) || isPair(value)) ? [name] : [];
    });
    return [...new Set([...Object.keys(derived), ...plain])].flatMap((name) =>
      isPair(this.valueAt(subject, [name])) ? [name, ...AXES.map((axis) => `${name}.${axis}`)] : name,
    );
  }

  private subjectNamed(name: string): number | null {
    if (name === "world") return null;
    if (/^\d+$/.test(name)) return Number(name);
    for (const entity of this.context.entities.values()) if (entity.name === name) return entity.id;
    throw new InputError(`there is no entity named "${name}"`);
  }

  private valueAt(subject: number | null, [name, ...rest]: readonly string[]): unknown {
    const value = partAt(subject === null ? this.worldValue(name) : this.entityValue(subject, name), rest);
    // A sand grid counts only the elements that it holds.
    const isAbsentElement =
      name === "counts" && rest.length === 1 && subject !== null && this.entityValue(subject, name);
    return value ?? (isAbsentElement ? 0 : undefined);
  }

  private worldValue(name: string): unknown {
    const { context } = this;
    const derived = own(ofWorld, name);
    if (!derived) return own(context.settings as Input, name);
    this.totals ??= context.totals();
    return derived[1](this.totals, gravityOf(context.settings));
  }

  private entityValue(id: number, name: string): unknown {
    const { context, gauge } = this;
    const [fromMovement, fromDynamics] = [own(ofMovement, name), own(ofDynamics, name)];
    const movement = (fromMovement ?? fromDynamics) && gauge.movementOf(id, context);
    if (movement) {
      const [gravity, dynamics] = [gravityOf(context.settings), gauge.results.get(id)];
      return (
        fromMovement?.[1](movement, gravity) ?? (dynamics ? fromDynamics?.[1](dynamics, gravity) : UNKNOWN)
      );
    }
    const entity = context.entities.get(id);
    const declared = entity && own(kindOf(entity).properties, name);
    if (entity && declared && !declared.isState && declared.type !== "data")
      return valuesOf(entity)[name] ?? declared.whenUnset;
    if (!this.states.has(id)) this.states.set(id, context.stateOf(id));
    const state = own(this.states.get(id) as Input, name);
    if (state !== undefined || !declared) return state;
    if (!this.found.has(id)) this.found.set(id, context.find(id));
    return valuesOf(this.found.get(id) ?? entity)[name];
  }
}
