/** 2³² / φ. Adding it visits every 32-bit state before any repeats. */
const GOLDEN_STEP = 0x9e3779b9;

/** Scrambles 32 bits so that each input bit flips about half of the output (Wellons's low-bias constants). */
export function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

/** A seeded generator whose whole state is one number, so that scenes and snapshots can hold it. */
export class Random {
  state: number;

  constructor(seed: number) {
    this.state = scramble(seed);
  }

  nextBits(): number {
    this.state = (this.state + GOLDEN_STEP) >>> 0;
    return scramble(this.state);
  }

  /** Uniform in 0 ≤ x < 1. */
  next(): number {
    return this.nextBits() / 0x1_0000_0000;
  }

  between(lowest: number, highest: number): number {
    return lowest + (highest - lowest) * this.next();
  }
}
