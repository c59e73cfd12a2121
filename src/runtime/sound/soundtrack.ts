import type { Bounds } from "../../base/bounds.ts";
import { clamp, hypot } from "../../base/math.ts";
import type { Noise } from "./noises.ts";
import { SAMPLE_RATE, Voices } from "./voices.ts";

/** A sample of a piece of music, on the left (0) or the right (1). It is undefined after the end. */
export type Music = (index: number, side: number) => number | undefined;

/** The peak of the loudest noise. It leaves room for several at once. */
const NOISE_GAIN = 0.7;
const MUSIC_GAIN = 0.6;
/** Louder samples are bent towards 1, and quieter ones are left as they are. */
const KNEE = 0.7;
/** The share of a noise's power that can go to one ear. All of it would be tiring in headphones. */
const WIDEST_PAN = 0.85;

/** How loud a noise is in each ear of someone who sees these bounds. It fades with its distance outside them. */
export function gainsOf(
  { point: [x, y], loudness }: Noise,
  [left, bottom, right, top]: Bounds,
): [number, number] {
  const outside = hypot(x - clamp(x, left, right), y - clamp(y, bottom, top)) / (right - left);
  const gain = (NOISE_GAIN * loudness) / (1 + 4 * outside);
  const share = clamp((x - left) / (right - left), 1 - WIDEST_PAN, WIDEST_PAN);
  return [gain * Math.sqrt(1 - share), gain * Math.sqrt(share)];
}

function limited(sample: number): number {
  const excess = Math.abs(sample) - KNEE;
  return excess > 0 ? Math.sign(sample) * (KNEE + excess / (1 + excess / (1 - KNEE))) : sample;
}

/** A film's sound, made a frame at a time. A noise begins with the first frame that shows its cause. */
export class Soundtrack {
  private readonly voices = new Voices();
  private ringing: {
    readonly samples: Float32Array;
    readonly start: number;
    readonly gains: readonly number[];
  }[] = [];
  private frames = 0;
  private lastStep = -Infinity;

  constructor(
    private readonly frameRate: number,
    private readonly music?: Music,
  ) {}

  /**
   * Takes the noises of the next frame, which shows the world after `step`. One of them may belong to the frame
   * before, so it is that frame's samples that are returned: left and right in turn.
   */
  next(noises: readonly Noise[], visible: Bounds, step: number): Float32Array {
    for (const noise of noises) {
      // A loop takes the steps back, and then nothing is from the frame before.
      const wasSeen = noise.step <= this.lastStep && this.lastStep < step;
      const start = this.startOf(wasSeen ? this.frames - 1 : this.frames);
      this.ringing.push({ samples: this.voices.of(noise), start, gains: gainsOf(noise, visible) });
    }
    const before = this.finish();
    this.frames++;
    this.lastStep = step;
    return before;
  }

  /** The samples of the last frame that was given. */
  finish(): Float32Array {
    const start = this.startOf(this.frames - 1);
    const end = this.startOf(this.frames);
    const mix = new Float32Array(2 * (end - start));
    for (const side of [0, 1]) {
      for (let at = start; this.music && at < end; at++)
        mix[2 * (at - start) + side] = MUSIC_GAIN * (this.music(at, side) ?? 0);
      for (const { samples, start: began, gains } of this.ringing)
        for (let at = Math.max(start, began); at < Math.min(end, began + samples.length); at++)
          mix[2 * (at - start) + side] += gains[side] * samples[at - began];
    }
    this.ringing = this.ringing.filter((voice) => voice.start + voice.samples.length > end);
    return mix.map(limited);
  }

  private startOf(frame: number): number {
    return Math.round((Math.max(0, frame) * SAMPLE_RATE) / this.frameRate);
  }
}
