// The normal between a circle and a corner or another circle turns as they pass. Box2D takes it at the start of the
// step, which deflects a glancing ball wrongly, and stops one that would just miss. It is taken here at the time of impact.
import { CIRCLE, Contact, NONE, PLANE } from "./box2d";
import { AT_SEAM, IS_PARTING, note } from "./contacts";
import {
  faceToward,
  lengthOf,
  localX,
  localY,
  lowestCorner,
  SAME_DIRECTION,
  turnedX,
  turnedY,
} from "./geometry";
import { moverAt, state } from "./state";

/**
 * With d from one centre to the other, v its rate of change and R the sum of the radii, they meet when
 *   |d + v·t| = R      t = (−d·v − √((d·v)² − v²·(d² − R²))) / v²
 * and if the root is imaginary, they pass nearest at t = −d·v / v². `isStruck` says that an impact has just changed v.
 */
export function aimRoundContact(contact: Contact, isStruck: bool): void {
  if (contact.flags & (AT_SEAM | IS_PARTING)) return;
  const world = state.world;
  const first = world.shape(contact.shapeIdA);
  const second = world.shape(contact.shapeIdB);
  if (second.type !== CIRCLE || first.type === PLANE) return;
  const manifold = contact.manifold;
  const point = manifold.point(0);
  if (point.normalImpulse > 0 || (point.persisted && point.separation < 0 && !isStruck)) return;
  const poseA = world.simOf(first.bodyId);
  const poseB = world.simOf(second.bodyId);
  const outX = localX(poseA, manifold.normalX, manifold.normalY);
  const outY = localY(poseA, manifold.normalX, manifold.normalY);
  if (faceToward(first, outX, outY, SAME_DIRECTION) !== NONE) return;

  const a = moverAt(contact.indexA);
  const b = moverAt(contact.indexB);
  const corner = lowestCorner(first, -outX, -outY);
  const armAX = turnedX(poseA, first.cornerX(corner), first.cornerY(corner));
  const armAY = turnedY(poseA, first.cornerX(corner), first.cornerY(corner));
  const armBX = turnedX(poseB, second.cornerX(0), second.cornerY(0));
  const armBY = turnedY(poseB, second.cornerX(0), second.cornerY(0));
  const apartX = armBX + poseB.x - poseA.x - armAX;
  const apartY = armBY + poseB.y - poseA.y - armAY;
  const x = apartX + b.shiftX - b.shiftAngle * armBY - a.shiftX + a.shiftAngle * armAY;
  const y = apartY + b.shiftY + b.shiftAngle * armBX - a.shiftY - a.shiftAngle * armAX;
  const velocityX = b.velocityX - b.spin * armBY - a.velocityX + a.spin * armAY;
  const velocityY = b.velocityY + b.spin * armBX - a.velocityY - a.spin * armAX;
  const radii = first.radius + second.radius;
  const speedSquared = velocityX * velocityX + velocityY * velocityY;
  const along = x * velocityX + y * velocityY;
  const discriminant = along * along - speedSquared * (x * x + y * y - radii * radii);
  const meeting = (-along - sqrt(max(discriminant, 0))) / speedSquared;
  const lastImpact = max(a.lastImpact, b.lastImpact);
  const time = max(meeting, lastImpact);
  if (!(time > -max(a.span, b.span) && time < 2 * state.seconds)) return;
  if (time === meeting && discriminant <= 0 && time < 0) return;

  const span = lengthOf(x + velocityX * time, y + velocityY * time);
  const normalX = (x + velocityX * time) / span;
  const normalY = (y + velocityY * time) / span;
  // Where that normal is not the corner's own, the circle met a face beside it, or will.
  if (lowestCorner(first, -localX(poseA, normalX, normalY), -localY(poseA, normalX, normalY)) !== corner)
    return;
  note(contact, true);
  const separation = normalX * apartX + normalY * apartY - radii;
  manifold.normalX = f32(normalX);
  manifold.normalY = f32(normalY);
  point.separation = f32(separation);
  point.anchorAX = f32(armAX + normalX * (first.radius + separation / 2));
  point.anchorAY = f32(armAY + normalY * (first.radius + separation / 2));
  point.anchorBX = f32(armBX - normalX * (second.radius + separation / 2));
  point.anchorBY = f32(armBY - normalY * (second.radius + separation / 2));
}
