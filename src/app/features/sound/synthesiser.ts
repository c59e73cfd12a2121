import type { Bounds } from "../../../base/bounds.ts";
import type { Noise } from "../../../runtime/sound/noises.ts";
import { gainsOf } from "../../../runtime/sound/soundtrack.ts";
import { SAMPLE_RATE, Voices } from "../../../runtime/sound/voices.ts";

/** More at once would be a roar, and cost time. */
const MOST_VOICES = 12;

/** Plays noises as they happen, with the voices that a film has. */
export class Synthesiser {
  private playing = 0;
  private readonly voices = new Voices();
  private readonly mixer: AudioNode;

  constructor(private readonly context: BaseAudioContext) {
    // It keeps many voices together from clipping.
    this.mixer = context.createDynamicsCompressor();
    this.mixer.connect(context.destination);
  }

  /** A noise beyond the cap is left out. */
  play(noise: Noise, visible: Bounds): void {
    if (this.playing >= MOST_VOICES) return;
    const samples = this.voices.of(noise);
    const buffer = this.context.createBuffer(2, samples.length, SAMPLE_RATE);
    for (const [side, gain] of gainsOf(noise, visible).entries())
      buffer.getChannelData(side).set(samples.map((sample) => gain * sample));
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.mixer);
    source.start();
    this.playing++;
    source.onended = () => {
      this.playing--;
      source.disconnect();
    };
  }
}
