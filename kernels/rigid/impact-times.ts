// When, within a step, the shapes of a contact meet, and a queue of contacts in that order. Times count from the
// start of the step. They are negative where shapes met during the last one, and have sunk into each other since.
import { greater, lesser, within } from "../extremes";
import { strengthOf } from "./blows";
import { Contact, ContactPoint, NONE, SUBSTEPS_AHEAD } from "./box2d";
import {
  approachOf,
  contactOf,
  FAR_APART,
  gapOf,
  hardestApproachOf,
  isTouching,
  loadOf,
  restitutionOf,
} from "./contacts";
import { isInPile } from "./piles";
import { aimRoundContact } from "./rounds";
import { Mover, moverAt, state } from "./state";
import { EARTH_GRAVITY, METRE_A_SECOND } from "./units";

/** Shapes that their weight presses together bounce only above this speed, so that bouncing ends. */
const PRESSED_BOUNCE_SPEED: f64 = 0.25 * METRE_A_SECOND;
/** Shapes that nothing presses together bounce above this one, so that a gas keeps its energy. */
export const LEAST_BOUNCE_SPEED: f64 = 0.001 * METRE_A_SECOND;
/** An overlap that took more than this many steps' approach was not made by it. */
const STEPS_BEHIND: f64 = 1.5;

/** A body that is this many times as heavy as another is a load on it. */
const LOAD_RATIO: f64 = 10;

export const NEVER: f64 = Infinity;

/** How fast the approach grows. Only a free body's acceleration is known. */
function closingOf(contact: Contact): f64 {
  const a = moverAt(contact.indexA);
  const b = moverAt(contact.indexB);
  const manifold = contact.manifold;
  return (
    (a.isFree ? manifold.normalX * a.accelerationX + manifold.normalY * a.accelerationY : 0) -
    (b.isFree ? manifold.normalX * b.accelerationX + manifold.normalY * b.accelerationY : 0)
  );
}

/** The least speed of approach at which a contact bounces. */
export function bounceSpeedOf(contact: Contact): f64 {
  if (state.bounceSpeed >= 0) return greater(state.bounceSpeed, LEAST_BOUNCE_SPEED);
  const a = moverAt(contact.indexA);
  const b = moverAt(contact.indexB);
  // A linkage presses its parts together with forces that are not known here.
  if (a.isLinked || b.isLinked) return PRESSED_BOUNCE_SPEED;
  const manifold = contact.manifold;
  const pressing =
    (a.isLoaded ? 0 : manifold.normalX * a.accelerationX + manifold.normalY * a.accelerationY) -
    (b.isLoaded ? 0 : manifold.normalX * b.accelerationX + manifold.normalY * b.accelerationY);
  const share = greater(pressing, loadOf(contact)) / EARTH_GRAVITY;
  return within(share * PRESSED_BOUNCE_SPEED, LEAST_BOUNCE_SPEED, PRESSED_BOUNCE_SPEED);
}

/** The depth to which a load has pressed a point is no part of an impact. */
function freeGapOf(contact: Contact, point: ContactPoint): f64 {
  return gapOf(contact, point) - (point.normalImpulse > 0 ? lesser(point.separation, 0) : 0);
}

/** s(t) = s − u·t − ½·a·t² */
export function gapAt(contact: Contact, point: ContactPoint, time: f64): f64 {
  return freeGapOf(contact, point) - time * (approachOf(contact, point) + (closingOf(contact) * time) / 2);
}

export function approachAt(contact: Contact, point: ContactPoint, time: f64): f64 {
  return approachOf(contact, point) + closingOf(contact) * time;
}

/**
 * The solver that pushes a coupled body has reckoned with its contacts as ones that do not bounce. Where the other body
 * is a load on it, a bounce would fling it into the matter that it lies on.
 */
function isLeftToCoupling(contact: Contact, own: Mover, other: Mover): bool {
  if (own.inverseMass === 0 || !own.record.isCoupled) return false;
  return loadOf(contact) > 0 || (other.inverseMass > 0 && own.inverseMass > LOAD_RATIO * other.inverseMass);
}

/** E = ½·μ·u², for the reduced mass μ. */
export function mayBreak(contact: Contact, a: Mover, b: Mover): bool {
  const strength = strengthOf(contact);
  if (strength === Infinity) return false;
  const approach = hardestApproachOf(contact);
  return approach * abs(approach) > 2 * strength * (a.inverseMass + b.inverseMass);
}

/** s(t) = 0 at  t = 2·s / (u + √(u² + 2·a·s)) */
export function timeOfImpact(contact: Contact): f64 {
  const a = moverAt(contact.indexA);
  const b = moverAt(contact.indexB);
  const isLeft =
    isInPile(contact, a, b, PRESSED_BOUNCE_SPEED) ||
    isLeftToCoupling(contact, a, b) ||
    isLeftToCoupling(contact, b, a);
  if (isLeft && !mayBreak(contact, a, b)) return NEVER;
  const closing = closingOf(contact);
  let first = NEVER;
  for (let index = 0; index < contact.manifold.count; index++) {
    const point = contact.manifold.point(index);
    if (point.separation === FAR_APART) continue;
    const approach = approachOf(contact, point);
    if (approach <= LEAST_BOUNCE_SPEED && closing <= 0) continue;
    const gap = freeGapOf(contact, point);
    const squared = approach * approach + 2 * closing * gap;
    if (gap > 0 ? squared <= 0 : approach <= 0) continue;
    let time = (2 * gap) / (approach + sqrt(greater(squared, 0)));
    if (time < -STEPS_BEHIND * greater(a.span, b.span)) time = 0;
    time = greater(time, greater(a.lastImpact, b.lastImpact));
    if (!(time < lesser(first, state.seconds + SUBSTEPS_AHEAD * state.substepSeconds))) continue;
    const speed = approach + closing * time;
    // Box2D is left the gentle impacts that do not bounce.
    if (speed > (restitutionOf(contact) > 0 ? bounceSpeedOf(contact) : PRESSED_BOUNCE_SPEED)) first = time;
  }
  return first;
}

@unmanaged
class Entry {
  time: f64;
  contact: Contact;
}

function entryAt(index: i32): Entry {
  return state.queue.at<Entry>(index);
}

function put(index: i32, time: f64, contact: Contact): void {
  entryAt(index).time = time;
  entryAt(index).contact = contact;
}

/** The queue is a binary heap. */
export function enqueue(contact: Contact): void {
  const time = timeOfImpact(contact);
  if (time === NEVER) return;
  let index = state.queue.count;
  state.queue.append<Entry>();
  for (; index > 0 && entryAt((index - 1) >> 1).time > time; index = (index - 1) >> 1)
    put(index, entryAt((index - 1) >> 1).time, entryAt((index - 1) >> 1).contact);
  put(index, time, contact);
}

/** For a body whose motion has changed. */
export function enqueueContactsOf(mover: Mover): void {
  const world = state.world;
  for (let key = mover.body.firstContactKey; key !== NONE; key = world.contactEntry(key).nextKey(key)) {
    if (!isTouching(world.contactEntry(key))) continue;
    const contact = contactOf(world.contactEntry(key));
    aimRoundContact(contact, true);
    enqueue(contact);
  }
}

export function firstTime(): f64 {
  return entryAt(0).time;
}

export function dequeue(): Contact {
  const first = entryAt(0).contact;
  const count = --state.queue.count;
  const time = entryAt(count).time;
  let index = 0;
  for (let child = 1; child < count; child = 2 * index + 1) {
    if (child + 1 < count && entryAt(child + 1).time < entryAt(child).time) child++;
    if (entryAt(child).time >= time) break;
    put(index, entryAt(child).time, entryAt(child).contact);
    index = child;
  }
  put(index, time, entryAt(count).contact);
  return first;
}
