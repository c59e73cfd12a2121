// One small step of the proxies, by sequential impulses that start from those of the small step before.
// Without that start, a light plank between a heavy load and the vertices would pass on almost no force.
import { lesser, within } from "../extremes";
import { advanceBonds, solveBonds, startBonds } from "./bonds";
import { gapOf, kick, Link, linkAt, proxyAt, strike, Touch, touchAt } from "./proxy-records";
import { loadFloat, state } from "./state";
import { solveTies, startTies } from "./ties";
import { wallDrag } from "./water";

/** The ties take one sweep in each, so there must be two. */
const ITERATIONS: i32 = 2;

/** This share of an overlap is undone in each small step, at no more than this many m/s, so nothing is launched. */
const RECOVERY_SHARE: f64 = 0.05;
const PUSH_OUT_SPEED: f64 = 1;

/**
 * Water is stiff, so it must leave a still wall slowly, in m/s. It leaves a fast one by this share of that one's
 * speed more, and recovers this many times as fast, or what is behind it would squeeze it through.
 */
const WATER_PUSH_OUT_SPEED: f64 = 0.2;
const WALL_SPEED_SHARE: f64 = 0.3;
const WATER_HASTE: f64 = 4;

export function solveProxies(): void {
  const proxyCount = state().proxyCount;
  const linkCount = state().linkCount;
  const touchCount = state().touchCount;
  const seconds: f64 = state().smallSeconds;
  for (let index = 0; index < proxyCount; index++) {
    const proxy = proxyAt(index);
    proxy.velocityX += proxy.accelerationX * seconds;
    proxy.velocityY += proxy.accelerationY * seconds;
    proxy.spin += proxy.spinAcceleration * seconds;
  }
  for (let index = 0; index < linkCount; index++)
    if (linkAt(index).force !== 0) pull(linkAt(index), linkAt(index).force * seconds);
  for (let index = 0; index < touchCount; index++) {
    const touch = touchAt(index);
    if (touch.normalImpulse !== 0 || touch.tangentImpulse !== 0)
      push(touch, touch.normalImpulse, touch.tangentImpulse, seconds);
  }
  startBonds(seconds);
  startTies();
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    solveTies(iteration > 0);
    for (let index = 0; index < linkCount; index++) solveLink(index, seconds);
    for (let index = 0; index < touchCount; index++) solveTouch(touchAt(index), seconds, 1 / seconds);
    solveBonds(seconds, iteration > 0);
  }
  advanceBonds(seconds);
  for (let index = 0; index < proxyCount; index++) {
    const proxy = proxyAt(index);
    proxy.movedX += proxy.velocityX * seconds;
    proxy.movedY += proxy.velocityY * seconds;
    proxy.turned += proxy.spin * seconds;
  }
}

/** Keeps each vertex's force from shapes for the next pass to start from. */
export function rememberPushes(): void {
  const pushes = state().pushes;
  const count = state().count;
  const touchCount = state().touchCount;
  const smallSeconds = state().smallSeconds;
  memory.fill(pushes, 0, count << 3);
  for (let index = 0; index < touchCount; index++) {
    const touch = touchAt(index);
    const address = pushes + (touch.vertex << 3);
    const x = touch.normalImpulse * touch.normalX - touch.tangentImpulse * touch.normalY;
    const y = touch.normalImpulse * touch.normalY + touch.tangentImpulse * touch.normalX;
    store<f32>(address, load<f32>(address) + f32(x / smallSeconds));
    store<f32>(address, load<f32>(address, 4) + f32(y / smallSeconds), 4);
  }
}

function pull(link: Link, impulse: f64): void {
  kick(proxyAt(link.a), -impulse * link.normalX, -impulse * link.normalY, -impulse * link.leverA);
  kick(proxyAt(link.b), impulse * link.normalX, impulse * link.normalY, impulse * link.leverB);
}

/** F += (wanted speed − speed − γ·F) / (w·h + γ) within the link's limits, where w = Σ (|n|²/m + lever²/I). */
function solveLink(index: i32, seconds: f64): void {
  const link = linkAt(index);
  const a = proxyAt(link.a);
  const b = proxyAt(link.b);
  const mobility =
    (link.normalX * link.normalX + link.normalY * link.normalY) * (a.inverseMass + b.inverseMass) +
    link.leverA * link.leverA * a.inverseInertia +
    link.leverB * link.leverB * b.inverseInertia;
  if (mobility === 0) return;
  const speed =
    link.normalX * (b.velocityX - a.velocityX) +
    link.normalY * (b.velocityY - a.velocityY) +
    link.leverB * b.spin -
    link.leverA * a.spin;
  const most = link.friction > 0 ? link.friction * linkAt(index - 1).force : link.mostForce;
  const least = link.friction > 0 ? -most : link.leastForce;
  const lag = link.speed - speed - link.compliance * link.force;
  const force = within(link.force + lag / (mobility * seconds + link.compliance), least, most);
  if (force === link.force) return;
  pull(link, (force - link.force) * seconds);
  link.force = force;
}

/** Gives the vertex an impulse, and the proxy the opposite one. */
function push(touch: Touch, normal: f64, tangent: f64, seconds: f64): void {
  const x = normal * touch.normalX - tangent * touch.normalY;
  const y = normal * touch.normalY + tangent * touch.normalX;
  const angular = normal * touch.lever + tangent * touch.tangentLever;
  const motion = state().motions + (touch.vertex << 4);
  const reach = loadFloat(state().inverseMasses, touch.vertex) * seconds;
  store<f32>(motion, f32(load<f32>(motion) + x * reach));
  store<f32>(motion, f32(load<f32>(motion, 4) + y * reach), 4);
  strike(proxyAt(touch.proxy), -x, -y, -angular);
}

/** A vertex may close its gap within the small step, and no more. Friction is Coulomb's, |Jₜ| ≤ μ·Jₙ, or water's drag. */
function solveTouch(touch: Touch, seconds: f64, rate: f64): void {
  const proxy = proxyAt(touch.proxy);
  const motion = state().motions + (touch.vertex << 4);
  const earlierX: f64 = load<f32>(motion, 8);
  const earlierY: f64 = load<f32>(motion, 12);
  const speedX = (load<f32>(motion) - earlierX) * rate - proxy.velocityX;
  const speedY = (load<f32>(motion, 4) - earlierY) * rate - proxy.velocityY;
  const gap = gapOf(touch, earlierX, earlierY);
  const recovery = -RECOVERY_SHARE * gap * rate;
  let leastSpeed = gap > 0 ? -gap * rate : lesser(recovery, PUSH_OUT_SPEED);
  if (gap < 0 && touch.vertex >= state().firstWater) {
    const wallSpeed = abs(proxy.velocityX) + abs(proxy.velocityY) + abs(proxy.spin * touch.tangentLever);
    leastSpeed = lesser(WATER_HASTE * recovery, WATER_PUSH_OUT_SPEED + WALL_SPEED_SHARE * wallSpeed);
  }
  const parting = speedX * touch.normalX + speedY * touch.normalY - touch.lever * proxy.spin;
  const stopping = touch.normalImpulse + (leastSpeed - parting) * touch.normalMass;
  const normalImpulse = within(stopping, 0, touch.mostImpulse);
  if (normalImpulse === 0 && touch.normalImpulse === 0) return;

  const normalChange = normalImpulse - touch.normalImpulse;
  const spin = proxy.spin - normalChange * touch.lever * proxy.inverseInertia;
  const sliding = speedY * touch.normalX - speedX * touch.normalY - touch.tangentLever * spin;
  const grip = touch.friction * normalImpulse;
  const sticking = touch.tangentImpulse - sliding * touch.tangentMass;
  const tangentImpulse =
    touch.vertex < state().firstWater ? within(sticking, -grip, grip) : sticking * wallDrag(seconds);
  push(touch, normalChange, tangentImpulse - touch.tangentImpulse, seconds);
  touch.normalImpulse = normalImpulse;
  touch.tangentImpulse = tangentImpulse;
}
