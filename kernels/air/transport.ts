// The slow pass, which follows a run of substeps: the flow carries its own velocity, its heat and its smoke along.
// Each is taken from upwind, with van Leer's limited slope σ, so that eddies and plumes stay sharp. C is the share of
// a node that the flow crosses.
import { Air, PAD_COLUMNS, planeBytes, rowAt } from "./state";

/** Keeps a quotient of two zeros at zero. */
const TINY: f32 = 1e-20;
/** m/s. Slower is still, since numbers that dwindle without end take far longer to multiply. */
const LEAST_SPEED: f32 = 1e-6;
/** What smoke and a difference in T₀/T lose outright, for each share that they fade by. So they end at zero. */
const TRACE: f32 = 0.01;
/** T₀/T of air at 5,600 °C. */
const LEAST_COOLNESS: f32 = 0.05;
/** The most C along one axis that is stable. */
const MOST_CROSSED: f32 = 0.5;

/** σ = 2ab/(a + b) for differences of one sign, and 0 otherwise. */
function slope(a: v128, b: v128): v128 {
  const sizeA = f32x4.abs(a);
  const sizeB = f32x4.abs(b);
  const sum = f32x4.add(f32x4.add(sizeA, sizeB), f32x4.splat(TINY));
  return f32x4.div(f32x4.add(f32x4.mul(a, sizeB), f32x4.mul(sizeA, b)), sum);
}

/** ½·(1 − C) */
function reachOf(crossed: v128): v128 {
  return f32x4.mul(f32x4.splat(0.5), f32x4.sub(f32x4.splat(1), crossed));
}

/** What the value at `at` loses along one axis:  C·(φ − φ_upwind + ½·(1 − C)·(σ − σ_upwind)) */
function advected(at: usize, next: usize, crossing: v128): v128 {
  const isForward = f32x4.gt(crossing, f32x4.splat(0));
  const before = v128.load(at - next);
  const after = v128.load(at + next);
  const own = v128.load(at);
  const upwind = v128.bitselect(before, after, isForward);
  const farUpwind = v128.bitselect(v128.load(at - 2 * next), v128.load(at + 2 * next), isForward);
  const rise = f32x4.sub(own, upwind);
  const ahead = slope(rise, f32x4.sub(v128.bitselect(after, before, isForward), own));
  const bend = f32x4.sub(ahead, slope(rise, f32x4.sub(upwind, farUpwind)));
  const crossed = f32x4.pmin(f32x4.abs(crossing), f32x4.splat(MOST_CROSSED));
  return f32x4.mul(crossed, f32x4.add(rise, f32x4.mul(reachOf(crossed), bend)));
}

/** Brings a value nearer to zero, by a share and then by an amount. */
function faded(value: v128, kept: f32, lost: f32): v128 {
  const size = f32x4.sub(f32x4.mul(f32x4.abs(value), f32x4.splat(kept)), f32x4.splat(lost));
  return v128.or(f32x4.pmax(size, f32x4.splat(0)), v128.and(value, f32x4.splat(-0.0)));
}

/** The links that lead `along` bytes on. Warm air rises:  u += −g·Δt·(1 − T₀/T) */
function advanceVelocities(
  air: Air,
  row: i32,
  along: usize,
  across: usize,
  own: usize,
  other: usize,
  open: usize,
  next: usize,
  lift: f32,
): void {
  const span = f32x4.splat(air.span);
  const coolness = air.coolness;
  const kept = air.speedKept;
  const lost = max(air.speedLost, LEAST_SPEED);
  const start = rowAt(air, row) + 4 * PAD_COLUMNS;
  for (let at = start; at < start + 4 * air.columns; at += 16) {
    const speed = v128.load(own + at);
    const isOpen = f32x4.gt(v128.load(open + at), f32x4.splat(0));
    const near = f32x4.add(v128.load(other + at), v128.load(other + at - across));
    const far = f32x4.add(v128.load(other + at + along), v128.load(other + at + along - across));
    const sideways = f32x4.mul(f32x4.add(near, far), f32x4.splat(0.25));
    const loss = f32x4.add(
      advected(own + at, along, f32x4.mul(speed, span)),
      advected(own + at, across, f32x4.mul(sideways, span)),
    );
    const cool = f32x4.add(v128.load(coolness + at), v128.load(coolness + at + along));
    const rise = f32x4.mul(f32x4.splat(lift / 2), f32x4.sub(f32x4.splat(2), cool));
    const moved = faded(f32x4.add(f32x4.sub(speed, loss), rise), kept, lost);
    v128.store(next + at, v128.bitselect(moved, speed, isOpen));
  }
}

/** The value that crosses each link:  φ_upwind + ½·(1 − C)·σ.  No slope is taken through a wall. */
function findLinkValues(
  air: Air,
  first: usize,
  end: usize,
  next: usize,
  values: usize,
  open: usize,
  carried: usize,
  found: usize,
): void {
  const gas = air.gas;
  for (let at = first; at < end; at += 16) {
    const flow = v128.load(carried + at);
    const isForward = f32x4.gt(flow, f32x4.splat(0));
    const near = v128.load(values + at);
    const far = v128.load(values + at + next);
    const behindNear = f32x4.mul(f32x4.sub(near, v128.load(values + at - next)), v128.load(open + at - next));
    const behindFar = f32x4.mul(
      f32x4.sub(far, v128.load(values + at + 2 * next)),
      v128.load(open + at + next),
    );
    const upwind = v128.bitselect(near, far, isForward);
    const ahead = f32x4.sub(v128.bitselect(far, near, isForward), upwind);
    const source = v128.bitselect(v128.load(gas + at), v128.load(gas + at + next), isForward);
    const crossed = f32x4.pmin(
      f32x4.div(f32x4.abs(flow), f32x4.add(source, f32x4.splat(TINY))),
      f32x4.splat(1),
    );
    const change = f32x4.mul(
      reachOf(crossed),
      slope(v128.bitselect(behindNear, behindFar, isForward), ahead),
    );
    v128.store(found + at, f32x4.add(upwind, change));
  }
}

/** The first half of the pass. It writes only to scratch planes, so rows can be taken in any order. */
export function prepareTransport(air: Air, firstRow: i32, endRow: i32): void {
  const up = air.stride << 2;
  const second = planeBytes(air);
  const next = air.nextVelocities;
  for (let row = firstRow; row < endRow; row++) {
    advanceVelocities(air, row, 4, up, air.velocityX, air.velocityY, air.openX, next, air.liftX);
    advanceVelocities(air, row, up, 4, air.velocityY, air.velocityX, air.openY, next + second, air.liftY);
  }
  if (!air.isMixed) return;
  const first = rowAt(air, firstRow);
  const below = firstRow === 0 ? first - up : first;
  const end = rowAt(air, endRow);
  findLinkValues(air, first, end, 4, air.coolness, air.openX, air.carriedX, air.linkCoolnesses);
  findLinkValues(air, below, end, up, air.coolness, air.openY, air.carriedY, air.linkCoolnesses + second);
  findLinkValues(air, first, end, 4, air.smoke, air.openX, air.carriedX, air.linkSmokes);
  findLinkValues(air, below, end, up, air.smoke, air.openY, air.carriedY, air.linkSmokes + second);
}

/**
 * With G the gas that has entered by each link, and φ_link what it brought:  φ += Σ G·(φ_link − φ) / Q
 * That keeps Σ Q·φ, unless more has passed through a node than it holds.
 */
function mixed(air: Air, at: usize, values: usize, ofLinks: usize): v128 {
  const up = air.stride << 2;
  const ofUpright = ofLinks + planeBytes(air);
  const own = v128.load(values + at);
  const left = v128.load(air.carriedX + at - 4);
  const right = f32x4.neg(v128.load(air.carriedX + at));
  const below = v128.load(air.carriedY + at - up);
  const above = f32x4.neg(v128.load(air.carriedY + at));
  const gainX = f32x4.add(
    f32x4.mul(left, f32x4.sub(v128.load(ofLinks + at - 4), own)),
    f32x4.mul(right, f32x4.sub(v128.load(ofLinks + at), own)),
  );
  const gainY = f32x4.add(
    f32x4.mul(below, f32x4.sub(v128.load(ofUpright + at - up), own)),
    f32x4.mul(above, f32x4.sub(v128.load(ofUpright + at), own)),
  );
  const passed = f32x4.add(
    f32x4.add(f32x4.abs(left), f32x4.abs(right)),
    f32x4.add(f32x4.abs(below), f32x4.abs(above)),
  );
  const held = f32x4.add(f32x4.pmax(v128.load(air.gas + at), passed), f32x4.splat(TINY));
  return f32x4.add(own, f32x4.div(f32x4.add(gainX, gainY), held));
}

/** Air that cools keeps its amount M = Q·T₀/T, so its Q falls. */
function mixRow(air: Air, start: usize): void {
  const one = f32x4.splat(1);
  const end = start + 4 * air.columns;
  for (let at = start; at < end; at += 16) {
    const smoke = f32x4.pmax(mixed(air, at, air.smoke, air.linkSmokes), f32x4.splat(0));
    const coolness = f32x4.pmax(
      mixed(air, at, air.coolness, air.linkCoolnesses),
      f32x4.splat(LEAST_COOLNESS),
    );
    const cooled = f32x4.add(one, faded(f32x4.sub(coolness, one), air.heatKept, TRACE * (1 - air.heatKept)));
    const shrinking = f32x4.div(coolness, cooled);
    v128.store(air.coolness + at, cooled);
    v128.store(air.gas + at, f32x4.mul(v128.load(air.gas + at), shrinking));
    v128.store(
      air.smoke + at,
      faded(f32x4.div(smoke, shrinking), air.smokeKept, TRACE * (1 - air.smokeKept)),
    );
  }
  // The last vector may have run into the air outside.
  v128.store(air.coolness + end, one);
  v128.store(air.gas + end, one);
  v128.store(air.smoke + end, f32x4.splat(0));
}

/** The second half. The links that cross the edges keep the velocities that the edges gave them. */
export function finishTransport(air: Air, firstRow: i32, endRow: i32): void {
  const bytes = 4 * air.columns;
  for (let row = firstRow; row < endRow; row++) {
    const start = rowAt(air, row) + 4 * PAD_COLUMNS;
    memory.copy(air.velocityX + start, air.nextVelocities + start, bytes - 4);
    if (row < air.rows - 1)
      memory.copy(air.velocityY + start, air.nextVelocities + planeBytes(air) + start, bytes);
    if (air.isMixed) mixRow(air, start);
  }
}
