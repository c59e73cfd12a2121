// Hands the faces' new velocities back to the members, as in the FLIP method: each takes the mean change of its faces,
// and a little of their mean velocity, which damps what the faces cannot see.
import { add, all, capped, either, leftOf, mul, rightOf, scaled, sub, transpose, within } from "./lanes";
import { after, before, endNode, firstNode, leftFaces, lowerFaces, NODE_BYTES, Node, nodeAt } from "./nodes";
import { CALM_PACE, stir } from "./rest";
import { equationOf } from "./sound";
import { duesAt, flow, motionAt, stressAt } from "./state";

/** 1/s: the rate at which a member takes on the mean velocity of its faces. */
const SMOOTHING_RATE: f32 = 12;

/** A friction of this share of the weight brings waves to rest, and hardly slows a flood. It fades below CREEP · √(g·h). */
const FRICTION: f32 = 0.025;
const CREEP: f32 = 0.2;

/** Cells in a step: 36 m/s in a usual grid. */
const FASTEST_PACE: f32 = 12;

/** Cells. What is due across a face from earlier steps is kept to this, and fades at this rate in 1/s. */
const MOST_DUE: f32 = 4;
const FADING_RATE: f32 = 1.5;

/** Cells in a step. Ripples this slow, which move no cell, do not keep a pool awake. */
const RIPPLING_PACE: f32 = 0.15;

/** The shares of the gap between the pressure and its smoothed value that each gives up in a step. Without, pools ring. */
const RINGING_SHARE: f32 = 0.25;
const SETTLING_SHARE: f32 = 0.15;

// The result of the last `followFaces`, in m/s: the two faces' velocities, their mean change, and how much of that
// walls have made, inward.
let lowVelocity: v128 = i32x4(0, 0, 0, 0);
let highVelocity: v128 = i32x4(0, 0, 0, 0);
let meanChange: v128 = i32x4(0, 0, 0, 0);
let blow: v128 = i32x4(0, 0, 0, 0);
/** Less how many of the two are walls, as whole numbers. */
let wallMasks: v128 = i32x4(0, 0, 0, 0);

/**
 * For one axis, with the lower face first. A wall's face changes from the member's own velocity. A member that is
 * coming away from a wall moves as its other face does.
 */
function followFaces(
  velocity: v128,
  isTorn: v128,
  isLowWall: v128,
  lowStart: v128,
  lowEnd: v128,
  isHighWall: v128,
  highStart: v128,
  highEnd: v128,
): void {
  const isParting = v128.and(isTorn, f32x4.gt(highEnd, lowEnd));
  const leavesLow = v128.and(isParting, v128.andnot(isLowWall, isHighWall));
  const leavesHigh = v128.and(isParting, v128.andnot(isHighWall, isLowWall));
  const lowChange = sub(lowEnd, either(isLowWall, velocity, lowStart));
  const highChange = sub(highEnd, either(isHighWall, velocity, highStart));
  lowVelocity = either(leavesLow, highEnd, lowEnd);
  highVelocity = either(leavesHigh, lowEnd, highEnd);
  meanChange = scaled(
    add(either(leavesLow, highChange, lowChange), either(leavesHigh, lowChange, highChange)),
    0.5,
  );
  wallMasks = i32x4.add(isLowWall, isHighWall);
  blow = sub(
    v128.and(lowChange, v128.andnot(isLowWall, leavesLow)),
    v128.and(highChange, v128.andnot(isHighWall, leavesHigh)),
  );
}

function wallsOf(node: Node): v128 {
  return v128.not(v128.or(node.isMember, node.isOpen));
}

function newVelocity(velocity: v128): v128 {
  const carried = add(velocity, meanChange);
  const ofFaces = scaled(add(lowVelocity, highVelocity), 0.5);
  const smoothed = add(carried, scaled(sub(ofFaces, carried), SMOOTHING_RATE * flow.seconds));
  return capped(smoothed, (FASTEST_PACE * flow.cellSize) / flow.seconds);
}

function newDue(due: v128, kept: v128, velocity: v128, outward: f32): v128 {
  const travel = capped(scaled(velocity, (outward * flow.seconds) / flow.cellSize), FASTEST_PACE);
  return add(mul(capped(due, MOST_DUE), kept), travel);
}

/** From 0 under a quarter of the weight to 1 over three quarters, so that no small push slows a falling drop. */
function borneShare(): v128 {
  const fall = flow.gravity * flow.seconds;
  return fall > 0 ? within(add(scaled(meanChange, 2 / fall), all(1.5)), all(0), all(1)) : all(0);
}

/** The share of its velocity that each member keeps, under  dv/dt = −v·(drag + friction / (|v| + creep)). */
function afterDrag(node: Node, borne: v128): v128 {
  const scale = sqrt(flow.gravity * flow.cellSize);
  const speed = add(add(f32x4.abs(node.velocityX), f32x4.abs(node.velocityY)), all(CREEP * scale + 1e-6));
  const drag = add(node.drag, f32x4.div(all(FRICTION * flow.gravity), speed));
  return f32x4.div(all(1), add(all(1), scaled(mul(drag, borne), flow.seconds)));
}

function moveOn(at: usize): void {
  const node = nodeAt(at);
  const equation = equationOf(at);
  const seconds = flow.seconds;
  const isTorn = f32x4.le(equation.pressure, equation.least);
  const walls = wallsOf(node);

  const lower = lowerFaces(node);
  const upper = lowerFaces(nodeAt(node.above));
  const isOnWall = wallsOf(nodeAt(node.below));
  const isUnderWall = wallsOf(nodeAt(node.above));
  const upperStart = either(nodeAt(node.above).isOpen, node.velocityY, upper.start);
  followFaces(node.velocityY, isTorn, isOnWall, lower.start, lower.end, isUnderWall, upperStart, upper.end);
  const borne = borneShare();
  const slowed = afterDrag(node, borne);
  const kept = sub(all(1), scaled(borne, FADING_RATE * seconds));
  const blowY = blow;
  const wallMasksY = wallMasks;
  node.velocityY = mul(newVelocity(node.velocityY), slowed);
  // In free fall, y = v·t + g·t²/2 for the velocity v at the end.
  const lag = scaled(sub(all(1), borne), (flow.gravity * seconds) / 2);
  node.dueUp = newDue(node.dueUp, kept, add(highVelocity, lag), 1);
  node.dueDown = newDue(node.dueDown, kept, add(lowVelocity, lag), -1);

  const left = leftFaces(node);
  const next = leftFaces(after(node));
  followFaces(
    node.velocityX,
    isTorn,
    leftOf(wallsOf(before(node)), walls),
    left.start,
    left.end,
    rightOf(walls, wallsOf(after(node))),
    rightOf(left.start, next.start),
    rightOf(left.end, next.end),
  );
  node.velocityX = mul(newVelocity(node.velocityX), slowed);
  node.dueRight = newDue(node.dueRight, kept, highVelocity, 1);
  node.dueLeft = newDue(node.dueLeft, kept, lowVelocity, -1);

  const gap = sub(equation.pressure, node.settled);
  node.pressure = sub(equation.pressure, scaled(gap, RINGING_SHARE));
  node.settled = add(node.settled, scaled(gap, SETTLING_SHARE));
  // All of a member's walls feel one pressure, and push back with it. So it takes the mean of their blows.
  const wallCount = f32x4.pmax(all(1), f32x4.convert_i32x4_s(i32x4.neg(i32x4.add(wallMasks, wallMasksY))));
  const blows = f32x4.div(mul(node.mass, add(blow, blowY)), scaled(wallCount, seconds));
  node.felt = add(scaled(equation.nextSum, 1 / f32(flow.substeps)), blows);
  node.borne = borne;

  const speed = f32x4.pmax(f32x4.abs(node.velocityX), f32x4.abs(node.velocityY));
  const calm = scaled(add(all(CALM_PACE), scaled(borne, RIPPLING_PACE)), flow.cellSize / seconds);
  const isFalling = v128.and(f32x4.eq(borne, all(0)), f32x4.gt(all(flow.gravity), all(0)));
  if (v128.any_true(v128.and(v128.or(f32x4.gt(speed, calm), isFalling), node.isMember))) stir(node.site);
  const tornAt = flow.torn + (node.site >> 3);
  store<u8>(
    tornAt,
    i32(load<u8>(tornAt)) | (i32x4.bitmask(v128.and(isTorn, node.isMember)) << (node.site & 4)),
  );
  scatter(node);
}

function storeWhere(mask: v128, at: usize, value: v128): void {
  v128.store(at, either(mask, value, v128.load(at)));
}

function storeRecords(records: usize, fields: usize, memberBits: i32): void {
  transpose(memberBits === 15 ? records : fields, fields);
  for (let bits = memberBits === 15 ? 0 : memberBits; bits !== 0; bits &= bits - 1)
    v128.store(records + (ctz(bits) << 4), v128.load(fields + (ctz(bits) << 4)));
}

/** The other sites' records are left as they are. */
function scatter(node: Node): void {
  const at = changetype<usize>(node);
  const member = node.isMember;
  const motions = changetype<usize>(motionAt(node.site));
  storeWhere(
    i32x4.shuffle(member, member, 0, 0, 1, 1),
    motions,
    i32x4.shuffle(node.velocityX, node.velocityY, 0, 4, 1, 5),
  );
  storeWhere(
    i32x4.shuffle(member, member, 2, 2, 3, 3),
    motions + 16,
    i32x4.shuffle(node.velocityX, node.velocityY, 2, 6, 3, 7),
  );
  storeRecords(changetype<usize>(duesAt(node.site)), at + offsetof<Node>("dueRight"), node.memberBits);
  storeRecords(changetype<usize>(stressAt(node.site)), at + offsetof<Node>("pressure"), node.memberBits);
}

export function updateMembers(): void {
  for (let at = firstNode; at < endNode; at += NODE_BYTES) if (nodeAt(at).memberBits !== 0) moveOn(at);
}
