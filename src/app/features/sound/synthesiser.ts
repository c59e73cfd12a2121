import type { Noise } from "../../../runtime/noises.ts";

/** More at once would be a roar, and cost time. */
const MOST_VOICES = 12;
/** Hz·m. A thing rings at this, divided by the root of its size. */
const RING_PITCH = 260;
const SILENCE = 1e-4;

/** A falling tone, and hiss through a filter. Times are in seconds and pitches in Hz. */
interface Recipe {
  readonly seconds: number;
  readonly pitch: number;
  readonly endPitch: number;
  readonly filter: BiquadFilterType;
  readonly cutoff: number;
}

function recipeOf({ type, size }: Noise): Recipe {
  if (type === "explosion") return { seconds: 1.2, pitch: 90, endPitch: 28, filter: "lowpass", cutoff: 700 };
  if (type === "snap") return { seconds: 0.07, pitch: 1900, endPitch: 700, filter: "highpass", cutoff: 2500 };
  const pitch = Math.min(Math.max(RING_PITCH / Math.sqrt(size), 60), 1800);
  return { seconds: 0.05 + 30 / pitch, pitch, endPitch: 0.85 * pitch, filter: "bandpass", cutoff: 4 * pitch };
}

export class Synthesiser {
  private voices = 0;
  private readonly hiss: AudioBuffer;
  private readonly mixer: AudioNode;

  constructor(private readonly context: BaseAudioContext) {
    this.hiss = context.createBuffer(1, context.sampleRate, context.sampleRate);
    this.hiss.getChannelData(0).set(Array.from({ length: context.sampleRate }, () => 2 * Math.random() - 1));
    // It keeps many voices together from clipping.
    this.mixer = context.createDynamicsCompressor();
    this.mixer.connect(context.destination);
  }

  /** `pan` runs from −1 at the left to 1 at the right. A noise beyond the cap is left out. */
  play(noise: Noise, pan: number): void {
    if (this.voices >= MOST_VOICES) return;
    const { context } = this;
    const { seconds, pitch, endPitch, filter, cutoff } = recipeOf(noise);
    const [start, end] = [context.currentTime, context.currentTime + seconds];
    const [volume, panner] = [new GainNode(context), new StereoPannerNode(context, { pan })];
    volume.gain.setValueAtTime(0.4 * noise.loudness, start).exponentialRampToValueAtTime(SILENCE, end);
    volume.connect(panner).connect(this.mixer);
    const tone = new OscillatorNode(context, { type: "triangle" });
    tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(endPitch, end);
    tone.connect(volume);
    const hiss = new AudioBufferSourceNode(context, { buffer: this.hiss, loop: true });
    hiss.connect(new BiquadFilterNode(context, { type: filter, frequency: cutoff })).connect(volume);
    for (const source of [tone, hiss]) {
      source.start(start);
      source.stop(end);
    }
    this.voices++;
    tone.onended = () => {
      this.voices--;
      panner.disconnect();
    };
  }
}
