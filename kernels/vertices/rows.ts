// Contacts and joints that no other solver knows of, such as a box on sand or a spring from a mass to a shape.
// They are solved with the copied rows and contacts, and what they do to the proxies is passed on to the real bodies.
import { greater, lesser, within } from "../extremes";
import { startFromLastPass } from "./contact-search";
import { IMPLICITNESS } from "./joints";
import { contactAt, isMass, kick, notePressing, ProxyBody, proxyAt, strike } from "./proxy-records";
import { isAsleep, isLinked, loadFloat, state } from "./state";
import { STEERED_GAP, steerVertex } from "./tangles";
import { turnBy, turnCosine, turnSine } from "./turn";

/** This share of an overlap is undone in each solver substep, at no more than this many m/s. */
const RECOVERY_SHARE: f64 = 0.05;
const RECOVERY_SPEED: f64 = 1;
/** m/s, for a mass that lies deep in something. Its model may be pushed along several normals, whose speeds add up. */
const GENTLE_SPEED: f64 = 0.5;
/**
 * The share of its last force that a row on a mass starts from. Between heavy things the sweeps settle slowly, and a
 * force that faded more slowly than overlaps are undone would swing ever wider.
 */
const CARRIED_SHARE: f64 = 1 - 2 * RECOVERY_SHARE;

const JOINT_SWEEPS: i32 = 2;

/** A contact keeps its normal and its levers through the step. */
export const ROW_CONTACT: i32 = 0;
/** One of a pin's two keeps its normal, and its lever turns with b. */
export const ROW_AXIS: i32 = 1;
/** A spring's normal points from end to end, and a rope's the other way. */
export const ROW_SPRING: i32 = 2;
export const ROW_ROPE: i32 = 3;

/** Two proxies part along the normal at n·(v_b − vₐ) + leverB·ω_b − leverA·ωₐ, and slide likewise. */
@unmanaged
export class Row {
  a: i32;
  b: i32;
  /** Whether it is a spring or a wall of the model that its masses belong to, and so no push from outside. */
  isOwn: i32;
  /** How it follows its ends as they move: one of the `ROW_` sorts. */
  sort: i32;
  /** From b's centre to its end of a joint, as the step began. The other end is at a's centre. */
  armX: f64;
  armY: f64;
  normalX: f64;
  normalY: f64;
  leverA: f64;
  leverB: f64;
  tangentLeverA: f64;
  tangentLeverB: f64;
  /** Metres: a contact's clearance, a pin's error or a spring's stretch. It follows the motion. */
  gap: f64;
  /** A contact has a least force of 0, and yields at its most. */
  leastForce: f64;
  mostForce: f64;
  /** The most with which a contact undoes an overlap, as against stopping it from growing. */
  recoveryForce: f64;
  friction: f64;
  /** Infinite unless it is a spring. */
  stiffness: f64;
  damping: f64;
  /** On b: along the normal, and along the normal turned counter-clockwise. */
  force: f64;
  frictionForce: f64;
}

function rowAt(index: i32): Row {
  return changetype<Row>(state().rows + index * offsetof<Row>());
}

function partingSpeed(row: Row, a: ProxyBody, b: ProxyBody): f64 {
  const along = row.normalX * (b.velocityX - a.velocityX) + row.normalY * (b.velocityY - a.velocityY);
  return along + row.leverB * b.spin - row.leverA * a.spin;
}

/** w = Σ (1/m + lever²/I) */
function mobilityOf(a: ProxyBody, b: ProxyBody, leverA: f64, leverB: f64): f64 {
  return (
    a.inverseMass + b.inverseMass + leverA * leverA * a.inverseInertia + leverB * leverB * b.inverseInertia
  );
}

function push(row: Row, normal: f64, tangent: f64): void {
  const x = normal * row.normalX - tangent * row.normalY;
  const y = normal * row.normalY + tangent * row.normalX;
  if (row.isOwn) {
    kick(proxyAt(row.a), -x, -y, 0);
    kick(proxyAt(row.b), x, y, 0);
    return;
  }
  strike(proxyAt(row.a), -x, -y, -normal * row.leverA - tangent * row.tangentLeverA);
  strike(proxyAt(row.b), x, y, normal * row.leverB + tangent * row.tangentLeverB);
}

/**
 * Sweeps cannot settle a net of stiff springs or dampers that start from their last forces, so those start from less.
 * A spring with a stiff damper starts from its elastic force, which the damper would otherwise stifle.
 */
function startingForce(row: Row, seconds: f64): f64 {
  const response = mobilityOf(proxyAt(row.a), proxyAt(row.b), row.leverA, row.leverB) * seconds;
  const springiness = row.stiffness * seconds * response;
  const dampedness = row.damping * response;
  const softness = greater(1 - IMPLICITNESS * springiness, 0);
  const carried = greater(softness - dampedness, 0);
  const elastic = greater(softness - carried, ((1 - carried) * dampedness) / (1 + dampedness + springiness));
  return carried * row.force - elastic * row.stiffness * row.gap;
}

export function startRows(seconds: f64): void {
  for (let index = 0; index < state().rowCount; index++) {
    const row = rowAt(index);
    if (row.stiffness < Infinity) row.force = startingForce(row, seconds);
    else if (isMass(proxyAt(row.a)) || isMass(proxyAt(row.b))) {
      row.force *= CARRIED_SHARE;
      row.frictionForce *= CARRIED_SHARE;
    }
    if (row.force !== 0) push(row, row.force * seconds, row.frictionForce * seconds);
  }
}

/** Sweeps alternate in direction, so that a row of contacts does not tip what rests on it. */
export function solveRows(seconds: f64, isBackward: bool): void {
  const count = state().rowCount;
  for (let index = 0; index < count; index++)
    solveRow(rowAt(isBackward ? count - 1 - index : index), seconds);
}

/** Nets of joints settle more slowly than contacts do, so they get more sweeps. */
export function settleJointRows(seconds: f64): void {
  const count = state().rowCount;
  for (let sweep = 0; sweep < JOINT_SWEEPS; sweep++) {
    for (let index = 0; index < count; index++) {
      const row = rowAt(sweep & 1 ? index : count - 1 - index);
      if (row.sort !== ROW_CONTACT) solveRow(row, seconds);
    }
  }
}

export function advanceRows(seconds: f64): void {
  for (let index = 0; index < state().rowCount; index++) {
    const row = rowAt(index);
    const a = proxyAt(row.a);
    const b = proxyAt(row.b);
    if (row.sort !== ROW_CONTACT) {
      followEnds(row, a, b, seconds);
      continue;
    }
    row.gap += partingSpeed(row, a, b) * seconds;
    if (isMass(b)) notePressing(a, row.force, b.inverseMass, seconds);
  }
}

function followEnds(row: Row, a: ProxyBody, b: ProxyBody, seconds: f64): void {
  const centerX = b.x + b.movedX - a.x - a.movedX;
  const centerY = b.y + b.movedY - a.y - a.movedY;
  let x = centerX;
  let y = centerY;
  let armX: f64 = 0;
  let armY: f64 = 0;
  if (row.armX !== 0 || row.armY !== 0) {
    turnBy(b.turned);
    x += turnCosine * row.armX - turnSine * row.armY;
    y += turnCosine * row.armY + turnSine * row.armX;
    turnBy(b.turned + b.spin * seconds);
    armX = turnCosine * row.armX - turnSine * row.armY;
    armY = turnCosine * row.armY + turnSine * row.armX;
  }
  const nextX = centerX + (b.velocityX - a.velocityX) * seconds + armX;
  const nextY = centerY + (b.velocityY - a.velocityY) * seconds + armY;
  if (row.sort === ROW_AXIS) row.gap += row.normalX * (nextX - x) + row.normalY * (nextY - y);
  else {
    const sign: f64 = row.sort === ROW_ROPE ? -1 : 1;
    const span = sqrt(nextX * nextX + nextY * nextY);
    row.gap += sign * (span - sqrt(x * x + y * y));
    if (span > 0) {
      row.normalX = (sign * nextX) / span;
      row.normalY = (sign * nextY) / span;
    }
  }
  row.leverB = armX * row.normalY - armY * row.normalX;
}

/** A spring is implicit: F = −k·(gap + v·h) − c·v, for the speed v that F itself leaves. */
function solveRow(row: Row, seconds: f64): void {
  const a = proxyAt(row.a);
  const b = proxyAt(row.b);
  const response = mobilityOf(a, b, row.leverA, row.leverB) * seconds;
  if (response === 0) return;
  const speed = partingSpeed(row, a, b);
  let change: f64;
  if (row.stiffness < Infinity) {
    const resistance = row.stiffness * seconds + row.damping;
    change = (-row.stiffness * row.gap - resistance * speed - row.force) / (1 + resistance * response);
  } else {
    const fastest = row.recoveryForce < Infinity ? GENTLE_SPEED : RECOVERY_SPEED;
    const recovery = within((-RECOVERY_SHARE * row.gap) / seconds, -fastest, fastest);
    change = ((row.leastForce === 0 && row.gap > 0 ? -row.gap / seconds : recovery) - speed) / response;
    change = lesser(change, greater(-speed / response, row.recoveryForce - row.force));
  }
  const force = within(row.force + change, row.leastForce, row.mostForce);
  if (force === 0 && row.force === 0) return;
  push(row, (force - row.force) * seconds, 0);
  row.force = force;
  if (row.friction === 0) return;

  const sliding =
    row.normalX * (b.velocityY - a.velocityY) -
    row.normalY * (b.velocityX - a.velocityX) +
    row.tangentLeverB * b.spin -
    row.tangentLeverA * a.spin;
  const sticking =
    row.frictionForce - sliding / (mobilityOf(a, b, row.tangentLeverA, row.tangentLeverB) * seconds);
  const frictionForce = within(sticking, -row.friction * force, row.friction * force);
  push(row, 0, (frictionForce - row.frictionForce) * seconds);
  row.frictionForce = frictionForce;
}

/** Adds a contact with a flat face that moves with a proxy. `gap` is from the vertex's rim, as the step began. */
export function addContact(
  vertex: i32,
  proxy: i32,
  owner: u32,
  normalX: f64,
  normalY: f64,
  gap: f64,
  friction: f64,
  mostForce: f64,
  wallShare: f64,
): void {
  const world = state();
  if (world.contactCount === world.contactCapacity || isAsleep(vertex)) return;
  const mayBeTangled = world.watchesForTangles && isLinked(vertex) && mostForce === Infinity;
  const steeredForce = mayBeTangled ? steerVertex(vertex, owner, normalX, normalY, gap) : Infinity;
  if (steeredForce === 0) return;
  if (steeredForce < Infinity) {
    normalX = world.steeredX;
    normalY = world.steeredY;
    gap = STEERED_GAP;
    friction = 0;
    mostForce = steeredForce;
  }

  const contact = contactAt(world.contactCount++);
  const armX = loadFloat(world.positions, 2 * vertex) - proxyAt(proxy).x;
  const armY = loadFloat(world.positions, 2 * vertex + 1) - proxyAt(proxy).y;
  contact.vertex = vertex;
  contact.proxy = proxy;
  contact.owner = owner;
  contact.isSteered = i32(steeredForce < Infinity);
  contact.nudgeForce = mayBeTangled ? world.nudgeForce : 0;
  contact.normalX = normalX;
  contact.normalY = normalY;
  contact.lever = armX * normalY - armY * normalX;
  contact.tangentLever = armX * normalX + armY * normalY;
  contact.gap = gap;
  contact.friction = friction;
  contact.wallShare = wallShare;
  contact.mostImpulse = mostForce * world.substepSeconds;
  startFromLastPass(contact, gap);
}
