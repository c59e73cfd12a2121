// The explosions of the last moments, so that a frame can show them. They change no result.
import { distance, type Vector } from "../../base/vector.ts";
import type { Blast } from "../fields/blasts.ts";
import type { Stateful } from "../system.ts";

export interface Flash {
  readonly center: Vector;
  /** The world's time at which it began. */
  readonly time: number;
  /** N·s/m: the sum of its blasts' pressures over time. */
  readonly strength: number;
}

/** Seconds for which a flash is kept. */
export const FLASH_SECONDS = 0.9;
/** Blasts within so many metres and seconds of a flash's start are part of it. */
const MERGING_REACH = 1.2;
const MERGING_SECONDS = 0.15;
const MOST_FLASHES = 48;

export class Flashes implements Stateful<readonly Flash[]> {
  private flashes: readonly Flash[] = [];

  /** The blasts act for `seconds` from `time` on. */
  notice(blasts: readonly Blast[], time: number, seconds: number): void {
    if (blasts.length + this.flashes.length === 0) return;
    const flashes = this.flashes.filter((flash) => time - flash.time < FLASH_SECONDS);
    for (const { center, pressure } of blasts) {
      const index = flashes.findLastIndex(
        (flash) => time - flash.time < MERGING_SECONDS && distance(flash.center, center) < MERGING_REACH,
      );
      if (index >= 0)
        flashes[index] = { ...flashes[index], strength: flashes[index].strength + pressure * seconds };
      else if (flashes.length < MOST_FLASHES) flashes.push({ center, time, strength: pressure * seconds });
    }
    this.flashes = flashes;
  }

  draw(): readonly Flash[] {
    return this.flashes;
  }

  hash(): void {}

  snapshot(): readonly Flash[] {
    return this.flashes;
  }

  restore(flashes: readonly Flash[]): void {
    this.flashes = flashes;
  }
}
