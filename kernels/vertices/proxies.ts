// One solver substep of the proxies, by sequential impulses that start from those of the solver substep before.
// Without that start, a light plank between a heavy load and the vertices would pass on almost no force.
import { greater, lesser, within } from "../extremes";
import { solveCables } from "./cables";
import { solveJoints, startJoints } from "./joints";
import { settlePinches, solvePinch, squeezeOut, startPinch } from "./pinches";
import {
  Contact,
  CopiedRow,
  contactAt,
  copiedRowAt,
  gapOf,
  kick,
  notePressing,
  ProxyBody,
  proxyAt,
  strike,
} from "./proxy-records";
import { advanceRows, settleJointRows, solveRows, startRows } from "./rows";
import { loadFloat, runAt, state } from "./state";
import { wallDrag } from "./water-walls";

/** The joints take one sweep in each, so there must be two. */
const ITERATIONS: i32 = 2;

/** This share of an overlap is undone in each solver substep, at no more than the contact's speed. */
const RECOVERY_SHARE: f64 = 0.05;

/**
 * Water is stiff, so it must leave a still wall slowly, in m/s. It leaves a fast one by this share of that one's
 * speed more, and recovers this many times as fast, or what is behind it would squeeze it through.
 */
const WATER_PUSH_OUT_SPEED: f64 = 0.2;
const WALL_SPEED_SHARE: f64 = 0.3;
const WATER_HASTE: f64 = 4;

export function solveProxies(): void {
  const proxyCount = state().proxyCount;
  const copiedRowCount = state().copiedRowCount;
  const contactCount = state().contactCount;
  const seconds: f64 = state().substepSeconds;
  for (let index = 0; index < proxyCount; index++) {
    const proxy = proxyAt(index);
    proxy.earlierVelocityX = proxy.velocityX;
    proxy.earlierVelocityY = proxy.velocityY;
    proxy.earlierSpin = proxy.spin;
    proxy.velocityX += proxy.accelerationX * seconds;
    proxy.velocityY += proxy.accelerationY * seconds;
    proxy.spin += proxy.spinAcceleration * seconds;
  }
  for (let index = 0; index < copiedRowCount; index++)
    if (copiedRowAt(index).force !== 0) pull(copiedRowAt(index), copiedRowAt(index).force * seconds);
  // Before the contacts start: with one of a particle's two started, it would seem to move at many metres a second.
  for (let index = 0; index < contactCount && state().awakeWaterCount > 0; index++) {
    const contact = contactAt(index);
    if (contact.opposite >= 0 && contact.vertex >= state().firstWater) squeezeOut(contact, seconds);
  }
  let hasPinches = false;
  for (let index = 0; index < contactCount; index++) {
    const contact = contactAt(index);
    if (contact.opposite >= 0) {
      hasPinches = true;
      startPinch(contact);
    }
    // A joint would undo the start for the vertex and not for the proxy, and the impulse would grow without end.
    if (contact.isHeld) contact.normalImpulse = contact.tangentImpulse = 0;
    if (contact.normalImpulse !== 0 || contact.tangentImpulse !== 0)
      push(contact, contact.normalImpulse, contact.tangentImpulse, seconds);
  }
  startRows(seconds);
  startJoints();
  if (hasPinches) settlePinches(seconds);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    solveCables();
    solveJoints(iteration > 0);
    for (let index = 0; index < copiedRowCount; index++) solveCopiedRow(index, seconds);
    for (let index = 0; index < contactCount; index++) {
      const contact = contactAt(index);
      if (contact.opposite >= 0) solvePinch(contact, seconds);
      solveContact(contact, seconds, 1 / seconds);
    }
    solveRows(seconds, iteration > 0);
    if (iteration === 0) settleJointRows(seconds);
  }
  advanceRows(seconds);
  for (let index = 0; index < copiedRowCount; index++) {
    const row = copiedRowAt(index);
    row.impulse += row.force * seconds;
    if (row.clearance !== 0) row.clearance += partingSpeed(row) * seconds;
  }
  for (let index = 0; index < proxyCount; index++) advance(proxyAt(index), seconds);
}

/** An impulse J does the work J·(v₀ + v₁)/2. */
function advance(proxy: ProxyBody, seconds: f64): void {
  proxy.movedX += proxy.velocityX * seconds;
  proxy.movedY += proxy.velocityY * seconds;
  proxy.turned += proxy.spin * seconds;
  proxy.work +=
    ((proxy.impulseX - proxy.earlierImpulseX) * (proxy.velocityX + proxy.earlierVelocityX) +
      (proxy.impulseY - proxy.earlierImpulseY) * (proxy.velocityY + proxy.earlierVelocityY) +
      (proxy.angularImpulse - proxy.earlierAngularImpulse) * (proxy.spin + proxy.earlierSpin)) /
    2;
  proxy.earlierImpulseX = proxy.impulseX;
  proxy.earlierImpulseY = proxy.impulseY;
  proxy.earlierAngularImpulse = proxy.angularImpulse;
}

/** Keeps each vertex's force from shapes for the next pass to start from. */
export function rememberPushes(): void {
  const pushes = state().pushes;
  const contactCount = state().contactCount;
  const substepSeconds = state().substepSeconds;
  for (let index = 0; index < state().runCount; index++) {
    const run = runAt(index);
    memory.fill(pushes + (run.first << 3), 0, (run.end - run.first) << 3);
  }
  for (let index = 0; index < contactCount; index++) {
    const contact = contactAt(index);
    if (contact.vertex < state().firstWater)
      notePressing(
        proxyAt(contact.proxy),
        contact.normalImpulse / substepSeconds,
        loadFloat(state().inverseMasses, contact.vertex),
        state().passSeconds,
      );
    const address = pushes + (contact.vertex << 3);
    const x = contact.normalImpulse * contact.normalX - contact.tangentImpulse * contact.normalY;
    const y = contact.normalImpulse * contact.normalY + contact.tangentImpulse * contact.normalX;
    store<f32>(address, load<f32>(address) + f32(x / substepSeconds));
    store<f32>(address, load<f32>(address, 4) + f32(y / substepSeconds), 4);
  }
}

function pull(row: CopiedRow, impulse: f64): void {
  kick(proxyAt(row.a), -impulse * row.normalX, -impulse * row.normalY, -impulse * row.leverA);
  kick(proxyAt(row.b), impulse * row.normalX, impulse * row.normalY, impulse * row.leverB);
}

function partingSpeed(row: CopiedRow): f64 {
  const a = proxyAt(row.a);
  const b = proxyAt(row.b);
  const along = row.normalX * (b.velocityX - a.velocityX) + row.normalY * (b.velocityY - a.velocityY);
  return along + row.leverB * b.spin - row.leverA * a.spin;
}

/** F += (wanted speed − speed − γ·F) / (w·h + γ) within the copied row's limits, where w = Σ (|n|²/m + lever²/I). */
function solveCopiedRow(index: i32, seconds: f64): void {
  const row = copiedRowAt(index);
  const a = proxyAt(row.a);
  const b = proxyAt(row.b);
  const mobility =
    (row.normalX * row.normalX + row.normalY * row.normalY) * (a.inverseMass + b.inverseMass) +
    row.leverA * row.leverA * a.inverseInertia +
    row.leverB * row.leverB * b.inverseInertia;
  if (mobility === 0) return;
  const speed = partingSpeed(row) + greater(row.clearance, 0) / seconds;
  const most = row.friction > 0 ? row.friction * copiedRowAt(index - 1).force : row.mostForce;
  const least = row.friction > 0 ? -most : row.leastForce;
  const lag = row.speed - speed - row.compliance * row.force;
  const force = within(row.force + lag / (mobility * seconds + row.compliance), least, most);
  if (force === row.force) return;
  pull(row, (force - row.force) * seconds);
  row.force = force;
}

/** Gives the vertex an impulse, and the proxy the opposite one. */
function push(contact: Contact, normal: f64, tangent: f64, seconds: f64): void {
  const x = normal * contact.normalX - tangent * contact.normalY;
  const y = normal * contact.normalY + tangent * contact.normalX;
  const angular = normal * contact.lever + tangent * contact.tangentLever;
  const motion = state().motions + (contact.vertex << 4);
  const reach = loadFloat(state().inverseMasses, contact.vertex) * seconds;
  store<f32>(motion, f32(load<f32>(motion) + x * reach));
  store<f32>(motion, f32(load<f32>(motion, 4) + y * reach), 4);
  strike(proxyAt(contact.proxy), -x, -y, -angular);
}

/** A vertex may close its gap within the solver substep, and no more. Friction is Coulomb's, |Jₜ| ≤ μ·Jₙ, or water's drag. */
function solveContact(contact: Contact, seconds: f64, rate: f64): void {
  const proxy = proxyAt(contact.proxy);
  const motion = state().motions + (contact.vertex << 4);
  const earlierX: f64 = load<f32>(motion, 8);
  const earlierY: f64 = load<f32>(motion, 12);
  const speedX = (load<f32>(motion) - earlierX) * rate - proxy.velocityX;
  const speedY = (load<f32>(motion, 4) - earlierY) * rate - proxy.velocityY;
  const gap = gapOf(contact, earlierX, earlierY);
  const recovery = -RECOVERY_SHARE * gap * rate;
  let leastSpeed = gap > 0 ? -gap * rate : lesser(recovery, contact.recoverySpeed);
  if (gap < 0 && contact.vertex >= state().firstWater) {
    const wallSpeed = abs(proxy.velocityX) + abs(proxy.velocityY) + abs(proxy.spin * contact.tangentLever);
    leastSpeed = lesser(WATER_HASTE * recovery, WATER_PUSH_OUT_SPEED + WALL_SPEED_SHARE * wallSpeed);
  }
  const parting = speedX * contact.normalX + speedY * contact.normalY - contact.lever * proxy.spin;
  const stopping = contact.normalImpulse - parting * contact.normalMass;
  const wanted = stopping + leastSpeed * contact.normalMass;
  const normalImpulse = within(
    lesser(wanted, greater(stopping, contact.recoveryImpulse)),
    0,
    contact.mostImpulse,
  );
  if (normalImpulse === 0 && contact.normalImpulse === 0) return;

  const normalChange = normalImpulse - contact.normalImpulse;
  const spin = proxy.spin - normalChange * contact.lever * proxy.inverseInertia;
  const sliding = speedY * contact.normalX - speedX * contact.normalY - contact.tangentLever * spin;
  const grip = contact.friction * (normalImpulse + contact.pinchLoad);
  const sticking = contact.tangentImpulse - sliding * contact.tangentMass;
  const tangentImpulse =
    contact.vertex < state().firstWater
      ? within(sticking, -grip, grip)
      : sticking * wallDrag(sliding, seconds);
  push(contact, normalChange, tangentImpulse - contact.tangentImpulse, seconds);
  contact.normalImpulse = normalImpulse;
  contact.tangentImpulse = tangentImpulse;
}
