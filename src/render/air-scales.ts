// The colours of an atmosphere's views. Each scale is fixed, and finest near still air, so that a draught and a blast
// both show.
import type { Rgb } from "../sand-rules/physics.ts";
import { AIR_DEGREES } from "../sand-rules/physics.ts";
import { AIR_PRESSURE } from "../scene/air-state.ts";

export interface AirScale {
  readonly title: string;
  /** From −1 to 1, and 0 for still air. */
  placeOf(value: number): number;
  /** The values that its legend names, from the lowest up. */
  readonly ticks: readonly number[];
  /** Evenly spaced, from still air outward. */
  readonly below: readonly Rgb[];
  readonly above: readonly Rgb[];
}

/** It is straight up to `fine`, and logarithmic from there to `full`. */
const compressed = (value: number, fine: number, full: number): number =>
  Math.sign(value) * Math.min(1, Math.log1p(Math.abs(value) / fine) / Math.log1p(full / fine));

const BLUES: readonly Rgb[] = [
  [70, 130, 230],
  [50, 110, 240],
  [90, 200, 255],
  [220, 250, 255],
];
const FIRE: readonly Rgb[] = [
  [220, 70, 60],
  [230, 60, 40],
  [255, 150, 30],
  [255, 245, 190],
];
const GREENS: readonly Rgb[] = [
  [40, 110, 170],
  [30, 150, 150],
  [110, 205, 90],
  [253, 231, 60],
];

export const AIR_SCALES: Readonly<Record<"pressure" | "temperature" | "velocity", AirScale>> = {
  pressure: {
    title: "Pressure, N/m",
    placeOf: (pressure) => compressed(pressure - AIR_PRESSURE, 0.05, 200),
    ticks: [50, 99, 100, 101, 110, 300],
    below: BLUES,
    above: FIRE,
  },
  temperature: {
    title: "Temperature, °C",
    placeOf: (degrees) => compressed(degrees - AIR_DEGREES, 15, 1000),
    ticks: [-100, 20, 100, 300, 1000],
    below: BLUES,
    above: FIRE,
  },
  velocity: {
    title: "Speed, m/s",
    placeOf: (speed) => compressed(speed, 2, 40),
    ticks: [0, 2, 5, 10, 20, 40],
    below: GREENS,
    above: GREENS,
  },
};

/** Still air is clear, and the colour is solid from this place on. */
const SOLID_FROM = 0.45;
const MOST_OPACITY = 225;

/** Red, green, blue and opacity, each from 0 to 255. */
export function colorAt({ below, above }: AirScale, place: number): [number, number, number, number] {
  const stops = place < 0 ? below : above;
  const along = Math.abs(place) * (stops.length - 1);
  const stop = Math.min(stops.length - 2, Math.floor(along));
  const [red, green, blue] = stops[stop].map(
    (part, index) => part + (stops[stop + 1][index] - part) * (along - stop),
  );
  return [red, green, blue, MOST_OPACITY * Math.min(1, Math.abs(place) / SOLID_FROM)];
}
