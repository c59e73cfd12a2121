// The order of one solve. Box2D finds the contacts, and hands each of its tasks to `enqueueTask`. The task that
// solves them is run between a pass of ours before it and one after it.

import { applyBackstops } from "./backstops";
import {
  AWAKE_SET,
  COLLIDE_TASK_SLOT,
  COLORS,
  Contact,
  ContactPoint,
  Manifold,
  NONE,
  runTask,
  SOLVER_TASK_SLOT,
  TREE_TASK_SLOT,
  Worker,
  World,
} from "./box2d";
import {
  AT_SEAM,
  hardestApproachOf,
  IS_PARTING,
  LEAST_LOAD,
  loadOf,
  mixFrictions,
  restoreNotes,
  speedAlong,
} from "./contacts";
import { enqueue, LEAST_BOUNCE_SPEED } from "./impact-times";
import { hideRebounds, resolveImpacts } from "./impacts";
import { surveyJoints } from "./joints";
import { catchUp, finishFlight, gatherMovers, scatterMovers, undoRashCatchUps } from "./movers";
import { forgetClosings, noticeClosings, noticeOverlap, part } from "./parting";
import { applyPauses } from "./pauses";
import { aimRoundContact } from "./rounds";
import { mendSeam } from "./seams";
import { moverAt, state, surfaceOf, Word } from "./state";
import { finishSweep, prepareSweep } from "./sweeps";
import { collideAll, solveAll } from "./threads";
import { METRE, METRE_A_SECOND, SECOND } from "./units";

/** Surfaces that slip more slowly hold with their static friction. */
const STICKING_SPEED: f64 = 0.001 * METRE_A_SECOND;
/** A contact that was no seam is looked at again if it is met faster than this. */
const SEAM_SPEED: f64 = 0.05 * METRE_A_SECOND;

function setSurface(contact: Contact): void {
  const a = surfaceOf(contact.shapeIdA);
  const b = surfaceOf(contact.shapeIdB);
  const manifold = contact.manifold;
  contact.isRound = a.isCircle || b.isCircle;
  contact.friction = mixFrictions(a.friction, b.friction);
  if (a.staticFriction === a.friction && b.staticFriction === b.friction) return;
  const slip =
    speedAlong(contact, manifold.point(0), manifold.normalY, -manifold.normalX) - contact.conveyorSpeed;
  if (abs(slip) < STICKING_SPEED)
    contact.friction = max(contact.friction, mixFrictions(a.staticFriction, b.staticFriction));
}

function leverageOf(point: ContactPoint): f32 {
  return (
    point.anchorAX * point.anchorAX +
    point.anchorAY * point.anchorAY +
    point.anchorBX * point.anchorBX +
    point.anchorBY * point.anchorBY
  );
}

/** Box2D solves two points one after the other, in the order of the outline. This order is the same in a mirror. */
function orderPoints(manifold: Manifold): void {
  if (manifold.count > 1 && leverageOf(manifold.point(0)) > leverageOf(manifold.point(1)))
    manifold.swapPoints();
}

function isNew(contact: Contact): bool {
  return (
    !contact.manifold.point(0).persisted || !contact.manifold.point(contact.manifold.count - 1).persisted
  );
}

/** Gives every contact its friction, and lists those that are not simply at rest. */
function surveyContacts(): void {
  const world = state.world;
  state.watched.count = 0;
  state.grounded.count = 0;
  for (let color = 0; color < COLORS; color++) {
    for (let index = 0, count = world.contactCount(color); index < count; index++) {
      const contact = world.contact(color, index);
      const a = moverAt(contact.indexA);
      const b = moverAt(contact.indexB);
      const isLoaded = loadOf(contact) > LEAST_LOAD;
      orderPoints(contact.manifold);
      setSurface(contact);
      if (contact.indexA === NONE || contact.indexB === NONE)
        state.grounded.append<Word>().value = changetype<usize>(contact);
      a.touches++;
      b.touches++;
      if (isLoaded) {
        a.isLoaded = true;
        b.isLoaded = true;
        if (a.inverseMass > 0 && b.inverseMass > 0) a.isPiled = b.isPiled = true;
      }
      const isStill =
        (contact.flags & (AT_SEAM | IS_PARTING)) === 0 &&
        !isNew(contact) &&
        !a.wasParted &&
        !b.wasParted &&
        hardestApproachOf(contact) < LEAST_BOUNCE_SPEED;
      // A free body may yet fall onto the contact. One that is not yet known to be loaded is taken to be free.
      if (!isStill || a.isFree || b.isFree) state.watched.append<Word>().value = changetype<usize>(contact);
    }
  }
}

function watchedAt(index: i32): Contact {
  return changetype<Contact>(state.watched.at<Word>(index).value);
}

function mendContacts(): void {
  for (let index = 0; index < state.watched.count; index++) {
    const contact = watchedAt(index);
    if ((contact.flags & AT_SEAM) === 0) noticeOverlap(contact);
  }
  for (let index = 0; index < state.watched.count; index++) {
    const contact = watchedAt(index);
    if (contact.flags & IS_PARTING) continue;
    const wasAtSeam = (contact.flags & AT_SEAM) !== 0;
    if (wasAtSeam || isNew(contact) || hardestApproachOf(contact) > SEAM_SPEED) mendSeam(contact);
    if (wasAtSeam && (contact.flags & AT_SEAM) === 0) noticeOverlap(contact);
  }
  for (let index = 0; index < state.watched.count; index++) aimRoundContact(watchedAt(index), false);
}

/** Box2D follows a separation through both anchors, and the far one of a long static shape would round it coarsely. */
function dropStaticAnchors(): void {
  for (let index = 0; index < state.grounded.count; index++) {
    const contact = changetype<Contact>(state.grounded.at<Word>(index).value);
    for (let each = 0; each < contact.manifold.count; each++) {
      const point = contact.manifold.point(each);
      if (contact.indexA === NONE) point.anchorAX = point.anchorAY = 0;
      else point.anchorBX = point.anchorBY = 0;
    }
  }
}

function beforeSolve(): void {
  gatherMovers();
  surveyJoints();
  noticeClosings();
  surveyContacts();
  catchUp();
  mendContacts();
  for (let index = 0; index < state.watched.count; index++) enqueue(watchedAt(index));
  resolveImpacts();
  undoRashCatchUps();
  resolveImpacts();
  scatterMovers();
  hideRebounds();
  dropStaticAnchors();
}

function afterSolve(): void {
  restoreNotes();
  for (let index = 0; index < state.movers.count; index++) finishFlight(moverAt(index));
  applyPauses();
  applyBackstops();
  part();
  for (let index = 0; index < state.movers.count; index++) prepareSweep(moverAt(index));
}

/** It stands in Box2D's table in place of `runTask`. */
export function enqueueTask(task: i32, count: i32, range: i32, context: usize, user: usize): usize {
  if (task === TREE_TASK_SLOT) {
    state.world = changetype<World>(context);
    state.world.hitFilterSlot = state.hitFilterSlot;
  }
  if (task === COLLIDE_TASK_SLOT) {
    collideAll(count, context);
    return 0;
  }
  if (task !== SOLVER_TASK_SLOT) return runTask(task, count, range, context, user);
  // It is enqueued once for each thread, and the first does for all.
  const worker = changetype<Worker>(context);
  if (worker.index > 0) return 0;
  const step = worker.step;
  state.seconds = step.seconds;
  state.substepSeconds = step.substepSeconds;
  beforeSolve();
  solveAll(worker);
  afterSolve();
  state.time += state.seconds;
  return 0;
}

// What holds a body, as `finishSolve` reports it.
export const IS_LOOSE: i32 = 0;
export const IS_HELD: i32 = 1;
export const IS_BEING_PARTED: i32 = 2;

/** The doubles of a body: its handle's index, x, y, cosine, sine, the x and y of its velocity, its spin, and what holds it. */
export const MOVE_NUMBERS: i32 = 9;

/** Call it after Box2D's step. Writes the moves of the bodies that were awake, in SI units, and returns how many. */
export function finishSolve(): i32 {
  const count = state.movers.count;
  state.movers.count = 0;
  forgetClosings();
  state.moves.reserve(8 * MOVE_NUMBERS * count);
  for (let index = 0; index < count; index++) {
    const mover = moverAt(index);
    finishSweep(mover);
    const body = mover.body;
    const sim = state.world.sim(body.setIndex, body.localIndex);
    const own = state.world.state(body.localIndex);
    const isAwake = body.setIndex === AWAKE_SET;
    const move = state.moves.data + 8 * MOVE_NUMBERS * index;
    store<f64>(move, mover.bodyId + 1, 0);
    store<f64>(move, (f64(sim.x) + mover.record.residualX) / METRE, 8);
    store<f64>(move, (f64(sim.y) + mover.record.residualY) / METRE, 16);
    store<f64>(move, sim.cosine, 24);
    store<f64>(move, sim.sine, 32);
    store<f64>(move, isAwake ? own.velocityX / METRE_A_SECOND : 0, 40);
    store<f64>(move, isAwake ? own.velocityY / METRE_A_SECOND : 0, 48);
    store<f64>(move, isAwake ? own.spin * SECOND : 0, 56);
    store<f64>(
      move,
      mover.record.wasParted ? IS_BEING_PARTED : mover.isJoined || mover.isTouched ? IS_HELD : IS_LOOSE,
      64,
    );
  }
  return count;
}
