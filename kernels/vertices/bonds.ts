// Contacts and joints that no other solver knows of, such as a box on sand or a spring from a mass to a shape.
// They are solved with the links and touches, and what they do to the proxies is passed on to the real bodies.
import { within } from "../extremes";
import { ProxyBody, proxyAt, strike, touchAt } from "./proxy-records";
import { loadFloat, state } from "./state";
import { startFromLastPass } from "./touch-search";

/** This share of an overlap is undone in each small step, at no more than this many m/s. */
const RECOVERY_SHARE: f64 = 0.05;
const RECOVERY_SPEED: f64 = 1;

/** Two proxies part along the normal at n·(v_b − vₐ) + leverB·ω_b − leverA·ωₐ, and slide likewise. */
@unmanaged
export class Bond {
  a: i32;
  b: i32;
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
  friction: f64;
  /** Infinite unless it is a spring. */
  stiffness: f64;
  damping: f64;
  /** On b: along the normal, and along the normal turned counter-clockwise. */
  force: f64;
  frictionForce: f64;
}

function bondAt(index: i32): Bond {
  return changetype<Bond>(state().bonds + index * offsetof<Bond>());
}

function partingSpeed(bond: Bond, a: ProxyBody, b: ProxyBody): f64 {
  const along = bond.normalX * (b.velocityX - a.velocityX) + bond.normalY * (b.velocityY - a.velocityY);
  return along + bond.leverB * b.spin - bond.leverA * a.spin;
}

/** w = Σ (1/m + lever²/I) */
function mobilityOf(a: ProxyBody, b: ProxyBody, leverA: f64, leverB: f64): f64 {
  return (
    a.inverseMass + b.inverseMass + leverA * leverA * a.inverseInertia + leverB * leverB * b.inverseInertia
  );
}

function push(bond: Bond, normal: f64, tangent: f64): void {
  const x = normal * bond.normalX - tangent * bond.normalY;
  const y = normal * bond.normalY + tangent * bond.normalX;
  strike(proxyAt(bond.a), -x, -y, -normal * bond.leverA - tangent * bond.tangentLeverA);
  strike(proxyAt(bond.b), x, y, normal * bond.leverB + tangent * bond.tangentLeverB);
}

export function startBonds(seconds: f64): void {
  for (let index = 0; index < state().bondCount; index++) {
    const bond = bondAt(index);
    if (bond.force !== 0) push(bond, bond.force * seconds, bond.frictionForce * seconds);
  }
}

/** Sweeps alternate in direction, so that a row of contacts does not tip what rests on it. */
export function solveBonds(seconds: f64, isBackward: bool): void {
  const count = state().bondCount;
  for (let index = 0; index < count; index++)
    solveBond(bondAt(isBackward ? count - 1 - index : index), seconds);
}

export function advanceBonds(seconds: f64): void {
  for (let index = 0; index < state().bondCount; index++) {
    const bond = bondAt(index);
    bond.gap += partingSpeed(bond, proxyAt(bond.a), proxyAt(bond.b)) * seconds;
  }
}

/** A spring is implicit: F = −k·(gap + v·h) − c·v, for the speed v that F itself leaves. */
function solveBond(bond: Bond, seconds: f64): void {
  const a = proxyAt(bond.a);
  const b = proxyAt(bond.b);
  const response = mobilityOf(a, b, bond.leverA, bond.leverB) * seconds;
  if (response === 0) return;
  const speed = partingSpeed(bond, a, b);
  let change: f64;
  if (bond.stiffness < Infinity) {
    const resistance = bond.stiffness * seconds + bond.damping;
    change = (-bond.stiffness * bond.gap - resistance * speed - bond.force) / (1 + resistance * response);
  } else {
    const recovery = within((-RECOVERY_SHARE * bond.gap) / seconds, -RECOVERY_SPEED, RECOVERY_SPEED);
    change = ((bond.leastForce === 0 && bond.gap > 0 ? -bond.gap / seconds : recovery) - speed) / response;
  }
  const force = within(bond.force + change, bond.leastForce, bond.mostForce);
  if (force === 0 && bond.force === 0) return;
  push(bond, (force - bond.force) * seconds, 0);
  bond.force = force;
  if (bond.friction === 0) return;

  const sliding =
    bond.normalX * (b.velocityY - a.velocityY) -
    bond.normalY * (b.velocityX - a.velocityX) +
    bond.tangentLeverB * b.spin -
    bond.tangentLeverA * a.spin;
  const sticking =
    bond.frictionForce - sliding / (mobilityOf(a, b, bond.tangentLeverA, bond.tangentLeverB) * seconds);
  const frictionForce = within(sticking, -bond.friction * force, bond.friction * force);
  push(bond, 0, (frictionForce - bond.frictionForce) * seconds);
  bond.frictionForce = frictionForce;
}

/** Adds a touch with a flat face that moves with a proxy. `gap` is from the vertex's rim, as the step began. */
export function addTouch(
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
  if (world.touchCount === world.touchCapacity) return;
  const touch = touchAt(world.touchCount++);
  const armX = loadFloat(world.positions, 2 * vertex) - proxyAt(proxy).x;
  const armY = loadFloat(world.positions, 2 * vertex + 1) - proxyAt(proxy).y;
  touch.vertex = vertex;
  touch.proxy = proxy;
  touch.owner = owner;
  touch.normalX = normalX;
  touch.normalY = normalY;
  touch.lever = armX * normalY - armY * normalX;
  touch.tangentLever = armX * normalX + armY * normalY;
  touch.gap = gap;
  touch.friction = friction;
  touch.wallShare = wallShare;
  touch.mostImpulse = mostForce * world.smallSeconds;
  startFromLastPass(touch, gap);
}
