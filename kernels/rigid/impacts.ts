// Impacts, one after another in the order of their times, before Box2D solves the step. Each takes in the joints and
// the supports of its bodies. It follows Poisson's law: the impulses that stop the approach, and then e times as much
// again. What merely touches is struck by a later impact, which is how an impulse runs through Newton's cradle.
import { greater, lesser, within } from "../extremes";
import { addKicks, breaksScenery, noticeBlows } from "./blows";
import { CIRCLE, Contact, ContactPoint, NONE, PLANE } from "./box2d";
import {
  approachOf,
  contactOf,
  FAR_APART,
  gapOf,
  isTouching,
  LEAST_LOAD,
  loadOf,
  mixFrictions,
  Note,
  note,
  restitutionOf,
} from "./contacts";
import { faceToward, lengthOf, localX, localY, SAME_DIRECTION } from "./geometry";
import {
  approachAt,
  bounceSpeedOf,
  dequeue,
  enqueueContactsOf,
  firstTime,
  gapAt,
  mayBreak,
  NEVER,
  timeOfImpact,
} from "./impact-times";
import { addJointsOf, recordImpulse } from "./joints";
import { isDueForPause, pauseIsland } from "./pauses";
import { addRow, beginGroup, isInGroup, join, memberAt, push, Row, rowAt, solveRows, speedOf } from "./rows";
import { Mover, moverAt, state, surfaceOf, Word } from "./state";
import { MILLIMETRE } from "./units";

/** Points that are this near at the time of an impact take part in it. */
const TOUCHING: f64 = 0.1 * MILLIMETRE;
/** A group takes in supports up to this many bodies, and joints or further impacts up to the second. Box2D absorbs the rest. */
const MOST_SUPPORTED = 8;
const MOST_MEMBERS = 32;
/** Passes over the rows in each half of an impact. A heavy ball on a light plank needs most of them. */
const MOST_PASSES = 40;
/** For two bodies in one step. Bodies that lose speed at each impact could otherwise rattle without end. */
const MOST_IMPACTS = 24;
/** The same, for one that may break a shape. Rattling splinters must not shield the rest of a pane. */
const MOST_BLOWS = 8 * MOST_IMPACTS;
/** An impact counts once more for each so many of its rows, which bounds the time that a step takes. */
const ROWS_OF_IMPACT = 4;
/** In a crowd, one that is less lively than this counts several times, since what follows from it soon fades. */
const LIVELY_RESTITUTION: f64 = 0.8;
const FADING_EFFORT = 4;
/** Radians by which a shift may turn a joint. Its square is the share of the energy that the joint then takes. */
const MOST_TURN: f64 = 0.015;
/** The most by which a held body's acceleration may change an impulse, as a share. */
const MOST_CORRECTION: f64 = 0.5;

/** Whether the contact is at a corner or the rim of its first shape, which then keeps it while the second slides by. */
function isFirstPointed(contact: Contact): bool {
  const first = state.world.shape(contact.shapeIdA);
  const second = state.world.shape(contact.shapeIdB);
  if (second.type === PLANE) return true;
  if (second.type === CIRCLE) return false;
  const pose = state.world.simOf(first.bodyId);
  const x = contact.manifold.normalX;
  const y = contact.manifold.normalY;
  return faceToward(first, localX(pose, x, y), localY(pose, x, y), SAME_DIRECTION) === NONE;
}

/** Both levers lead to where the point is at the time of the impact, so that angular momentum is kept. */
function addPointRow(contact: Contact, point: ContactPoint, x: f64, y: f64, time: f64): Row {
  const a = moverAt(contact.indexA);
  const b = moverAt(contact.indexB);
  const manifold = contact.manifold;
  const rise = (point.separation / 2) * (manifold.normalX * y - manifold.normalY * x);
  let leverA = point.anchorAX * y - point.anchorAY * x - rise;
  let leverB = point.anchorBX * y - point.anchorBY * x + rise;
  // The levers of two circles have been aimed already.
  if (contact.indexA !== NONE && contact.indexB !== NONE && !surfaceOf(contact.shapeIdA).isCircle) {
    const apartX = f64(b.sim.x) - a.sim.x + b.shiftX - a.shiftX + (b.velocityX - a.velocityX) * time;
    const apartY = f64(b.sim.y) - a.sim.y + b.shiftY - a.shiftY + (b.velocityY - a.velocityY) * time;
    if (isFirstPointed(contact)) leverB = leverA - (apartX * y - apartY * x);
    else leverA = leverB + (apartX * y - apartY * x);
  }
  return addRow(a, b, x, y, leverA, leverB);
}

/** Its points that touch at that time become rows. Two are one block, and share a row of friction. */
function addContact(contact: Contact, time: f64): void {
  const manifold = contact.manifold;
  const bounceSpeed = bounceSpeedOf(contact);
  let normals = 0;
  let last = manifold.point(0);
  let restitution: f64 = 0;
  for (let index = 0; index < manifold.count; index++) {
    const point = manifold.point(index);
    if (point.separation === FAR_APART || gapAt(contact, point, time) > TOUCHING) continue;
    if (approachAt(contact, point, time) > bounceSpeed) restitution = restitutionOf(contact);
    const row = addPointRow(contact, point, manifold.normalX, manifold.normalY, time);
    row.least = 0;
    row.contact = contact;
    row.point = point;
    last = point;
    normals++;
  }
  if (normals === 0) return;
  note(contact, true);
  for (let index = 1; index <= normals; index++) rowAt(state.rows.count - index).restitution = restitution;
  if (normals === 2) rowAt(state.rows.count - 2).isBlock = true;
  const friction = mixFrictions(surfaceOf(contact.shapeIdA).friction, surfaceOf(contact.shapeIdB).friction);
  if (friction === 0) return;
  const row = addPointRow(contact, last, manifold.normalY, -manifold.normalX, time);
  row.normals = normals;
  row.friction = friction;
  row.target = contact.conveyorSpeed;
}

function strikesAt(contact: Contact, time: f64): bool {
  for (let index = 0; index < contact.manifold.count; index++) {
    const point = contact.manifold.point(index);
    if (approachOf(contact, point) <= 0 || gapAt(contact, point, time) > TOUCHING) continue;
    if (approachAt(contact, point, time) > bounceSpeedOf(contact)) return true;
  }
  return false;
}

/** Gathers the group, and lists its contacts in `state.watched`. Returns the length of its shortest rope or rod. */
function gather(seed: Contact, time: f64): f64 {
  const world = state.world;
  let shortest: f64 = Infinity;
  beginGroup();
  join(moverAt(seed.indexA));
  join(moverAt(seed.indexB));
  state.watched.count = 0;
  state.watched.append<Word>().value = changetype<usize>(seed);
  for (let index = 0; index < state.members.count; index++) {
    const mover = memberAt(index).mover;
    if (mover.isJoined) shortest = lesser(shortest, addJointsOf(mover, MOST_MEMBERS));
    mover.visit = state.group;
    for (let key = mover.body.firstContactKey; key !== NONE; key = world.contactEntry(key).nextKey(key)) {
      const entry = world.contactEntry(key);
      if (!isTouching(entry)) continue;
      const contact = contactOf(entry);
      const other = moverAt(key & 1 ? contact.indexA : contact.indexB);
      if (contact === seed || other.visit === state.group) continue;
      const room = isInGroup(other) ? 0 : state.members.count;
      const isSupport = room < MOST_SUPPORTED && loadOf(contact) > LEAST_LOAD;
      if (!isSupport && !(room < MOST_MEMBERS && strikesAt(contact, time))) continue;
      join(other);
      state.watched.append<Word>().value = changetype<usize>(contact);
    }
  }
  return shortest;
}

/**
 * The share ρ of the solved impulses that is given. They change the kinetic energy by ρ·B + ρ²·C, with
 *   B = Σ λ·u      C = ½·Σ m·|Δv|²
 * so ρ ≤ −B/C gives out no more than came in. The shift by −Δv·t also does work against each body's forces F. That is
 * made up for, less what a free body's flight to the time of the impact has settled already. A held body counts half
 * a substep h more, since Box2D moves it that far ahead. Where e = 1, the total energy is then kept exactly:
 *   ρ = min(1, −B/C) + Σ F·Δv·(t + h/2) / B
 */
function shareToGive(time: f64, shiftTime: f64, mayGain: bool): f64 {
  let work: f64 = 0;
  for (let index = 0; index < state.rows.count; index++)
    work += rowAt(index).impulse * rowAt(index).startSpeed;
  if (!(work < 0)) return 0;
  let energy: f64 = 0;
  let correction: f64 = 0;
  for (let index = 0; index < state.members.count; index++) {
    const member = memberAt(index);
    const mover = member.mover;
    const x = mover.velocityX - member.velocityX;
    const y = mover.velocityY - member.velocityY;
    const spin = mover.spin - member.spin;
    const inertia = mover.inverseInertia > 0 ? 1 / mover.inverseInertia : 0;
    energy += ((x * x + y * y) / mover.inverseMass + inertia * spin * spin) / 2;
    if (mover.record.isCoupled) continue;
    const power =
      (mover.accelerationX * x + mover.accelerationY * y) / mover.inverseMass +
      inertia * mover.accelerationAngle * spin;
    correction += power * (shiftTime + (mover.isFree ? -time : state.substepSeconds / 2));
  }
  return (
    (mayGain ? 1 : lesser(1, -work / energy)) + within(correction / work, -MOST_CORRECTION, MOST_CORRECTION)
  );
}

/** A shift is straight, and joints swing in arcs. So where they turn fast, the impact is taken to happen nearer to now. */
function shiftTimeOf(time: f64, shortest: f64): f64 {
  if (shortest === 0) return 0;
  let turning: f64 = 0;
  for (let index = 0; index < state.members.count; index++) {
    const member = memberAt(index);
    const mover = member.mover;
    if (!mover.isJoined) continue;
    const speed = lengthOf(mover.velocityX - member.velocityX, mover.velocityY - member.velocityY);
    turning = greater(turning, greater(abs(mover.spin - member.spin), speed / shortest));
  }
  return turning * abs(time) > MOST_TURN ? copysign(MOST_TURN / turning, time) : time;
}

/** Takes the free members' velocities forward by a time. */
function fly(seconds: f64): void {
  for (let index = 0; index < state.members.count; index++) {
    const member = memberAt(index);
    const mover = member.mover;
    if (mover.isFree) {
      mover.velocityX += mover.accelerationX * seconds;
      mover.velocityY += mover.accelerationY * seconds;
    }
    member.velocityX = mover.velocityX;
    member.velocityY = mover.velocityY;
  }
}

function bounce(): bool {
  let most: f64 = 0;
  for (let index = 0; index < state.rows.count; index++) {
    const row = rowAt(index);
    if (row.restitution === 0) continue;
    most = greater(most, row.restitution);
    push(row, row.restitution * row.impulse);
    // If the rebound makes it approach again, that is a new impact.
    row.softness = 0;
  }
  if (most > 0) solveRows(MOST_PASSES);
  return most > 1;
}

function recordJointImpulses(share: f64): void {
  for (let index = 0; index < state.rows.count; index++) {
    const row = rowAt(index);
    if (changetype<usize>(row.joint) !== 0) recordImpulse(row.joint, row, share * row.impulse);
  }
}

/** Gathers the group and its rows, at the time of the impact. Returns what `gather` does. */
function setUp(seed: Contact, time: f64): f64 {
  const shortest = gather(seed, time);
  for (let index = 0; index < state.watched.count; index++)
    addContact(changetype<Contact>(state.watched.at<Word>(index).value), time);
  fly(time);
  for (let index = 0; index < state.rows.count; index++) rowAt(index).startSpeed = speedOf(rowAt(index));
  return shortest;
}

/** Takes back all that `setUp` and the rows have done. */
function takeBack(time: f64): void {
  for (let index = 0; index < state.members.count; index++) {
    const member = memberAt(index);
    member.mover.velocityX = member.velocityX;
    member.mover.velocityY = member.velocityY;
    member.mover.spin = member.spin;
  }
  fly(-time);
}

/** Box2D is not shown the contact, so that no joint feels it. */
function postpone(seed: Contact, time: f64): void {
  pauseIsland(memberAt(0).mover, time);
  for (let index = 0; index < seed.manifold.count; index++) seed.manifold.point(index).separation = FAR_APART;
}

/** A change of velocity Δv at the time t is the same as that change at the start, and a shift by −Δv·t. Returns whether there was any. */
function resolve(seed: Contact, time: f64): bool {
  const shortest = setUp(seed, time);
  solveRows(MOST_PASSES);
  const firstBlow = state.blows.count;
  const isBlow = noticeBlows();
  const mayWait = isDueForPause();
  if (isBlow && (mayWait || breaksScenery(firstBlow))) {
    addKicks(firstBlow);
    postpone(seed, time);
  }
  if (memberAt(0).mover.isPaused) {
    takeBack(time);
    return false;
  }
  const mayGain = !isBlow && bounce();
  const shiftTime = shiftTimeOf(time, shortest);
  const share = shareToGive(time, shiftTime, mayGain);
  recordJointImpulses(share);
  const effort = 1 + state.rows.count / ROWS_OF_IMPACT;
  const isFading = restitutionOf(seed) < LIVELY_RESTITUTION;
  for (let index = 0; index < state.members.count; index++) {
    const member = memberAt(index);
    const mover = member.mover;
    const x = share * (mover.velocityX - member.velocityX);
    const y = share * (mover.velocityY - member.velocityY);
    const spin = share * (mover.spin - member.spin);
    mover.velocityX = member.velocityX + x;
    mover.velocityY = member.velocityY + y;
    mover.spin = member.spin + spin;
    mover.shiftX -= x * shiftTime;
    mover.shiftY -= y * shiftTime;
    mover.shiftAngle -= spin * shiftTime;
    mover.lastImpact = greater(mover.lastImpact, time);
    mover.impacts += effort * (isFading && mover.touches > 2 ? FADING_EFFORT : 1);
  }
  fly(-time);
  return share > 0;
}

function isSpent(mover: Mover, most: i32): bool {
  return mover.impacts >= most || mover.inverseMass === 0;
}

export function resolveImpacts(): void {
  while (state.queue.count > 0) {
    const queued = firstTime();
    const contact = dequeue();
    const a = moverAt(contact.indexA);
    const b = moverAt(contact.indexB);
    const most = mayBreak(contact, a, b) ? MOST_BLOWS : MOST_IMPACTS;
    if (isSpent(a, most) && isSpent(b, most)) continue;
    // Every change to its bodies has queued it anew, so an entry of another time is stale.
    const time = timeOfImpact(contact);
    if (time === NEVER || time > queued) continue;
    if (!resolve(contact, time)) continue;
    for (let index = 0; index < state.members.count; index++) enqueueContactsOf(memberAt(index).mover);
  }
}

/** Shapes that have bounced may overlap until their speed parts them. Box2D must not push them out as well. */
export function hideRebounds(): void {
  for (let index = 0; index < state.notes.count; index++) {
    const entry = state.notes.at<Note>(index);
    const point = entry.point;
    if (entry.approach <= 0) continue;
    const depth = (point.normalImpulse > 0 ? lesser(entry.separation, 0) : 0) - gapOf(entry.contact, point);
    if (depth > 0) point.separation += f32(depth);
  }
}
