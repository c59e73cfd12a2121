// The easiest way for one thing to leave another. It is imagined to slide in each of some directions until it is clear. The
// effort of a direction is the distance that its discs go inside the other thing, summed over them all.
import { constants } from "#generated/vertices-kernel";
import { type Bounds, grown } from "../../../base/bounds.ts";
import type { Vector } from "../../../base/vector.ts";
import { isCaught } from "./catches.ts";
import { DIRECTIONS } from "./directions.ts";
import { type Disc, type Form, LONGEST_LINK } from "./form.ts";

/** Metres that it slides at a time. A vertex cannot step over even the thinnest wall. */
const STRIDE = 0.05;
/** Metres. No longer way is looked for. */
const LONGEST_WAY = 12;
/** Metres added to each disc's radius, so that no thin wall fits between two rows of vertices. */
const PADDING = 0.015;
/** Of a large overlap, only about this many discs are followed. */
const MOST_SAMPLES = 64;
/** Its multiples pick them evenly, however long the rows of a mesh are. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export interface Way {
  /** Its place among the `DIRECTIONS`. */
  readonly direction: number;
  /** Metres. */
  readonly length: number;
  readonly effort: number;
}

/** A disc on its way. Whether it is inside holds until it has gone this many metres. */
interface Slider {
  readonly disc: Disc;
  isInside: boolean;
  knownUntil: number;
}

/** One thing, the mover, as it lies in another. */
export class Intrusion {
  /** Whether any of its discs is too deep to be merely touching. */
  readonly overlaps: boolean;
  readonly isCaught: boolean;
  /** The discs that are followed, and how many each of them stands for. */
  private readonly samples: readonly Disc[];
  private readonly thinning: number;
  /** Their gaps before they slide, once those are measured. */
  private readonly firstGaps: number[] = [];

  /** The `bounds` hold `count` contacts that overlap. */
  constructor(
    mover: Form,
    private readonly obstacle: Form,
    bounds: Bounds,
    count: number,
  ) {
    const near = discsWithin(mover, grown(bounds, LONGEST_LINK));
    this.overlaps = near.some(
      ({ position, radius }) => radius - obstacle.distanceTo(position, radius) > constants.TANGLED_OVERLAP,
    );
    this.isCaught = isCaught(mover, near, obstacle);
    this.thinning = Math.max(Math.min(count, near.length) / MOST_SAMPLES, 1);
    this.samples = mover.discs.filter((_, index) => ((index * GOLDEN_RATIO) % 1) * this.thinning < 1);
  }

  /** The way of least effort, in any direction that is allowed. `first` is tried first, as the likeliest. */
  easiestWay(isAllowed: (direction: number) => boolean, first = 0): Way | undefined {
    let best: Way | undefined;
    for (let turn = 0; turn < DIRECTIONS.length; turn++) {
      const direction = (first + turn) % DIRECTIONS.length;
      if (isAllowed(direction)) best = this.wayAlong(direction, best?.effort) ?? best;
    }
    return best;
  }

  /** Returns nothing if the way is too long, or takes `mostEffort` or more. */
  wayAlong(direction: number, mostEffort = Infinity): Way | undefined {
    const way = DIRECTIONS[direction];
    const sliders = this.slidersAlong(way);
    let effort = 0;
    for (let length = 0; length < LONGEST_WAY && effort < mostEffort; length += STRIDE) {
      let inside = 0;
      for (const slider of sliders) {
        // A gap changes by no more than the distance that is gone, so it need not be measured again before that.
        if (slider.knownUntil < length) {
          const gap = this.gapOf(slider.disc, way, length);
          slider.isInside = gap < 0;
          slider.knownUntil = length + Math.abs(gap);
        }
        // A disc that is about to leave counts for less, so that the effort falls smoothly.
        if (slider.isInside) inside += Math.min(slider.knownUntil - length, STRIDE);
      }
      if (inside === 0) return { direction, length, effort };
      effort += inside * this.thinning;
    }
    return undefined;
  }

  /** The samples that would pass through the circle around the obstacle. */
  private slidersAlong(way: Vector): Slider[] {
    const { center, reach } = this.obstacle;
    const sliders: Slider[] = [];
    for (let index = 0; index < this.samples.length; index++) {
      const disc = this.samples[index];
      const x = center[0] - disc.position[0];
      const y = center[1] - disc.position[1];
      const range = reach + disc.radius + PADDING;
      const ahead = x * way[0] + y * way[1];
      if (Math.abs(x * way[1] - y * way[0]) > range || ahead < -range) continue;
      if (ahead <= range) this.firstGaps[index] ??= this.gapOf(disc, way, 0);
      const gap = ahead > range ? ahead - range : this.firstGaps[index];
      if (gap < LONGEST_WAY) sliders.push({ disc, isInside: gap < 0, knownUntil: Math.abs(gap) });
    }
    return sliders;
  }

  private gapOf({ position, radius }: Disc, way: Vector, length: number): number {
    const point: Vector = [position[0] + length * way[0], position[1] + length * way[1]];
    return this.obstacle.distanceTo(point, radius + PADDING + STRIDE) - radius - PADDING;
  }
}

function discsWithin({ discs }: Form, [left, bottom, right, top]: Bounds): Disc[] {
  return discs.filter(
    ({ position: [x, y], radius }) =>
      x > left - radius && x < right + radius && y > bottom - radius && y < top + radius,
  );
}
