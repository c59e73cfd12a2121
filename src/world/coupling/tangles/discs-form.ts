import { type Bounds, boundsOf } from "../../../base/bounds.ts";
import { hypot } from "../../../base/math.ts";
import { MultiMap } from "../../../base/multi-map.ts";
import type { Vector } from "../../../base/vector.ts";
import { type Disc, type Face, type Form, movable } from "./form.ts";

/** Metres: the side of the squares that discs are sorted into. */
const SQUARE = 0.2;
/** Squares this many apart share a key. */
const KEYS_PER_ROW = 32_768;

/** Vertices or masses. */
export class DiscsForm implements Form {
  readonly isOfDiscs = true;
  readonly mass: number;
  readonly center: Vector;
  readonly reach: number;
  private readonly bounds: Bounds;
  private readonly widest: number;
  private squares: MultiMap<number, Disc> | undefined;

  constructor(readonly discs: readonly Disc[]) {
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

  facesNear(point: Vector, reach: number): Face[] {
    const faces: Face[] = [];
    this.visitNear(point, reach, (x, y, radius) => {
      const span = hypot(x, y);
      if (span - radius < reach)
        faces.push({ normal: span > 0 ? [x / span, y / span] : [0, 1], distance: span - radius });
    });
    return faces;
  }

  distanceTo(point: Vector, reach: number): number {
    const [left, bottom, right, top] = this.bounds;
    const outside = Math.max(left - point[0], point[0] - right, bottom - point[1], point[1] - top);
    if (outside > reach) return outside;
    let least = reach;
    this.visitNear(point, reach, (x, y, radius) => {
      least = Math.min(least, Math.sqrt(x * x + y * y) - radius);
    });
    return least;
  }

  /** Gives the offset of the point from each disc that may be within `reach` of it. */
  private visitNear(
    [x, y]: Vector,
    reach: number,
    visit: (x: number, y: number, radius: number) => void,
  ): void {
    const squareOf = (coordinate: number): number => Math.floor(coordinate / SQUARE);
    const keyOf = (column: number, row: number): number =>
      (row % KEYS_PER_ROW) * KEYS_PER_ROW + (column % KEYS_PER_ROW);
    if (!this.squares) {
      this.squares = new MultiMap();
      for (const disc of this.discs)
        this.squares.add(keyOf(squareOf(disc.position[0]), squareOf(disc.position[1])), disc);
    }
    const range = reach + this.widest;
    for (let row = squareOf(y - range); row <= squareOf(y + range); row++)
      for (let column = squareOf(x - range); column <= squareOf(x + range); column++)
        for (const { position, radius } of this.squares.get(keyOf(column, row)))
          visit(x - position[0], y - position[1], radius);
  }
}
