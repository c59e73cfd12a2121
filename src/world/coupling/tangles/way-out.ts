// The easiest way for one thing to leave another. It is imagined to slide in each of some directions until it is clear. The
// effort of a direction is the distance that its discs go inside the other thing, summed over them all.
import { constants } from "#generated/vertices-kernel";
import { type Bounds, grown, overlap } from "../../../base/bounds.ts";
import { TAU } from "../../../base/math.ts";
import { distance, dot, rotate, type Vector } from "../../../base/vector.ts";
import type { Disc, Form } from "./form.ts";

const { FACING_COSINE, TANGLED_OVERLAP } = constants;

const DIRECTION_COUNT = 16;
export const DIRECTIONS: readonly Vector[] = Array.from({ length: DIRECTION_COUNT }, (_, index) =>
  rotate([0, 1], (TAU * index) / DIRECTION_COUNT),
);

/** Metres that it slides at a time. A vertex cannot step over even the thinnest wall. */
const STRIDE = 0.05;
/** Metres. No longer way is looked for. */
const LONGEST_WAY = 12;
/** Metres added to each disc's radius, so that no thin wall fits between two rows of vertices. */
const PADDING = 0.015;
/** Of a large overlap, only about this many discs are followed. */
const MOST_SAMPLES = 128;
/** Metres. Contacts that are nearer, and push opposite ways, are on the two sides of one thing. */
const CATCHING_SPAN = 0.2;
/** Metres. When one end of a rod of the default length is in a thin wall, the other is at most this far from it. */
const CATCHING_GAP = 0.06;

export interface Way {
  /** Its place among the `DIRECTIONS`. */
  readonly direction: number;
  /** Metres. */
  readonly length: number;
  readonly effort: number;
}

interface Touch {
  readonly position: Vector;
  readonly normal: Vector;
}

/** One thing, the mover, as it lies in another. */
export class Intrusion {
  /** Metres. */
  readonly depth: number = 0;
  /** Whether its contacts cannot lead it out, since a disc is buried, or the other thing lies between its discs. */
  readonly isCaught: boolean = false;
  /** How many of the mover's discs each sample stands for. */
  private readonly thinning: number;
  /** Each with its gap, and the nearest first. */
  private samples: { readonly disc: Disc; readonly gap: number }[] | undefined;

  /** `bounds` hold the contacts that overlap. */
  constructor(
    private readonly mover: Form,
    private readonly obstacle: Form,
    private readonly bounds: Bounds,
  ) {
    const touches: Touch[] = [];
    let touching = 0;
    for (const { position, radius } of this.discsWithin(CATCHING_SPAN)) {
      const faces = obstacle.facesNear(position, radius + CATCHING_GAP);
      if (faces.length > 0) touching++;
      for (const face of faces) {
        this.depth = Math.max(this.depth, radius - face.distance);
        const isOpposite = (other: Touch): boolean =>
          dot(other.normal, face.normal) < FACING_COSINE &&
          distance(other.position, position) < CATCHING_SPAN;
        this.isCaught ||= face.distance < 0 || touches.some(isOpposite);
        touches.push({ position, normal: face.normal });
      }
    }
    this.thinning = Math.ceil(touching / MOST_SAMPLES) || 1;
  }

  get overlaps(): boolean {
    return this.depth > TANGLED_OVERLAP;
  }

  /** The way of least effort, in any direction that is allowed. `first` is tried first, as the likeliest. */
  easiestWay(isAllowed: (direction: number) => boolean, first = 0): Way | undefined {
    let best: Way | undefined;
    for (let turn = 0; turn < DIRECTION_COUNT; turn++) {
      const direction = (first + turn) % DIRECTION_COUNT;
      if (isAllowed(direction)) best = this.wayAlong(direction, best?.effort) ?? best;
    }
    return best;
  }

  /** Returns nothing if the way is too long, or takes `mostEffort` or more. */
  wayAlong(direction: number, mostEffort = Infinity): Way | undefined {
    const [wayX, wayY] = DIRECTIONS[direction];
    this.samples ??= this.takeSamples();
    const { samples } = this;
    // A gap changes by no more than the distance that is gone, so it need not be measured again before that.
    const gaps = samples.map(({ gap }) => gap);
    const knownUntil = gaps.map(Math.abs);
    let effort = 0;
    for (let length = 0; length < LONGEST_WAY && effort < mostEffort; length += STRIDE) {
      let inside = 0;
      for (let index = 0; index < samples.length && samples[index].gap < length; index++) {
        if (knownUntil[index] < length) {
          const { position, radius } = samples[index].disc;
          gaps[index] = this.gapAt([position[0] + length * wayX, position[1] + length * wayY], radius);
          knownUntil[index] = length + Math.abs(gaps[index]);
        }
        // A disc that is about to leave counts for less, so that the effort falls smoothly.
        if (gaps[index] < 0) inside += Math.min(knownUntil[index] - length, STRIDE);
      }
      if (inside === 0) return { direction, length, effort };
      effort += inside * this.thinning;
    }
    return undefined;
  }

  private takeSamples(): { disc: Disc; gap: number }[] {
    return this.discsWithin(LONGEST_WAY)
      .map((disc) => ({ disc, gap: this.gapAt(disc.position, disc.radius) }))
      .sort((a, b) => a.gap - b.gap)
      .filter((_, index) => index % this.thinning === 0);
  }

  private gapAt(point: Vector, radius: number): number {
    return this.obstacle.distanceTo(point, radius + PADDING + STRIDE) - radius - PADDING;
  }

  private discsWithin(margin: number): Disc[] {
    return this.mover.discs.filter(({ position: [x, y], radius }) =>
      overlap(this.bounds, grown([x, y, x, y], radius + margin)),
    );
  }
}
