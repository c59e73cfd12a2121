// The air of an atmosphere as plain data. It knows its own place, so it survives a change of the atmosphere's.
import * as v from "valibot";
import type { Bounds } from "../base/bounds.ts";
import { limits } from "../base/limits.ts";
import type { Vector } from "../base/vector.ts";
import { AIR_DEGREES } from "../sand-rules/physics.ts";
import { pack, unpack } from "./packed-property.ts";
import { type Json, type Property, type PropertyNotes, pairSchema } from "./property.ts";

/** N/m: one atmosphere. It bears 10.2 m of water, as the Earth's does. */
export const AIR_PRESSURE = 100;
/** m/s. It is slow, so that a step takes few substeps, and the air is then a hundredth as dense as water. */
export const SOUND_SPEED = 100;
const ABSOLUTE_ZERO = -273.15;

/** T₀/T, for the temperature T₀ of the air outside. */
export const coolnessAt = (degrees: number): number =>
  (AIR_DEGREES - ABSOLUTE_ZERO) / (degrees - ABSOLUTE_ZERO);
export const degreesAt = (coolness: number): number =>
  AIR_DEGREES + (AIR_DEGREES - ABSOLUTE_ZERO) * (1 / coolness - 1);

/** A lattice of nodes, each in the middle of a square of the side `spacing`. */
export interface AirPlace {
  /** The lower left corner. */
  readonly origin: Vector;
  readonly spacing: number;
  readonly columns: number;
  readonly rows: number;
}

export const boundsOfPlace = ({ origin: [left, bottom], spacing, columns, rows }: AirPlace): Bounds => [
  left,
  bottom,
  left + columns * spacing,
  bottom + rows * spacing,
];

/** Each plane's value in still air, and its least and greatest. */
export const AIR_PLANES = {
  /** Atmospheres, or −1 where there is no air. */
  pressure: [1, -1, 1e6],
  /** Gas that walls or liquid have closed over, in nodes of the air outside; and the volume in which it was crushed. */
  trapped: [0, 0, 1e6],
  trappedVolume: [0, 0, 100],
  coolness: [1, 0.01, 100],
  smoke: [0, 0, 1e6],
  /** m/s, to the east and the north of each node. */
  velocityX: [0, -1e4, 1e4],
  velocityY: [0, -1e4, 1e4],
} as const;

export type AirPlane = keyof typeof AIR_PLANES;
export const AIR_PLANE_NAMES = Object.keys(AIR_PLANES) as AirPlane[];

/** The planes run in rows from the bottom. One that is all still air is left out. */
export interface AirState extends AirPlace, Partial<Readonly<Record<AirPlane, Float32Array>>> {
  /** m/s: how much of the world's wind has got up. */
  readonly wind: Vector;
}

const side = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(limits.airNodes));
const headSchema = v.looseObject({
  origin: pairSchema(),
  spacing: v.pipe(v.number(), v.minValue(1e-6), v.maxValue(1e7)),
  columns: side,
  rows: side,
  wind: pairSchema([-1e4, 1e4]),
});

function load(value: unknown): AirState | undefined {
  const head = v.safeParse(headSchema, value);
  if (!head.success) return undefined;
  const { origin, spacing, columns, rows, wind } = head.output;
  const planes: Partial<Record<AirPlane, Float32Array>> = {};
  for (const name of AIR_PLANE_NAMES) {
    if (head.output[name] === undefined) continue;
    const plane = unpack(head.output[name]);
    const [, least, most] = AIR_PLANES[name];
    if (!(plane instanceof Float32Array) || plane.length !== columns * rows) return undefined;
    if (!plane.every((each) => each >= least && each <= most)) return undefined;
    planes[name] = plane;
  }
  return { origin, spacing, columns, rows, wind, ...planes };
}

const save = (state: AirState): Json =>
  Object.fromEntries(
    Object.entries(state).map(([name, value]) => [
      name,
      value instanceof Float32Array ? pack("f32", value) : value,
    ]),
  );

export function airState(notes: PropertyNotes): Property<AirState> {
  const schema = v.pipe(
    v.unknown(),
    v.transform((value): unknown => load(value)),
    v.custom<AirState>((state) => state !== undefined, "a lattice, and packed numbers that fit it"),
  );
  return { ...notes, type: "data", default: undefined, schema, save };
}

/** The same air stretched over another lattice, and mirrored along each axis whose `scale` is negative. */
export function stretchedAir(state: AirState, place: AirPlace, scale: Vector): AirState {
  const sourceOf = (index: number, count: number, oldCount: number, axis: number): number => {
    const share = (index + 0.5) / count;
    return Math.floor((scale[axis] < 0 ? 1 - share : share) * oldCount);
  };
  const planes = AIR_PLANE_NAMES.flatMap((name) => {
    const old = state[name];
    if (!old) return [];
    const sign = name === "velocityX" ? Math.sign(scale[0]) : name === "velocityY" ? Math.sign(scale[1]) : 1;
    const plane = new Float32Array(place.columns * place.rows).map((_, node) => {
      const row = sourceOf(Math.floor(node / place.columns), place.rows, state.rows, 1);
      return (
        sign * old[row * state.columns + sourceOf(node % place.columns, place.columns, state.columns, 0)]
      );
    });
    return [[name, plane]];
  });
  return { ...place, wind: state.wind, ...Object.fromEntries(planes) };
}
