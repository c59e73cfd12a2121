// A plane is half of the world, without end. Box2D has no such shape, so its contacts are found here, in doubles.
import { CONTACT_REACH, MANIFOLD_BYTES, Manifold, Shape, STATIC_BODY, Transform } from "./box2d";
import { heightOfCorner, localX, localY, lowestCorner, turnedX, turnedY } from "./geometry";
import { BodyRecord, state, surfaceOf } from "./state";

export function planeNormalX(plane: Shape, pose: Transform): f64 {
  return turnedX(pose, surfaceOf(plane.id).normalX, surfaceOf(plane.id).normalY);
}

export function planeNormalY(plane: Shape, pose: Transform): f64 {
  return turnedY(pose, surfaceOf(plane.id).normalX, surfaceOf(plane.id).normalY);
}

/** Of a point of the world. */
export function heightAbovePlane(plane: Shape, pose: Transform, x: f64, y: f64): f64 {
  const normalX = planeNormalX(plane, pose);
  const normalY = planeNormalY(plane, pose);
  const height = normalX * (x - pose.x) + normalY * (y - pose.y) - surfaceOf(plane.id).offset;
  if (state.world.body(plane.bodyId).type !== STATIC_BODY) return height;
  // The solve adds the residuals of all other bodies.
  const record = state.bodies.at<BodyRecord>(plane.bodyId);
  return height - normalX * record.residualX - normalY * record.residualY;
}

/** Takes the shape's lowest corner and the lower of its neighbours, if they are near the plane. */
function collide(
  manifold: Manifold,
  plane: Shape,
  planePose: Transform,
  shape: Shape,
  pose: Transform,
  isPlaneFirst: bool,
): void {
  memory.fill(changetype<usize>(manifold), 0, MANIFOLD_BYTES);
  const height = heightAbovePlane(plane, planePose, pose.x, pose.y) - shape.radius;
  if (height > CONTACT_REACH + state.bodies.at<BodyRecord>(shape.bodyId).lever) return;
  const normalX = planeNormalX(plane, planePose);
  const normalY = planeNormalY(plane, planePose);
  const upX = localX(pose, normalX, normalY);
  const upY = localY(pose, normalX, normalY);
  const count = shape.cornerCount;
  const lowest = lowestCorner(shape, upX, upY);
  const before = (lowest + count - 1) % count;
  const after = (lowest + 1) % count;
  const first =
    heightOfCorner(shape, before, upX, upY) < heightOfCorner(shape, after, upX, upY) ? before : lowest;
  for (let index = 0; index < min(count, 2); index++) {
    const corner = (first + index) % count;
    const separation = height + heightOfCorner(shape, corner, upX, upY);
    if (separation > CONTACT_REACH) continue;
    const drop = shape.radius + separation / 2;
    const armX = turnedX(pose, shape.cornerX(corner), shape.cornerY(corner)) - drop * normalX;
    const armY = turnedY(pose, shape.cornerX(corner), shape.cornerY(corner)) - drop * normalY;
    const planeArmX = armX + pose.x - planePose.x;
    const planeArmY = armY + pose.y - planePose.y;
    const point = manifold.point(manifold.count);
    manifold.count += 1;
    point.x = f32(armX + pose.x);
    point.y = f32(armY + pose.y);
    point.anchorAX = f32(isPlaneFirst ? planeArmX : armX);
    point.anchorAY = f32(isPlaneFirst ? planeArmY : armY);
    point.anchorBX = f32(isPlaneFirst ? armX : planeArmX);
    point.anchorBY = f32(isPlaneFirst ? armY : planeArmY);
    point.separation = f32(separation);
    point.id = u16(corner);
  }
  manifold.normalX = f32(isPlaneFirst ? normalX : -normalX);
  manifold.normalY = f32(isPlaneFirst ? normalY : -normalY);
}

// These two stand in Box2D's table in place of its own functions for capsules.

export function collidePlaneAndCircle(
  manifold: Manifold,
  plane: Shape,
  planePose: Transform,
  circle: Shape,
  pose: Transform,
  _cache: usize,
): void {
  collide(manifold, plane, planePose, circle, pose, true);
}

export function collidePolygonAndPlane(
  manifold: Manifold,
  polygon: Shape,
  pose: Transform,
  plane: Shape,
  planePose: Transform,
  _cache: usize,
): void {
  collide(manifold, plane, planePose, polygon, pose, false);
}
