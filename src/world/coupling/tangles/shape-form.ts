import { boundsOf } from "../../../base/bounds.ts";
import { add, rotate, type Vector } from "../../../base/vector.ts";
import { clearancesOf, signedDistanceTo } from "../../../scene/clearances.ts";
import type { Shape } from "../../../scene/kinds/shapes.ts";
import { geometryOf, ringsOf, shapeContains } from "../../../scene/shape-geometry.ts";
import { pointsAlong } from "../outline.ts";
import type { Disc, Face, Form } from "./form.ts";

/** Metres between the points that stand for a shape, unless it is so large that it would have more than this many across. */
const POINT_SPACING = 0.04;
const MOST_POINTS_ACROSS = 100;

/** Along its outline and throughout its inside, in its own frame. */
function pointsOf(shape: Shape): Vector[] {
  const rings = ringsOf(shape);
  const [left, bottom, right, top] = boundsOf(rings.flat());
  const spacing = Math.max(POINT_SPACING, Math.sqrt((right - left) * (top - bottom)) / MOST_POINTS_ACROSS);
  const points = pointsAlong(rings, POINT_SPACING)
    .flat()
    .map(({ x, y }): Vector => [x, y]);
  for (let y = bottom + spacing / 2; y < top; y += spacing)
    for (let x = left + spacing / 2; x < right; x += spacing)
      if (shapeContains(shape, [x, y])) points.push([x, y]);
  return points;
}

export class ShapeForm implements Form {
  readonly isOfDiscs = false;
  readonly reach: number;
  private points: Disc[] | undefined;
  private readonly turn: Vector;

  constructor(
    private readonly shape: Shape,
    readonly center: Vector,
    angle: number,
    readonly mass: number,
  ) {
    this.reach = geometryOf(shape).reach;
    this.turn = rotate([1, 0], angle);
  }

  get discs(): readonly Disc[] {
    const [cosine, sine] = this.turn;
    this.points ??= pointsOf(this.shape).map(([x, y], _, all) => ({
      position: add(this.center, [cosine * x - sine * y, sine * x + cosine * y]),
      radius: 0,
      mass: this.mass / all.length,
    }));
    return this.points;
  }

  facesNear(point: Vector, reach: number): Face[] {
    const [cosine, sine] = this.turn;
    return clearancesOf(this.shape, this.toLocal(point), reach).map(({ normal: [x, y], distance }) => ({
      normal: [cosine * x - sine * y, sine * x + cosine * y],
      distance,
    }));
  }

  distanceTo(point: Vector): number {
    return signedDistanceTo(this.shape, this.toLocal(point));
  }

  private toLocal(point: Vector): Vector {
    const [cosine, sine] = this.turn;
    const x = point[0] - this.center[0];
    const y = point[1] - this.center[1];
    return [cosine * x + sine * y, cosine * y - sine * x];
  }
}
