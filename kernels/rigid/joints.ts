// Joints as constraint rows. A spring has none, since it passes no impulse.
import {
  AWAKE_SET,
  COLORS,
  DISTANCE_JOINT,
  HINGE_JOINT,
  Joint,
  NONE,
  SLIDER_JOINT,
  SUBSTEPS_AHEAD,
  WELD_JOINT,
} from "./box2d";
import { lengthOf, turnedX, turnedY } from "./geometry";
import { addRow, isInGroup, join, Row, rowAt, speedOf } from "./rows";
import { JointRecord, Mover, moverAt, state } from "./state";
import { MILLIMETRE, SECOND } from "./units";

/** An impact is taken to last this long, where its impulse is set against a force. */
export const IMPACT_SECONDS: f64 = 0.01;
/** A rope or a slider this near its limit is at it. */
const AT_LIMIT: f64 = MILLIMETRE;

export function moverOf(bodyId: i32): Mover {
  const body = state.world.body(bodyId);
  return moverAt(body.setIndex === AWAKE_SET ? body.localIndex : NONE);
}

export function jointAt(key: i32): Joint {
  const entry = state.world.jointEntry(key);
  return state.world.joint(entry.color, entry.localIndex);
}

export function isSpring(joint: Joint): bool {
  return joint.type === DISTANCE_JOINT && joint.isSoft && !joint.isRope;
}

/** Records jerks, marks the bodies of linkages, and adds the last pull of every spring to the accelerations of its bodies. */
export function surveyJoints(): void {
  const world = state.world;
  for (let color = 0; color < COLORS; color++) {
    for (let index = 0; index < world.jointCount(color); index++) {
      const joint = world.joint(color, index);
      if (joint.type === SLIDER_JOINT || (joint.type === DISTANCE_JOINT && joint.isRope)) recordJerk(joint);
      if (!isSpring(joint)) {
        const a = moverOf(joint.bodyIdA);
        const b = moverOf(joint.bodyIdB);
        if (a.inverseMass > 0 && b.inverseMass > 0) a.isLinked = b.isLinked = true;
        continue;
      }
      state.rows.count = 0;
      addRows(joint, 0);
      if (state.rows.count === 0) continue;
      const row = rowAt(0);
      const force = -joint.springImpulse / state.substepSeconds;
      accelerate(row.a, -force * row.x, -force * row.y, -force * row.leverA);
      accelerate(row.b, force * row.x, force * row.y, force * row.leverB);
    }
  }
}

function accelerate(mover: Mover, x: f64, y: f64, torque: f64): void {
  mover.accelerationX += mover.inverseMass * x;
  mover.accelerationY += mover.inverseMass * y;
  mover.accelerationAngle += mover.inverseInertia * torque;
}

/** A motor keeps its bodies' present speed against each other, as far as its strength lasts. */
function addMotorRow(joint: Joint, a: Mover, b: Mover, x: f64, y: f64, leverA: f64, leverB: f64): void {
  if (joint.motorStrength === 0) return;
  const row = addRow(a, b, x, y, leverA, leverB);
  row.most = joint.motorStrength * IMPACT_SECONDS * SECOND;
  row.least = -row.most;
  row.target =
    x * (b.velocityX - a.velocityX) + y * (b.velocityY - a.velocityY) + leverB * b.spin - leverA * a.spin;
}

/** Makes the last row one that only pushes, or takes it away unless its gap closes within the time `ahead`. */
function limit(row: Row, gap: f64, ahead: f64): void {
  row.least = 0;
  if (gap + ahead * min(speedOf(row), 0) > AT_LIMIT) state.rows.count--;
}

/** Adds to what has passed through a joint to its second body in this step. */
export function recordImpulse(record: JointRecord, row: Row, impulse: f64): void {
  const isFirst = record.step !== state.step;
  record.step = state.step;
  record.impulseX = (isFirst ? 0 : record.impulseX) + impulse * row.x;
  record.impulseY = (isFirst ? 0 : record.impulseY) + impulse * row.y;
}

/** Box2D will stop a rope that comes taut, or a slider at its limit. That takes the impulse m·u, which may break it. */
function recordJerk(joint: Joint): void {
  state.rows.count = 0;
  addRows(joint, state.seconds + SUBSTEPS_AHEAD * state.substepSeconds);
  for (let index = 0; index < state.rows.count; index++) {
    const row = rowAt(index);
    if (row.least === 0 && row.softness > 0 && speedOf(row) < 0)
      recordImpulse(state.joints.at<JointRecord>(joint.id), row, -speedOf(row) / row.softness);
  }
}

function addRows(joint: Joint, ahead: f64): void {
  const a = moverOf(joint.bodyIdA);
  const b = moverOf(joint.bodyIdB);
  const poseA = state.world.simOf(joint.bodyIdA);
  const poseB = state.world.simOf(joint.bodyIdB);
  const armAX = turnedX(poseA, joint.frameA.x, joint.frameA.y);
  const armAY = turnedY(poseA, joint.frameA.x, joint.frameA.y);
  const armBX = turnedX(poseB, joint.frameB.x, joint.frameB.y);
  const armBY = turnedY(poseB, joint.frameB.x, joint.frameB.y);
  // From the first anchor to the second.
  const apartX = armBX + poseB.x - poseA.x - armAX;
  const apartY = armBY + poseB.y - poseA.y - armAY;

  if (joint.type === HINGE_JOINT || joint.type === WELD_JOINT) {
    if (joint.type === WELD_JOINT) addRow(a, b, 0, 0, 1, 1);
    else addMotorRow(joint, a, b, 0, 0, 1, 1);
    addRow(a, b, 1, 0, -armAY - apartY, -armBY).isBlock = true;
    addRow(a, b, 0, 1, armAX + apartX, armBX);
  } else if (joint.type === SLIDER_JOINT) {
    const x = turnedX(poseA, joint.frameA.cosine, joint.frameA.sine);
    const y = turnedY(poseA, joint.frameA.cosine, joint.frameA.sine);
    const leverA = (armAX + apartX) * y - (armAY + apartY) * x;
    const leverB = armBX * y - armBY * x;
    const travel = apartX * x + apartY * y;
    addMotorRow(joint, a, b, x, y, leverA, leverB);
    if (joint.hasLimits) {
      limit(addRow(a, b, x, y, leverA, leverB), travel - joint.lowerLimit, ahead);
      limit(addRow(a, b, -x, -y, -leverA, -leverB), joint.upperLimit - travel, ahead);
    }
    addRow(a, b, -y, x, (armAX + apartX) * x + (armAY + apartY) * y, armBX * x + armBY * y).isBlock = true;
    addRow(a, b, 0, 0, 1, 1);
  } else {
    const span = lengthOf(apartX, apartY);
    if (span === 0) return;
    // The row pulls.
    const x = -apartX / span;
    const y = -apartY / span;
    const row = addRow(a, b, x, y, armAX * y - armAY * x, armBX * y - armBY * x);
    if (joint.isRope) limit(row, joint.length - span, ahead);
  }
}

/**
 * Takes a member's joints into the group, with their other bodies while it has fewer than `mostMembers`.
 * Returns the length of the shortest rope or rod among them, or 0 if a joint was left out.
 */
export function addJointsOf(mover: Mover, mostMembers: i32): f64 {
  let shortest: f64 = Infinity;
  for (let key = mover.body.firstJointKey; key !== NONE; key = state.world.jointEntry(key).nextKey(key)) {
    const joint = jointAt(key);
    const isRigid =
      joint.type === HINGE_JOINT ||
      joint.type === SLIDER_JOINT ||
      joint.type === WELD_JOINT ||
      (joint.type === DISTANCE_JOINT && !isSpring(joint));
    if (!isRigid) continue;
    const other = moverOf(key & 1 ? joint.bodyIdA : joint.bodyIdB);
    const record = state.joints.at<JointRecord>(joint.id);
    if (record.group === state.group) continue;
    if (!isInGroup(other) && state.members.count >= mostMembers) {
      shortest = 0;
      continue;
    }
    record.group = state.group;
    join(other);
    const first = state.rows.count;
    addRows(joint, 0);
    if (joint.type === DISTANCE_JOINT && state.rows.count > first) shortest = min(shortest, joint.length);
    for (let index = first; index < state.rows.count; index++) rowAt(index).joint = record;
  }
  return shortest;
}
