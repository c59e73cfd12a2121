// Shapes that were put inside each other, and hinges that were saved open, are mended by moving the bodies. A push
// would leave them with speed. The rows are those of an impact, with displacements in place of velocities.
import { greater, lesser } from "../extremes";
import { AWAKE_SET, Contact, ContactPoint, NONE, PLANE } from "./box2d";
import { AT_SEAM, contactOf, IS_PARTING, isTouching, loadOf, note, speedAlong } from "./contacts";
import { lengthOf } from "./geometry";
import { addJointsOf, jointAt, moverOf } from "./joints";
import { turn } from "./movers";
import { addRow, beginGroup, isInGroup, join, memberAt, rowAt, solveRows } from "./rows";
import { BodyRecord, JointRecord, Mover, moverAt, state, Word } from "./state";
import { EARTH_GRAVITY, METRE_A_SECOND, MILLIMETRE } from "./units";

/** An overlap is parted if it begins deeper than this. A load can press shapes in as far. */
const NEW_OVERLAP: f64 = 2 * MILLIMETRE;
/** It is then parted down to this depth, unless it bears a load. */
const PARTED: f64 = 0.5 * MILLIMETRE;
/** Two shapes part at this speed, */
const PARTING_SPEED: f64 = METRE_A_SECOND;
/** and no body moves more than this many times as far as the rows ask, however many part in a line. */
const MOST_LEVERAGE: f64 = 3;
/** Radians in one solve. The rows hold only for small turns. */
const MOST_TURN: f64 = 0.03;
/** Bodies that are merely in the way are moved too, up to this many in a group. The rest stand fast. */
const MOST_BYSTANDERS = 32;
const MOST_PASSES = 20;
/** Of the masses of two bodies that may be parted sideways. A small one leaves a large one by the shortest way. */
const MOST_LEVEL_RATIO: f64 = 4;
/** A body that is moved by less in a solve is stuck, and may sleep. */
const LEAST_MOVE: f64 = 0.01 * MILLIMETRE;

function depthOf(contact: Contact): f64 {
  const manifold = contact.manifold;
  return -lesser(manifold.point(0).separation, manifold.point(manifold.count - 1).separation);
}

/** `NONE` for a loose body, and for a plane, through which nothing is ever let. */
function linkageOf(mover: Mover, shapeId: i32): i32 {
  if (mover.inverseMass === 0) return state.world.shape(shapeId).type === PLANE ? NONE : 0;
  return mover.isJoined ? mover.record.linkage : NONE;
}

function speedAt(contact: Contact, point: ContactPoint): f64 {
  return lengthOf(speedAlong(contact, point, 1, 0), speedAlong(contact, point, 0, 1));
}

function wasJustPlaced(shapeId: i32): bool {
  return state.bodies.at<BodyRecord>(state.world.shape(shapeId).bodyId).placedAfter === state.step - 1;
}

/** Only an edit makes one, or the parting of another. What the shapes have driven into each other is Box2D's to push out. */
function isStrayOverlap(contact: Contact): bool {
  const depth = depthOf(contact);
  if (depth < PARTED) return false;
  const a = moverAt(contact.indexA);
  const b = moverAt(contact.indexB);
  if (a.isClosing || b.isClosing) return true;
  // Where joints hold one shape to the other, the overlap is put to the test of solvers/rigid/lodging.ts.
  const linkage = linkageOf(a, contact.shapeIdA);
  if (linkage !== NONE && linkage === linkageOf(b, contact.shapeIdB)) return false;
  if (contact.flags & IS_PARTING) return depth > NEW_OVERLAP || loadOf(contact) < EARTH_GRAVITY;
  const first = contact.manifold.point(0);
  const last = contact.manifold.point(contact.manifold.count - 1);
  const wasPushedIn = (a.wasParted || b.wasParted) && loadOf(contact) < EARTH_GRAVITY;
  if (!wasPushedIn && !wasJustPlaced(contact.shapeIdA) && !wasJustPlaced(contact.shapeIdB)) return false;
  const travel = 2 * greater(a.span, b.span) * greater(speedAt(contact, first), speedAt(contact, last));
  return depth - travel > (wasPushedIn ? 2 * PARTED : NEW_OVERLAP);
}

/** Box2D is shown a stray overlap as a touch, so it keeps the shapes from sinking deeper, and no more. */
export function noticeOverlap(contact: Contact): void {
  if (!isStrayOverlap(contact)) {
    contact.flags &= ~IS_PARTING;
    return;
  }
  contact.flags |= IS_PARTING;
  // Two circles with one centre have no normal.
  if (contact.manifold.normalX === 0 && contact.manifold.normalY === 0)
    contact.manifold.normalX = moverAt(contact.indexB).bodyId > moverAt(contact.indexA).bodyId ? 1 : -1;
  state.overlaps.append<Word>().value = changetype<usize>(contact);
  note(contact, true);
  for (let index = 0; index < contact.manifold.count; index++) {
    const point = contact.manifold.point(index);
    point.separation = max(point.separation, 0);
  }
}

/** Parts two like bodies sideways if they overlap by more than their difference in height, since stacking them would take energy. */
function addLevelRow(contact: Contact, a: Mover, b: Mover): bool {
  const gravity = lengthOf(state.world.gravityX, state.world.gravityY);
  if (a.inverseMass === 0 || b.inverseMass === 0 || gravity === 0) return false;
  if (greater(a.inverseMass, b.inverseMass) > MOST_LEVEL_RATIO * lesser(a.inverseMass, b.inverseMass))
    return false;
  const upX = -state.world.gravityX / gravity;
  const upY = -state.world.gravityY / gravity;
  const apartX = f64(b.sim.x) - a.sim.x;
  const apartY = f64(b.sim.y) - a.sim.y;
  const isUpright = abs(contact.manifold.normalX * upX + contact.manifold.normalY * upY) > Math.SQRT1_2;
  if (!isUpright || abs(apartX * upX + apartY * upY) > depthOf(contact)) return false;
  const side = apartX * upY - apartY * upX;
  const sign: f64 = (side === 0 ? b.bodyId > a.bodyId : side > 0) ? 1 : -1;
  const row = addRow(a, b, sign * upY, -sign * upX, 0, 0);
  row.least = 0;
  row.target = PARTING_SPEED * state.seconds;
  return true;
}

function addContact(contact: Contact, a: Mover, b: Mover): void {
  const isParting = (contact.flags & IS_PARTING) !== 0;
  if (isParting && addLevelRow(contact, a, b)) return;
  const manifold = contact.manifold;
  const x: f64 = manifold.normalX;
  const y: f64 = manifold.normalY;
  const depth = depthOf(contact);
  // The deeper point parts faster, so that both come out together.
  const pace = isParting ? lesser(1, (PARTING_SPEED * state.seconds) / depth) : 0;
  for (let index = 0; index < manifold.count; index++) {
    const point = manifold.point(index);
    const row = addRow(
      a,
      b,
      x,
      y,
      point.anchorAX * y - point.anchorAY * x,
      point.anchorBX * y - point.anchorBY * x,
    );
    row.least = 0;
    row.target = -point.separation * (point.separation < 0 ? pace : 1);
    row.isBlock = index + 1 < manifold.count;
  }
}

function isClosing(record: JointRecord): bool {
  return record.closingX !== 0 || record.closingY !== 0;
}

/** A hinge is closed even if that draws its bodies into each other. */
function areClosing(mover: Mover, other: Mover): bool {
  for (let key = mover.body.firstJointKey; key !== NONE; key = state.world.jointEntry(key).nextKey(key)) {
    const joint = jointAt(key);
    if (
      isClosing(state.joints.at<JointRecord>(joint.id)) &&
      moverOf(key & 1 ? joint.bodyIdA : joint.bodyIdB) === other
    )
      return true;
  }
  return false;
}

function gather(seed: Mover): void {
  const world = state.world;
  let bystanders = 0;
  beginGroup();
  join(seed);
  for (let index = 0; index < state.members.count; index++) {
    const mover = memberAt(index).mover;
    mover.visit = state.group;
    for (let key = mover.body.firstContactKey; key !== NONE; key = world.contactEntry(key).nextKey(key)) {
      if (!isTouching(world.contactEntry(key))) continue;
      const contact = contactOf(world.contactEntry(key));
      let other = moverAt(key & 1 ? contact.indexA : contact.indexB);
      if (other.visit === state.group || contact.flags & AT_SEAM) continue;
      if (other.inverseMass > 0 && areClosing(mover, other)) continue;
      if (isInGroup(other) || contact.flags & IS_PARTING || bystanders++ < MOST_BYSTANDERS) join(other);
      if (!isInGroup(other) || other.inverseMass === 0) other = moverAt(NONE);
      addContact(contact, key & 1 ? other : mover, key & 1 ? mover : other);
    }
    const first = state.rows.count;
    if (mover.isJoined) addJointsOf(mover, i32.MAX_VALUE);
    for (let added = first; added < state.rows.count; added++) {
      const row = rowAt(added);
      row.target = row.x * row.joint.closingX + row.y * row.joint.closingY;
      // A motor has no say in it.
      if (row.least === -row.most && row.most < Infinity) row.softness = 0;
    }
  }
}

function partGroup(seed: Mover, firstGroup: i32): void {
  if (seed.inverseMass === 0 || seed.group >= firstGroup) return;
  gather(seed);
  let asked: f64 = 0;
  for (let index = 0; index < state.rows.count; index++) {
    const row = rowAt(index);
    asked = greater(asked, row.least < 0 ? abs(row.target) : row.target);
  }
  solveRows(MOST_PASSES);
  let excess: f64 = 1;
  for (let index = 0; index < state.members.count; index++) {
    const mover = memberAt(index).mover;
    if (asked > 0)
      excess = greater(excess, lengthOf(mover.velocityX, mover.velocityY) / (MOST_LEVERAGE * asked));
    excess = greater(excess, abs(mover.spin) / MOST_TURN);
  }
  for (let index = 0; index < state.members.count; index++) {
    const mover = memberAt(index).mover;
    mover.state.movedX += f32(mover.velocityX / excess);
    mover.state.movedY += f32(mover.velocityY / excess);
    turn(mover.state, mover.spin / excess);
    const move = lengthOf(mover.velocityX, mover.velocityY) + abs(mover.spin) * mover.record.lever;
    mover.record.wasParted = move / excess > LEAST_MOVE;
    stop(mover);
  }
}

function stop(mover: Mover): void {
  mover.velocityX = 0;
  mover.velocityY = 0;
  mover.spin = 0;
}

/** Call it after Box2D's solve, with the true separations restored. It uses up the movers' velocities. */
export function part(): void {
  if (state.overlaps.count + state.closings.count === 0) return;
  for (let index = 0; index < state.world.awakeCount; index++) stop(moverAt(index));
  const firstGroup = state.group + 1;
  for (let index = 0; index < state.overlaps.count; index++) {
    const contact = changetype<Contact>(state.overlaps.at<Word>(index).value);
    partGroup(moverAt(contact.indexA), firstGroup);
    partGroup(moverAt(contact.indexB), firstGroup);
  }
  for (let index = 0; index < state.closings.count; index++) {
    const key = 2 * i32(state.closings.at<Word>(index).value);
    if (state.world.jointEntry(key).setIndex !== AWAKE_SET) continue;
    partGroup(moverOf(jointAt(key).bodyIdA), firstGroup);
    partGroup(moverOf(jointAt(key).bodyIdB), firstGroup);
  }
  state.overlaps.count = 0;
}

/** The bodies of an open hinge are being parted from the start. */
export function noticeClosings(): void {
  for (let index = 0; index < state.closings.count; index++) {
    const key = 2 * i32(state.closings.at<Word>(index).value);
    if (state.world.jointEntry(key).setIndex !== AWAKE_SET) continue;
    const a = moverOf(jointAt(key).bodyIdA);
    const b = moverOf(jointAt(key).bodyIdB);
    a.wasParted = a.isClosing = a.inverseMass > 0;
    b.wasParted = b.isClosing = b.inverseMass > 0;
  }
}

export function forgetClosings(): void {
  for (let index = 0; index < state.closings.count; index++) {
    const record = state.joints.at<JointRecord>(i32(state.closings.at<Word>(index).value));
    record.closingX = 0;
    record.closingY = 0;
  }
  state.closings.count = 0;
}
