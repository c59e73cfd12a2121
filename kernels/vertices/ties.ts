// Springs, pins and slots. They are few beside rods, and may end on a proxy, so they are solved one at a time, by
// an impulse J on the first vertex and −J on the other end.
import { proxyAt, strike } from "./proxy-records";
import { CREEP_SECONDS, CREEP_SHARE } from "./rods";
import { loadFloat, state } from "./state";

export const TIE_SPRING: i32 = 1;
export const TIE_PIN: i32 = 2;
export const TIE_SLOT: i32 = 3;

/** In place of a vertex or a proxy. */
export const NONE: i32 = -1;

/** A pin or slot that is made with a gap closes it at this many m/s, so that nothing is launched. */
const CLOSING_SPEED: f64 = 1;
/** The share of a pin's gap that a proxy closes in a small step. Its real body lags, and more would overshoot. */
const PROXY_RECOVERY: f64 = 0.1;
/** A spring is integrated implicitly from k·w·h² = 1/this on, and wholly explicitly only when far softer. */
const IMPLICITNESS: f64 = 10;
/** The most that k·w·h² can be. That is as stiff as a rod, and any more would only make a network of springs fidget. */
const STIFFEST: f64 = 1;
const SWEEPS: f64 = 2;
/** Metres. Anything shorter has no direction. */
const SHORTEST: f64 = 1e-9;

@unmanaged
export class Tie {
  sort: i32;
  a: i32;
  /** The other end is the vertex b; or else the point x, y from a proxy's centre; or else that point of the world. */
  b: i32;
  proxy: i32;
  x: f64;
  y: f64;
  /** A slot runs from b to this vertex, or else through the point and across the normal. */
  c: i32;
  /** Whether `slack` is yet to be measured. */
  isNew: i32;
  normalX: f64;
  normalY: f64;
  /** A spring's rest length, how fast an actuator changes it, and its actual length. */
  length: f64;
  growth: f64;
  span: f64;
  /** A spring's impulse so far in this small step, along the normal. */
  impulse: f64;
  stiffness: f64;
  damping: f64;
  /** Metres of gap that are let be for now. */
  slack: f64;
  /** Newtons: a running mean like a rod's. */
  load: f64;
}

/** The results of `measure`: from the other end to the first vertex, before this small step and as predicted. */
let spanX: f64 = 0;
let spanY: f64 = 0;
let nextX: f64 = 0;
let nextY: f64 = 0;
/** From a proxy's centre to the tie. */
let armX: f64 = 0;
let armY: f64 = 0;

/** Soft springs start from their last impulse, or a damper would feel the velocities that others are yet to undo. */
export function startTies(): void {
  for (let index = 0; index < state().tieCount; index++) {
    const tie = changetype<Tie>(state().ties + index * offsetof<Tie>());
    if (tie.sort !== TIE_SPRING) continue;
    if (tie.proxy !== NONE) measure(tie, state().smallSeconds);
    tie.impulse *= 1 - implicitness(tie, state().smallSeconds);
    tie.length += tie.growth * state().smallSeconds;
    exchange(tie, tie.impulse * tie.normalX, tie.impulse * tie.normalY);
  }
}

function implicitness(tie: Tie, seconds: f64): f64 {
  return min(IMPLICITNESS * tie.stiffness * mobility(tie, tie.normalX, tie.normalY) * seconds * seconds, 1);
}

/** A sweep in one direction alone makes stiff ties at a hub flutter, so each small step has one in each. */
export function solveTies(isBackward: bool): void {
  const seconds: f64 = state().smallSeconds;
  const meanRate = (seconds * (1 - CREEP_SHARE)) / (SWEEPS * CREEP_SECONDS);
  const count = state().tieCount;
  for (let index = 0; index < count; index++) {
    const tie = changetype<Tie>(state().ties + (isBackward ? count - 1 - index : index) * offsetof<Tie>());
    measure(tie, seconds);
    let impulse: f64 = 0;
    if (tie.sort === TIE_SPRING) impulse = solveSpring(tie, seconds);
    else if (tie.sort === TIE_PIN) impulse = solvePin(tie, seconds);
    else impulse = solveSlot(tie, seconds);
    tie.load += ((SWEEPS * abs(impulse)) / seconds - tie.load) * meanRate;
  }
}

/** Axis 0 and 1 give x and y as predicted; 2 and 3 give them before this small step. */
function coordinate(vertex: i32, axis: i32): f64 {
  return (
    f64(loadFloat(state().positions, 2 * vertex + (axis & 1))) + loadFloat(state().motions, 4 * vertex + axis)
  );
}

function inverseMassOf(vertex: i32): f64 {
  return loadFloat(state().inverseMasses, vertex);
}

function measure(tie: Tie, seconds: f64): void {
  let x = tie.b === NONE ? tie.x : coordinate(tie.b, 2);
  let y = tie.b === NONE ? tie.y : coordinate(tie.b, 3);
  let laterX = tie.b === NONE ? x : coordinate(tie.b, 0);
  let laterY = tie.b === NONE ? y : coordinate(tie.b, 1);
  if (tie.proxy !== NONE) {
    const proxy = proxyAt(tie.proxy);
    const cosine = 1 - (proxy.turned * proxy.turned) / 2;
    armX = cosine * tie.x - proxy.turned * tie.y;
    armY = cosine * tie.y + proxy.turned * tie.x;
    x = proxy.x + proxy.movedX + armX;
    y = proxy.y + proxy.movedY + armY;
    laterX = x + (proxy.velocityX - proxy.spin * armY) * seconds;
    laterY = y + (proxy.velocityY + proxy.spin * armX) * seconds;
  }
  spanX = coordinate(tie.a, 2) - x;
  spanY = coordinate(tie.a, 3) - y;
  nextX = coordinate(tie.a, 0) - laterX;
  nextY = coordinate(tie.a, 1) - laterY;
}

/** w = Σ (1/m + lever²/I), along a direction. */
function mobility(tie: Tie, x: f64, y: f64): f64 {
  if (tie.proxy === NONE) return inverseMassOf(tie.a) + (tie.b === NONE ? 0 : inverseMassOf(tie.b));
  const proxy = proxyAt(tie.proxy);
  const lever = armX * y - armY * x;
  return inverseMassOf(tie.a) + proxy.inverseMass + lever * lever * proxy.inverseInertia;
}

function nudge(vertex: i32, x: f64, y: f64): void {
  const motion = state().motions + (vertex << 4);
  const reach = inverseMassOf(vertex) * state().smallSeconds;
  store<f32>(motion, f32(load<f32>(motion) + x * reach));
  store<f32>(motion, f32(load<f32>(motion, 4) + y * reach), 4);
}

function exchange(tie: Tie, x: f64, y: f64): void {
  nudge(tie.a, x, y);
  if (tie.b !== NONE) nudge(tie.b, -x, -y);
  else if (tie.proxy !== NONE) strike(proxyAt(tie.proxy), -x, -y, armY * x - armX * y);
}

/**
 * With stretch s, its predicted rate u, and θ from 0 (explicit, which keeps energy) to 1 (implicit, always stable):
 *   ΔJ = (−h·(k·s + R·u) − J) / (1 + h·w·R)      where R = θ·k·h + d
 */
function solveSpring(tie: Tie, seconds: f64): f64 {
  const span = sqrt(spanX * spanX + spanY * spanY);
  tie.span = sqrt(nextX * nextX + nextY * nextY);
  const theta = implicitness(tie, seconds);
  const x = spanX + theta * (nextX - spanX);
  const y = spanY + theta * (nextY - spanY);
  const size = sqrt(x * x + y * y);
  if (size >= SHORTEST) {
    tie.normalX = x / size;
    tie.normalY = y / size;
  }
  const inverseMass = mobility(tie, tie.normalX, tie.normalY);
  if (inverseMass === 0) return 0;
  const stiffness = min(tie.stiffness, STIFFEST / (inverseMass * seconds * seconds));
  const resistance = theta * stiffness * seconds + tie.damping;
  const force = stiffness * (span - tie.length) + (resistance * (tie.span - span)) / seconds;
  const change = (-seconds * force - tie.impulse) / (1 + seconds * inverseMass * resistance);
  exchange(tie, change * tie.normalX, change * tie.normalY);
  tie.impulse += change;
  return tie.impulse / SWEEPS;
}

/** The share of the present gap that may stay. */
function lenience(tie: Tie, gap: f64, seconds: f64): f64 {
  tie.slack = max((tie.isNew ? gap : tie.slack) - (CLOSING_SPEED * seconds) / SWEEPS, 0);
  tie.isNew = 0;
  return gap > tie.slack ? tie.slack / gap : 1;
}

/** J = −error/(w·h), along the arm and then across it, since a proxy's mass is diagonal in those directions. */
function solvePin(tie: Tie, seconds: f64): f64 {
  let kept = lenience(tie, sqrt(spanX * spanX + spanY * spanY), seconds);
  if (inverseMassOf(tie.a) === 0) kept += (1 - kept) * (1 - PROXY_RECOVERY);
  const errorX = nextX - kept * spanX;
  const errorY = nextY - kept * spanY;
  const arm = tie.proxy === NONE ? 0 : sqrt(armX * armX + armY * armY);
  const x = arm > SHORTEST ? armX / arm : 1;
  const y = arm > SHORTEST ? armY / arm : 0;
  if (mobility(tie, x, y) === 0) return 0;
  const along = -(errorX * x + errorY * y) / (mobility(tie, x, y) * seconds);
  const across = -(errorY * x - errorX * y) / (mobility(tie, -y, x) * seconds);
  exchange(tie, along * x - across * y, along * y + across * x);
  return sqrt(along * along + across * across);
}

/** On a line from b to c, a vertex at the share t of the way is held by (1 − t)·J on b and t·J on c. */
function solveSlot(tie: Tie, seconds: f64): f64 {
  let x = tie.normalX;
  let y = tie.normalY;
  let share: f64 = 0;
  let inverseMass = inverseMassOf(tie.a);
  if (tie.c !== NONE) {
    const lineX = coordinate(tie.c, 0) - coordinate(tie.b, 0);
    const lineY = coordinate(tie.c, 1) - coordinate(tie.b, 1);
    const length = sqrt(lineX * lineX + lineY * lineY);
    if (length < SHORTEST) return 0;
    x = -lineY / length;
    y = lineX / length;
    share = (nextX * lineX + nextY * lineY) / (length * length);
    inverseMass += (1 - share) * (1 - share) * inverseMassOf(tie.b) + share * share * inverseMassOf(tie.c);
  }
  if (inverseMass === 0) return 0;
  const gap = nextX * x + nextY * y;
  const impulse = (-gap * (1 - lenience(tie, abs(gap), seconds))) / (inverseMass * seconds);
  nudge(tie.a, impulse * x, impulse * y);
  if (tie.c !== NONE) {
    nudge(tie.b, (share - 1) * impulse * x, (share - 1) * impulse * y);
    nudge(tie.c, -share * impulse * x, -share * impulse * y);
  }
  return impulse;
}
