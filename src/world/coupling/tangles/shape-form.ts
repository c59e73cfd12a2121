import { rotate, type Vector } from "../../../base/vector.ts";
import { signedDistanceTo } from "../../../scene/clearances.ts";
import type { Shape } from "../../../scene/kinds/shapes.ts";
import { geometryOf } from "../../../scene/shape-geometry.ts";
import type { Disc, Form, Link } from "./form.ts";

export class ShapeForm implements Form {
  readonly discs = [];
  readonly discsNear = (): Disc[] => [];
  readonly linksNear = (): Link[] => [];
  readonly reach: number;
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
