// Chooses between the rich look and the plain one for a picture that is painted live.

/** Milliseconds. Painting that takes longer leaves a display of 60 frames a second no time for anything else. */
const SLOW_PAINT = 14;
/** The plain look is taken once this many more paintings have been slow than quick. */
const PATIENCE = 45;
/** Milliseconds after which the rich look is tried again. It doubles each time, so that the look does not flicker. */
const FIRST_WAIT = 20_000;

export class LookGovernor {
  private slowCount = 0;
  private wait = FIRST_WAIT;
  private plainUntil = -Infinity;

  constructor(private readonly clock = (): number => performance.now()) {}

  /** Calls `paint` with whether it is to be plain. */
  paint(paint: (isPlain: boolean) => void): void {
    const started = this.clock();
    const isPlain = started < this.plainUntil;
    paint(isPlain);
    if (isPlain) return;
    this.slowCount = Math.max(0, this.slowCount + (this.clock() - started > SLOW_PAINT ? 1 : -1));
    if (this.slowCount < PATIENCE) return;
    this.slowCount = 0;
    this.plainUntil = started + this.wait;
    this.wait *= 2;
  }
}
