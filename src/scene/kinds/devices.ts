// Parts that act on the world with no script: drivers, emitters and teleporters.
import * as v from "valibot";
import { InputError } from "../../base/errors.ts";
import { clamp, sin, TAU } from "../../base/math.ts";
import { ORIGIN, type Vector } from "../../base/vector.ts";
import { defineKind, type EntityOfKind } from "../kind.ts";
import {
  boolean,
  choice,
  data,
  integer,
  type Json,
  number,
  pairSchema,
  REQUIRED,
  reference,
  text,
  vector,
} from "../property.ts";
import { key } from "./shapes.ts";

const AMOUNTS = [-1e12, 1e12] as const;
const ANGLES = [-1e6, 1e6] as const;

const enabled = boolean(true, { help: "Whether it runs." });

const driver = defineKind(
  "driver",
  "Makes one number of an entity or of the world a sine, a ramp or a curve of time.",
  {
    subject: reference({ help: "The entity that it drives, or null for the world." }),
    property: text("gravity.x", {
      help: 'A number, such as "motorSpeed" or "position.y"; or "force.x", "force.y" or "torque".',
    }),
    wave: choice(["sine", "ramp", "curve"], "sine", { help: "How the number changes." }),
    offset: number(0, {
      range: AMOUNTS,
      help: "The middle of a sine, the start of a ramp, or what is added to a curve.",
    }),
    amplitude: number(1, { range: AMOUNTS, help: "How far a sine swings to each side." }),
    frequency: number(1, { unit: "Hz", range: [0, 1e4], help: "Swings of a sine in a second." }),
    phase: number(0, { unit: "rad", range: ANGLES, isState: true, help: "How far a sine has got." }),
    slope: number(1, { unit: "1/s", range: AMOUNTS, help: "How much a ramp rises in a second." }),
    duration: number(Infinity, { unit: "s", range: [1e-6, Infinity], help: "How long a ramp rises." }),
    points: data<readonly Vector[]>(
      v.pipe(v.array(pairSchema(AMOUNTS), "a list of pairs"), v.minLength(1, "at least one point")),
      [
        [0, 0],
        [1, 1],
        [2, 0],
      ],
      { help: "[seconds, value] for each point of a curve. Straight lines join them." },
    ),
    repeats: boolean(false, { help: "Whether a ramp or a curve starts again at its end." }),
    enabled,
    elapsed: number(0, {
      unit: "s",
      range: [0, 1e12],
      isState: true,
      isHidden: true,
      help: "How long it has run.",
    }),
    position: vector(ORIGIN, { unit: "m", help: "Where it is drawn." }),
    size: number(1, { unit: "m", range: [1e-5, 1e7], help: "How wide it is drawn." }),
  },
  {
    sites: [],
    transform: ({ position, size }, { carry, factor }) => ({
      position: carry(position),
      size: size * factor,
    }),
    complete(entity, surroundings) {
      if (entity.subject !== null) surroundings.entity(entity.subject);
      return { ...entity, points: entity.points.toSorted((a, b) => a[0] - b[0]) };
    },
  },
);

export type Driver = EntityOfKind<typeof driver>;

/** Seconds after which a ramp or a curve ends. */
export const endOf = ({ wave, duration, points }: Driver): number =>
  wave === "ramp" ? duration : points[points.length - 1][0];

/** What a driver gives, so many seconds from now. */
export function drivenValue(driver: Driver, later: number): number {
  const { wave, offset, points } = driver;
  if (wave === "sine") return offset + driver.amplitude * sin(driver.phase + TAU * driver.frequency * later);
  const end = endOf(driver);
  const elapsed = driver.elapsed + later;
  const time = driver.repeats && end > 0 ? elapsed % end : Math.min(elapsed, end);
  if (wave === "ramp") return offset + driver.slope * time;
  const index = Math.max(
    0,
    points.findLastIndex(([at]) => at <= time),
  );
  const from = points[index];
  const to = points[index + 1] ?? from;
  return offset + from[1] + (to[1] - from[1]) * clamp((time - from[0]) / (to[0] - from[0]) || 0, 0, 1);
}

const modelSchema = v.array(
  v.custom<{ readonly [name: string]: Json }>(
    (value) =>
      typeof value === "object" &&
      value !== null &&
      "kind" in value &&
      !/^emitter$/i.test(String(value.kind)),
    "an entity that is not an emitter",
  ),
  "a list of entities",
);

const emitter = defineKind(
  "emitter",
  "Sends out copies of a model, a stream of water, or a sand element.",
  {
    emits: choice(["model", "water", "element"], "model", { help: "What comes out." }),
    model: data(modelSchema, [{ kind: "circle", radius: 0.15 }], {
      help: "Entities as a file holds them, with the emitter at their origin.",
    }),
    element: text("Sand", { help: "What it pours into the sand grid that it stands in." }),
    position: vector(ORIGIN, { unit: "m", help: "Where it is." }),
    angle: number(-Math.PI / 2, { unit: "rad", range: ANGLES, help: "The way that it points." }),
    size: number(0.4, { unit: "m", range: [1e-3, 100], help: "The width of its mouth." }),
    speed: number(2, { unit: "m/s", range: [0, 1e4], help: "How fast models and water leave it." }),
    spread: number(0, {
      unit: "rad",
      range: [0, Math.PI],
      help: "How far their direction strays to each side, by chance.",
    }),
    rate: number(2, {
      unit: "1/s",
      range: [0, 1000],
      help: "Models, or dabs of an element, in a second. Water flows without a gap.",
    }),
    limit: number(Infinity, {
      range: [0, Infinity],
      help: "It stops after this many models, particles or dabs.",
    }),
    lifetime: number(Infinity, {
      unit: "s",
      range: [0, Infinity],
      help: "How long the shapes of each model last.",
    }),
    key: key("If given, it runs only while this key is down."),
    enabled,
    emitted: integer(0, { range: [0, 1e15], isState: true, help: "How many it has sent out." }),
    readiness: number(1, {
      range: [0, 1e6],
      isState: true,
      isHidden: true,
      help: "At 1, the next one is due.",
    }),
  },
  {
    sites: [],
    transform: ({ position, angle, size }, { carry, aim, factor }) => ({
      position: carry(position),
      angle: aim(angle),
      size: clamp(size * factor, 1e-3, 100),
    }),
  },
);

export type Emitter = EntityOfKind<typeof emitter>;

const teleporter = defineKind(
  "teleporter",
  "Whatever enters its sensor comes out elsewhere, as fast as it went in.",
  {
    sensor: { ...reference({ help: "The sensor that is its entrance." }), default: REQUIRED },
    position: vector(ORIGIN, { unit: "m", help: "Its exit: where the sensor's own position is taken to." }),
    turn: number(0, {
      unit: "rad",
      range: ANGLES,
      help: "How far things and their motion are turned on the way.",
    }),
    enabled,
  },
  {
    sites: [],
    transform: ({ position, turn }, { carry, handedness }) => ({
      position: carry(position),
      turn: turn * handedness,
    }),
    complete(entity, surroundings) {
      if (entity.sensor === null) throw new InputError("sensor must be the id of a shape");
      surroundings.entity(entity.sensor);
      return entity;
    },
  },
);

export type Teleporter = EntityOfKind<typeof teleporter>;

export const deviceKinds = [driver, emitter, teleporter] as const;

export type Device = Driver | Emitter | Teleporter;
