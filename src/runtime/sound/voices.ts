// The samples of each noise. A struck thing rings in a few modes, each a sine that dies away, over a burst of hiss:
//   s(t) = Σ (1/k) e^(−k·t/ring) sin(ratioₖ·φ(t)) + hiss(t) e^(−t/burst),   φ′ = 2π·pitch·(bend + (1 − bend) e^(−t/ring))
import { clamp, exp, log, pow, sin, TAU } from "../../base/math.ts";
import { Random } from "../../base/random.ts";
import type { Noise, Timbre } from "./noises.ts";

/** Hz. */
export const SAMPLE_RATE = 48_000;

interface Recipe {
  /** Hz, of the lowest mode of a thing one metre across. */
  readonly pitch: number;
  /** Of each mode's pitch to the lowest. */
  readonly ratios: readonly number[];
  /** Seconds in which the lowest mode falls by a factor of e. */
  readonly ring: number;
  /** The factor by which the pitch changes as it rings. */
  readonly bend: number;
  /** The hiss's strength beside the lowest mode, its seconds, and its cutoff as a multiple of the pitch. */
  readonly hiss: readonly [strength: number, burst: number, cutoff: number];
}

/** Metal has the modes of a free bar. A bubble's pitch rises as it nears the surface. The rest imitate by their decay. */
const RECIPES: Readonly<Record<Timbre, Recipe>> = {
  metal: { pitch: 520, ratios: [1, 2.756, 5.404, 8.933], ring: 0.25, bend: 1, hiss: [0.3, 0.002, 8] },
  glass: { pitch: 1250, ratios: [1, 2.32, 4.25], ring: 0.08, bend: 1, hiss: [0.3, 0.002, 6] },
  wood: { pitch: 300, ratios: [1, 2.57, 4.64], ring: 0.03, bend: 1, hiss: [0.5, 0.004, 5] },
  stone: { pitch: 420, ratios: [1, 1.71, 2.9], ring: 0.012, bend: 1, hiss: [1.2, 0.008, 6] },
  rubber: { pitch: 110, ratios: [1, 2.1], ring: 0.05, bend: 0.7, hiss: [0.2, 0.004, 3] },
  soft: { pitch: 45, ratios: [1], ring: 0.03, bend: 0.8, hiss: [1, 0.02, 3] },
  water: { pitch: 200, ratios: [1], ring: 0.03, bend: 2, hiss: [1, 0.07, 5] },
  snap: { pitch: 740, ratios: [1], ring: 0.01, bend: 0.4, hiss: [2, 0.012, 4] },
  explosion: { pitch: 90, ratios: [1], ring: 0.2, bend: 0.3, hiss: [2.5, 0.25, 4] },
};

/** Hz. Small speakers give nothing lower, and a higher ring is shrill. */
const PITCH_RANGE = [50, 5000] as const;
/** After this many times its decay time, a sound is 52 dB down. */
const LIFETIMES = 6;
/** Seconds. A sound that began at once would click. */
const ATTACK = 0.0005;

function synthesise(
  { ratios, ring, bend, hiss: [strength, burst, cutoff] }: Recipe,
  pitch: number,
): Float32Array {
  const samples = new Float32Array(Math.ceil(LIFETIMES * Math.max(ring, burst) * SAMPLE_RATE));
  const modes = ratios.filter((ratio) => ratio * pitch * Math.max(1, bend) < SAMPLE_RATE / 2);
  const random = new Random(Math.round(pitch));
  // A low-pass filter of one pole leaves a / (2 − a) of white noise's power, which the gain restores.
  const smoothing = 1 - exp((-TAU * cutoff * pitch) / SAMPLE_RATE);
  const hissGain = strength * Math.sqrt((2 - smoothing) / smoothing);
  let phase = 0;
  let hiss = 0;
  let peak = 0;
  for (let at = 0; at < samples.length; at++) {
    const time = at / SAMPLE_RATE;
    const decay = exp(-time / ring);
    phase += (TAU * pitch * (bend + (1 - bend) * decay)) / SAMPLE_RATE;
    hiss += smoothing * (random.between(-1, 1) - hiss);
    let sum = hissGain * hiss * exp(-time / burst);
    for (let mode = 0, envelope = decay; mode < modes.length; mode++, envelope *= decay)
      sum += (envelope * sin(modes[mode] * phase)) / (mode + 1);
    samples[at] = sum * Math.min(1, time / ATTACK);
    peak = Math.max(peak, Math.abs(samples[at]));
  }
  return samples.map((sample) => sample / peak);
}

/** Pitches are rounded to semitones, so there are at most 80 voices of a timbre, and each is made once. */
export class Voices {
  private readonly made = new Map<string, Float32Array>();

  /** With a peak of 1. Pitch falls with the root of size, so that a marble and a boulder can both be heard. */
  of({ timbre, size }: Pick<Noise, "timbre" | "size">): Float32Array {
    const recipe = RECIPES[timbre];
    const semitone = Math.round((12 * log(clamp(recipe.pitch / Math.sqrt(size), ...PITCH_RANGE))) / Math.LN2);
    const key = `${timbre} ${semitone}`;
    const samples = this.made.get(key) ?? synthesise(recipe, pow(2, semitone / 12));
    this.made.set(key, samples);
    return samples;
  }
}
