import { scramble } from "./random.ts";

type Words = Int32Array | Uint32Array;

const scratch = new DataView(new ArrayBuffer(8));

/** A quick 64-bit fingerprint of simulation state. It shows sameness and is not cryptographic. */
export class Hasher {
  private low = 0x243f6a88;
  private high = 0x13198a2e;

  word(value: number): void {
    this.low = scramble(this.low ^ value);
    this.high = scramble(this.high + this.low);
  }

  /** Processors differ in the bits they give a NaN, so all NaNs count as one. */
  number(value: number): void {
    scratch.setFloat64(0, Number.isNaN(value) ? Number.MAX_VALUE : value);
    this.word(scratch.getUint32(0));
    this.word(scratch.getUint32(4));
  }

  numbers(values: ArrayLike<number>): void {
    for (let index = 0; index < values.length; index++) this.number(values[index]);
  }

  words(values: Words | Uint16Array | Uint8Array): void {
    for (let index = 0; index < values.length; index++) this.word(values[index]);
  }

  text(value: string): void {
    for (let index = 0; index < value.length; index++) this.word(value.charCodeAt(index));
    this.word(value.length);
  }

  digest(): string {
    return [this.high, this.low].map((half) => half.toString(16).padStart(8, "0")).join("");
  }
}
