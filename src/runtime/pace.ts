import { InputError } from "../base/errors.ts";

/** Seconds. A world that cannot keep up runs slow; it does not try to make up more than this. */
const LARGEST_DEBT = 0.1;
/** Seconds. Fast-forward on a slow display asks for less at a time, so more than this is a stall. */
const LONGEST_TICK = 0.3;
const LONGEST_LOCKSTEP = 1000;

/** Decides how many steps a display's frame gets. It never changes what a step does. */
export class Pace {
  /** Steps in every frame, or 0 if the two are independent. */
  private lockstep = 0;
  /** While a film is being made: the frames that its encoder is ready for. */
  private framesWanted: number | undefined;
  /** Seconds of real time that have not been simulated yet. */
  private debt = 0;

  set(lockstep: number, framesWanted: number | undefined): void {
    if (!Number.isInteger(lockstep) || lockstep < 0 || lockstep > LONGEST_LOCKSTEP)
      throw new InputError(`lockstep must be a whole number from 0 to ${LONGEST_LOCKSTEP}`);
    [this.lockstep, this.framesWanted] = [lockstep, framesWanted];
  }

  forgetDebt(): void {
    this.debt = 0;
  }

  /**
   * Yields once for each step that is due after `seconds` more, for as long as `isPlaying`. In lockstep a frame gets
   * all of its steps or none, however long they take.
   */
  *dueSteps(
    seconds: number,
    stepLength: number,
    isPlaying: () => boolean,
    mustStop: () => boolean,
  ): Generator<void> {
    const { lockstep } = this;
    const batch = stepLength * Math.max(1, lockstep);
    const carried = Math.min(this.debt, lockstep > 0 ? batch : Math.max(LARGEST_DEBT, batch));
    this.debt = carried + (seconds > LONGEST_TICK ? Math.max(LARGEST_DEBT, batch) : seconds);
    // Rounding to the nearest batch keeps a display that ticks at the same rate from alternating 0 and 2.
    const isDue = (): boolean => this.debt >= batch / 2;
    if (!isDue() || this.framesWanted === 0) return;
    if (this.framesWanted !== undefined) this.framesWanted--;
    let steps = 0;
    do {
      yield;
      steps++;
      this.debt -= stepLength;
    } while (isPlaying() && (lockstep > 0 ? steps < lockstep : isDue() && !mustStop()));
  }
}
