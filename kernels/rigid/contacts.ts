// What every part of the kernel asks of a contact.
import { greater } from "../extremes";
import { Contact, ContactEntry, ContactPoint, NONE } from "./box2d";
import { moverAt, state, surfaceOf } from "./state";
import { EARTH_GRAVITY, METRE } from "./units";

// Our bits of `Contact.flags`.
/** Its normal came from a corner or a face that lies at a seam. */
export const AT_SEAM: u32 = 1;
/** Its shapes overlap, and not by having run into each other. They are moved apart, and gain no speed. */
export const IS_PARTING: u32 = 2;

/** Of the friction and the restitution between two shapes that leave them unset. */
export const UNSET_VALUE: f32 = 0.5;
/** A contact bears a load if that alone would accelerate its bodies by more than this. Balls that hang side by side bear none. */
export const LEAST_LOAD: f64 = 0.05 * EARTH_GRAVITY;
/** A separation at which Box2D ignores a point. */
export const FAR_APART: f32 = f32(1e4 * METRE);

/** A value that was set wins over one that was not. scene/friction.ts has the same rules. */
export function mixFrictions(a: f32, b: f32): f32 {
  if (a === b) return a < 0 ? UNSET_VALUE : a;
  return a < 0 ? b : b < 0 ? a : sqrt(a * b);
}

export function restitutionOf(contact: Contact): f64 {
  const larger = max(surfaceOf(contact.shapeIdA).restitution, surfaceOf(contact.shapeIdB).restitution);
  return larger < 0 ? UNSET_VALUE : larger;
}

export function isTouching(entry: ContactEntry): bool {
  return entry.color !== NONE;
}

export function contactOf(entry: ContactEntry): Contact {
  return state.world.contact(entry.color, entry.localIndex);
}

/** The acceleration that the last force of a contact would give its bodies against each other. */
export function loadOf(contact: Contact): f64 {
  const manifold = contact.manifold;
  const impulse =
    manifold.point(0).normalImpulse + (manifold.count > 1 ? manifold.point(1).normalImpulse : 0);
  return (
    (impulse * (moverAt(contact.indexA).inverseMass + moverAt(contact.indexB).inverseMass)) /
    state.substepSeconds
  );
}

/** How fast the second body's point moves against the first's, in a direction. */
export function speedAlong(contact: Contact, point: ContactPoint, x: f64, y: f64): f64 {
  const a = moverAt(contact.indexA);
  const b = moverAt(contact.indexB);
  return (
    x * (b.velocityX - b.spin * point.anchorBY - a.velocityX + a.spin * point.anchorAY) +
    y * (b.velocityY + b.spin * point.anchorBX - a.velocityY - a.spin * point.anchorAX)
  );
}

export function approachOf(contact: Contact, point: ContactPoint): f64 {
  return -speedAlong(contact, point, contact.manifold.normalX, contact.manifold.normalY);
}

export function hardestApproachOf(contact: Contact): f64 {
  const manifold = contact.manifold;
  const approach = approachOf(contact, manifold.point(0));
  return manifold.count > 1 ? greater(approach, approachOf(contact, manifold.point(1))) : approach;
}

/** The separation at the start of the step, once the bodies are shifted. */
export function gapOf(contact: Contact, point: ContactPoint): f64 {
  const a = moverAt(contact.indexA);
  const b = moverAt(contact.indexB);
  const manifold = contact.manifold;
  return (
    point.separation +
    manifold.normalX * (b.shiftX - b.shiftAngle * point.anchorBY - a.shiftX + a.shiftAngle * point.anchorAY) +
    manifold.normalY * (b.shiftY + b.shiftAngle * point.anchorBX - a.shiftY - a.shiftAngle * point.anchorAX)
  );
}

/** A point as it was before the kernel changed it or its bodies. */
@unmanaged
class Note {
  point: ContactPoint;
  contact: Contact;
  separation: f32;
  approach: f32;
}

/** The solve may be shown other separations. Afterwards the points get back these, and these speeds of approach. */
export function note(contact: Contact, isApproaching: bool): void {
  for (let index = 0; index < contact.manifold.count; index++) {
    const point = contact.manifold.point(index);
    const entry = state.notes.append<Note>();
    entry.point = point;
    entry.contact = contact;
    entry.separation = point.separation;
    entry.approach = isApproaching ? f32(approachOf(contact, point)) : 0;
  }
}

/** Where a point has several notes, the first separation and the hardest approach stay. */
export function restoreNotes(): void {
  for (let index = 0; index < state.notes.count; index++)
    state.notes.at<Note>(index).point.normalVelocity = 0;
  for (let index = state.notes.count - 1; index >= 0; index--) {
    const entry = state.notes.at<Note>(index);
    entry.point.separation = entry.separation;
    entry.point.normalVelocity = min(entry.point.normalVelocity, -entry.approach);
  }
  state.notes.count = 0;
}

export { Note };
