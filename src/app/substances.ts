// What solid shapes are made of.
import { signal } from "@preact/signals";
import type { Color } from "../scene/property.ts";
import { PALETTE } from "./controls/swatches.tsx";
import { client } from "./state.ts";

interface Substance {
  /** What it reacts as in the built-in sand physics, if anything. */
  readonly element: string;
  /** kg/m², on the scale on which water is 1. */
  readonly density: number;
  /** Null is unset. */
  readonly friction: number | null;
  readonly restitution: number | null;
  /** J/m. */
  readonly toughness: number;
  readonly color?: Color;
}

export const SUBSTANCES: Readonly<Record<string, Substance>> = {
  Plain: { element: "", density: 2, friction: null, restitution: null, toughness: Infinity },
  Wood: {
    element: "Wood",
    density: 0.6,
    friction: 0.4,
    restitution: 0.4,
    toughness: Infinity,
    color: [0.76, 0.57, 0.36, 1],
  },
  Rubber: {
    element: "",
    density: 1.5,
    friction: 1.5,
    restitution: 0.85,
    toughness: Infinity,
    color: [0.22, 0.23, 0.26, 1],
  },
  Steel: {
    element: "Metal",
    density: 7.8,
    friction: 0.4,
    restitution: 0.6,
    toughness: Infinity,
    color: [0.62, 0.67, 0.73, 1],
  },
  Stone: {
    element: "Stone",
    density: 2.4,
    friction: 0.9,
    restitution: 0.2,
    toughness: 1000,
    color: [0.52, 0.5, 0.47, 1],
  },
  Glass: {
    element: "Glass",
    density: 2.5,
    friction: 0.3,
    restitution: 0.5,
    toughness: 20,
    color: [0.7, 0.88, 0.95, 0.35],
  },
  Ice: {
    element: "Ice",
    density: 0.9,
    friction: 0.02,
    restitution: 0.05,
    toughness: 15,
    color: [0.78, 0.92, 1, 0.8],
  },
  Gold: {
    element: "",
    density: 19.3,
    friction: 0.45,
    restitution: 0.3,
    toughness: Infinity,
    color: [0.95, 0.76, 0.2, 1],
  },
};

interface SolidOptions {
  readonly substance: string;
  /** Without one, each new shape gets another. */
  readonly color?: Color;
  readonly isStatic: boolean;
}

export const solidOptions = signal<SolidOptions>({ substance: "Plain", isStatic: false });

/** Stepping by four through nine colours visits them all, and never takes two neighbours in a row. */
const COLOR_STRIDE = 4;
let colorIndex = 1;

export function nextColor(): Color {
  const colors = Object.values(PALETTE);
  colorIndex = (colorIndex + COLOR_STRIDE) % colors.length;
  return colors[colorIndex];
}

/** At equal depth the later entity is in front, so this is enough to put a new one in front of all. */
export const frontDepth = (): number =>
  client.frame.value?.rigid.layout.reduce((most, { depth }) => Math.max(most, depth), 0) ?? 0;

/** The properties of the next shape that is drawn. */
export function solidValues(): object {
  const { substance, color, isStatic } = solidOptions.value;
  const values = SUBSTANCES[substance];
  return { ...values, color: color ?? values.color ?? nextColor(), static: isStatic, depth: frontDepth() };
}
