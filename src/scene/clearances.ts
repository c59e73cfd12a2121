// How far a point is from a shape's faces.
import { clamp, hypot } from "../base/math.ts";
import { length, normalize, type Vector } from "../base/vector.ts";
import type { Shape } from "./kinds/shapes.ts";
import { geometryOf, shapeContains } from "./shape-geometry.ts";

/** The way out of a shape and the distance from it, in its own frame. */
interface Clearance {
  readonly normal: Vector;
  readonly distance: number;
}

const NONE: readonly Clearance[] = [];

/** The faces within `reach` of a point: the nearest, and the nearest that is not hidden behind that, as in a corner. */
export function clearancesOf(shape: Shape, point: Vector, reach: number): readonly Clearance[] {
  if (shape.kind === "plane") return point[0] < reach ? [{ normal: [1, 0], distance: point[0] }] : NONE;
  if (shape.kind === "circle") {
    const distance = length(point) - shape.radius;
    return distance < reach ? [{ normal: length(point) > 0 ? normalize(point) : [0, 1], distance }] : NONE;
  }
  const nearest = nearestEdge(shape, point, undefined);
  if (shapeContains(shape, point))
    return [{ normal: [-nearest.normal[0], -nearest.normal[1]], distance: -nearest.distance }];
  if (nearest.distance >= reach) return NONE;
  const second = nearestEdge(shape, point, nearest);
  return second.distance < reach ? [nearest, second] : [nearest];
}

/** From a shape's surface to a point in its own frame. It is negative inside. */
export function signedDistanceTo(shape: Shape, point: Vector): number {
  if (shape.kind === "plane") return point[0];
  if (shape.kind === "circle") return length(point) - shape.radius;
  return nearestEdge(shape, point, undefined).distance * (shapeContains(shape, point) ? -1 : 1);
}

/** From the outline to the point. If there is a `first`, edges that lie behind that are passed over. */
function nearestEdge(shape: Shape, point: Vector, first: Clearance | undefined): Clearance {
  let [least, awayX, awayY] = [Infinity, 0, 0];
  for (const ring of geometryOf(shape).rings) {
    for (let index = 0, start = ring[ring.length - 1]; index < ring.length; start = ring[index++]) {
      const edgeX = ring[index][0] - start[0];
      const edgeY = ring[index][1] - start[1];
      const along = (point[0] - start[0]) * edgeX + (point[1] - start[1]) * edgeY;
      const share = clamp(along / (edgeX * edgeX + edgeY * edgeY), 0, 1);
      const x = point[0] - start[0] - share * edgeX;
      const y = point[1] - start[1] - share * edgeY;
      if (!(x * x + y * y < least)) continue;
      if (first && x * first.normal[0] + y * first.normal[1] >= 0.99 * first.distance) continue;
      least = x * x + y * y;
      awayX = x;
      awayY = y;
    }
  }
  return { normal: normalize([awayX, awayY]), distance: least < Infinity ? hypot(awayX, awayY) : Infinity };
}
