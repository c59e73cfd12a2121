// Where two shapes lie flush, a third that slides along them sinks a hair into the first, and so meets the edge of
// the second. But a convex shape that rests on a face cannot reach what lies below the plane of that face. So such
// a contact is moved to the part of the second shape that stands out of the plane, or ignored if none does.
import { greater } from "../extremes";
import { Contact, NONE, PLANE, POLYGON, Shape } from "./box2d";
import { AT_SEAM, contactOf, FAR_APART, IS_PARTING, isTouching, note } from "./contacts";
import {
  bottomOf,
  faceToward,
  heightOfCorner,
  localX,
  localY,
  lowestCorner,
  SAME_DIRECTION,
  turnedX,
  turnedY,
} from "./geometry";
import { heightAbovePlane, planeNormalX, planeNormalY } from "./planes";
import { state } from "./state";
import { MILLIMETRE } from "./units";

/** Surfaces that differ by less are flush. */
const FLUSH: f64 = 0.5 * MILLIMETRE;
/** A shape rests on a face if their contact's normal is within 2.5° of the face's. */
const ON_FACE: f64 = 0.999;
/** Of a body's contacts, newest first. It bounds the work for a body that touches many. */
const MOST_LOOKS = 48;

/** The plane of the face on which a shape rests, as another shape sees it. */
@unmanaged
class Floor {
  /** In the world's directions. */
  normalX: f64;
  normalY: f64;
  /** Of that other shape's origin. */
  height: f64;
}

/** Finds the face of `under` on which a contact lets its other shape rest. */
function findFloor(floor: Floor, contact: Contact, under: Shape, obstacle: Shape): bool {
  const pose = state.world.simOf(under.bodyId);
  const origin = state.world.simOf(obstacle.bodyId);
  if (under.type === PLANE) {
    floor.normalX = planeNormalX(under, pose);
    floor.normalY = planeNormalY(under, pose);
    floor.height = heightAbovePlane(under, pose, origin.x, origin.y);
    return true;
  }
  const sign: f64 = contact.shapeIdA === under.id ? 1 : -1;
  const x = sign * contact.manifold.normalX;
  const y = sign * contact.manifold.normalY;
  const face = faceToward(under, localX(pose, x, y), localY(pose, x, y), ON_FACE);
  if (face === NONE) return false;
  floor.normalX = turnedX(pose, under.normalX(face), under.normalY(face));
  floor.normalY = turnedY(pose, under.normalX(face), under.normalY(face));
  floor.height =
    floor.normalX * (f64(origin.x) - pose.x) +
    floor.normalY * (f64(origin.y) - pose.y) -
    heightOfCorner(under, face, under.normalX(face), under.normalY(face)) -
    under.radius;
  return true;
}

function scratchFloor(): Floor {
  return state.rows.reach<Floor>(0);
}

function isSunken(obstacle: Shape, floor: Floor): bool {
  const pose = state.world.simOf(obstacle.bodyId);
  const downX = -localX(pose, floor.normalX, floor.normalY);
  const downY = -localY(pose, floor.normalX, floor.normalY);
  return floor.height - bottomOf(obstacle, downX, downY) < FLUSH;
}

/** Whether `rider` rests on a face that `obstacle` does not rise above. */
export function isHiddenFrom(rider: Shape, obstacle: Shape): bool {
  if (obstacle.type === PLANE) return false;
  const world = state.world;
  const floor = scratchFloor();
  let key = world.body(rider.bodyId).firstContactKey;
  for (let looks = 0; key !== NONE && looks < MOST_LOOKS; looks++) {
    const entry = world.contactEntry(key);
    key = entry.nextKey(key);
    if (!isTouching(entry) || (entry.shapeIdA !== rider.id && entry.shapeIdB !== rider.id)) continue;
    const under = world.shape(entry.shapeIdA + entry.shapeIdB - rider.id);
    if (findFloor(floor, contactOf(entry), under, obstacle) && isSunken(obstacle, floor)) return true;
  }
  return false;
}

/** Whether the points at which a contact meets `obstacle` all lie in or below the floor. */
function isBuried(contact: Contact, obstacle: Shape, floor: Floor): bool {
  const manifold = contact.manifold;
  const isFirst = contact.shapeIdA === obstacle.id;
  const rise = (isFirst ? 1 : -1) * (manifold.normalX * floor.normalX + manifold.normalY * floor.normalY);
  if (rise > SAME_DIRECTION) return false;
  for (let index = 0; index < manifold.count; index++) {
    const point = manifold.point(index);
    const armX = isFirst ? point.anchorAX : point.anchorBX;
    const armY = isFirst ? point.anchorAY : point.anchorBY;
    const height = floor.height + floor.normalX * armX + floor.normalY * armY - (rise * point.separation) / 2;
    if (height > FLUSH) return false;
  }
  // A tilted shape that lies on the floor and on a corner beside it needs both.
  return (
    rise < ON_FACE || state.world.shape(contact.shapeIdA + contact.shapeIdB - obstacle.id).type !== POLYGON
  );
}

function ignore(contact: Contact, firstPoint: i32): void {
  for (let index = firstPoint; index < contact.manifold.count; index++) {
    const point = contact.manifold.point(index);
    point.separation = FAR_APART;
    point.normalImpulse = 0;
    point.tangentImpulse = 0;
  }
}

/** Of the faces of `obstacle` that stand out of the floor, takes the one that `rider` is farthest in front of. */
function moveToExposedFace(contact: Contact, rider: Shape, obstacle: Shape, floor: Floor): bool {
  const pose = state.world.simOf(obstacle.bodyId);
  const riderPose = state.world.simOf(rider.bodyId);
  const offsetX = f64(riderPose.x) - pose.x;
  const offsetY = f64(riderPose.y) - pose.y;
  const upX = localX(pose, floor.normalX, floor.normalY);
  const upY = localY(pose, floor.normalX, floor.normalY);
  const count = obstacle.cornerCount;
  let separation: f64 = -Infinity;
  let normalX: f64 = 0;
  let normalY: f64 = 0;
  for (let face = 0; face < count; face++) {
    const top = greater(
      heightOfCorner(obstacle, face, upX, upY),
      heightOfCorner(obstacle, (face + 1) % count, upX, upY),
    );
    if (floor.height + top + obstacle.radius < FLUSH) continue;
    const x = turnedX(pose, obstacle.normalX(face), obstacle.normalY(face));
    const y = turnedY(pose, obstacle.normalX(face), obstacle.normalY(face));
    const surface =
      heightOfCorner(obstacle, face, obstacle.normalX(face), obstacle.normalY(face)) + obstacle.radius;
    const gap =
      x * offsetX + y * offsetY + bottomOf(rider, localX(riderPose, x, y), localY(riderPose, x, y)) - surface;
    if (gap <= separation) continue;
    separation = gap;
    normalX = x;
    normalY = y;
  }
  const manifold = contact.manifold;
  const isFirst = contact.shapeIdA === obstacle.id;
  const sign: f64 = isFirst ? 1 : -1;
  if (sign * (normalX * manifold.normalX + normalY * manifold.normalY) > SAME_DIRECTION) return false;
  // A face that the rider is deeper behind than it is in the floor is not the one that it meets.
  if (separation < min<f64>(manifold.point(0).separation, 0) - 4 * FLUSH) return false;

  note(contact, false);
  const corner = lowestCorner(
    rider,
    localX(riderPose, normalX, normalY),
    localY(riderPose, normalX, normalY),
  );
  const drop = rider.radius + separation / 2;
  const armX = turnedX(riderPose, rider.cornerX(corner), rider.cornerY(corner)) - drop * normalX;
  const armY = turnedY(riderPose, rider.cornerX(corner), rider.cornerY(corner)) - drop * normalY;
  const point = manifold.point(0);
  point.anchorAX = f32(isFirst ? armX + offsetX : armX);
  point.anchorAY = f32(isFirst ? armY + offsetY : armY);
  point.anchorBX = f32(isFirst ? armX : armX + offsetX);
  point.anchorBY = f32(isFirst ? armY : armY + offsetY);
  point.separation = f32(separation);
  manifold.normalX = f32(sign * normalX);
  manifold.normalY = f32(sign * normalY);
  ignore(contact, 1);
  return true;
}

function mendFor(contact: Contact, rider: Shape, obstacle: Shape): bool {
  const world = state.world;
  const floor = scratchFloor();
  let key = world.body(rider.bodyId).firstContactKey;
  for (let looks = 0; key !== NONE && looks < MOST_LOOKS; looks++) {
    const entry = world.contactEntry(key);
    key = entry.nextKey(key);
    if (!isTouching(entry) || (entry.shapeIdA !== rider.id && entry.shapeIdB !== rider.id)) continue;
    const other = contactOf(entry);
    if (other === contact || other.manifold.point(0).separation === FAR_APART || other.flags & IS_PARTING)
      continue;
    if (!findFloor(floor, other, world.shape(entry.shapeIdA + entry.shapeIdB - rider.id), obstacle)) continue;
    if (!isBuried(contact, obstacle, floor)) continue;
    if (isSunken(obstacle, floor)) {
      note(contact, false);
      ignore(contact, 0);
      return true;
    }
    if (obstacle.type === POLYGON && moveToExposedFace(contact, rider, obstacle, floor)) return true;
  }
  return false;
}

export function mendSeam(contact: Contact): void {
  const a = state.world.shape(contact.shapeIdA);
  const b = state.world.shape(contact.shapeIdB);
  if (a.type === PLANE || b.type === PLANE) return;
  const isAtSeam = mendFor(contact, b, a) || mendFor(contact, a, b);
  contact.flags = isAtSeam ? contact.flags | AT_SEAM : contact.flags & ~AT_SEAM;
}
