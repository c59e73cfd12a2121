import { type Bounds, boundsOf } from "../../../base/bounds.ts";
import { hypot } from "../../../base/math.ts";
import { distance, type Vector } from "../../../base/vector.ts";
import { type Disc, type Form, type Link, LONGEST_LINK, movable } from "./form.ts";
import { Squares } from "./squares.ts";

/** Vertices or masses. */
export class DiscsForm implements Form {
  readonly mass: number;
  readonly center: Vector;
  readonly reach: number;
  private readonly bounds: Bounds;
  private readonly widest: number;
  private sortedDiscs: Squares<Disc> | undefined;
  private sortedLinks: Squares<Link> | undefined;

  constructor(
    readonly discs: readonly Disc[],
    private readonly findLinks: () => Link[],
  ) {
    this.mass = discs.reduce((sum, { mass }) => sum + movable(mass), 0);
    this.widest = discs.reduce((most, { radius }) => Math.max(most, radius), 0);
    this.bounds = boundsOf(
      discs.map(({ position }) => position),
      this.widest,
    );
    const [left, bottom, right, top] = this.bounds;
    this.center = [(left + right) / 2, (bottom + top) / 2];
    this.reach = hypot(right - left, top - bottom) / 2;
  }

  discsNear(point: Vector, reach: number): Disc[] {
    this.sortedDiscs ??= new Squares(this.discs, ({ position }) => position);
    return this.sortedDiscs.near(point, reach + this.widest);
  }

  linksNear(point: Vector, reach: number): Link[] {
    this.sortedLinks ??= new Squares(
      this.findLinks().filter(([from, to]) => distance(from, to) < LONGEST_LINK),
      ([from]) => from,
    );
    return this.sortedLinks.near(point, reach + LONGEST_LINK);
  }

  distanceTo(point: Vector, reach: number): number {
    const [left, bottom, right, top] = this.bounds;
    const outside = Math.max(left - point[0], point[0] - right, bottom - point[1], point[1] - top);
    if (outside > reach) return outside;
    let least = reach;
    for (const { position, radius } of this.discsNear(point, reach)) {
      const x = point[0] - position[0];
      const y = point[1] - position[1];
      least = Math.min(least, Math.sqrt(x * x + y * y) - radius);
    }
    return least;
  }
}
