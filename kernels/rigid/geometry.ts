import { lesser } from "../extremes";
import { NONE, POLYGON, Shape, Transform } from "./box2d";

/** The x and the y of a vector of a body's frame, in the world's directions. */
export function turnedX(pose: Transform, x: f64, y: f64): f64 {
  return pose.cosine * x - pose.sine * y;
}

export function turnedY(pose: Transform, x: f64, y: f64): f64 {
  return pose.sine * x + pose.cosine * y;
}

/** The other way round. */
export function localX(pose: Transform, x: f64, y: f64): f64 {
  return pose.cosine * x + pose.sine * y;
}

export function localY(pose: Transform, x: f64, y: f64): f64 {
  return pose.cosine * y - pose.sine * x;
}

export function lengthOf(x: f64, y: f64): f64 {
  return sqrt(x * x + y * y);
}

// In what follows, (x, y) is a direction in the shape's own frame.

export function heightOfCorner(shape: Shape, corner: i32, x: f64, y: f64): f64 {
  return shape.cornerX(corner) * x + shape.cornerY(corner) * y;
}

export function lowestCorner(shape: Shape, x: f64, y: f64): i32 {
  let lowest = 0;
  for (let corner = 1; corner < shape.cornerCount; corner++)
    if (heightOfCorner(shape, corner, x, y) < heightOfCorner(shape, lowest, x, y)) lowest = corner;
  return lowest;
}

/** The height of its lowest point above its body's origin. */
export function bottomOf(shape: Shape, x: f64, y: f64): f64 {
  let bottom = heightOfCorner(shape, 0, x, y);
  for (let corner = 1; corner < shape.cornerCount; corner++)
    bottom = lesser(bottom, heightOfCorner(shape, corner, x, y));
  return bottom - shape.radius;
}

/** The face that looks most nearly in a direction, if the cosine between them is over `leastCosine`, or `NONE`. */
export function faceToward(shape: Shape, x: f64, y: f64, leastCosine: f64): i32 {
  if (shape.type !== POLYGON) return NONE;
  let best = NONE;
  let bestCosine = leastCosine;
  for (let face = 0; face < shape.cornerCount; face++) {
    const cosine = shape.normalX(face) * x + shape.normalY(face) * y;
    if (cosine <= bestCosine) continue;
    best = face;
    bestCosine = cosine;
  }
  return best;
}

/** Two normals whose cosine is over this differ only by rounding. */
export const SAME_DIRECTION: f64 = 0.999_999;
