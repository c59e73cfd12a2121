// The parts of a cell's turn that come before its move. `at` is the cell's address and `bits` its chance.
import {
  CONTACT_DRAWS,
  DRIFT_ROLL,
  draw,
  MOMENTUM_X_DRAW,
  MOMENTUM_Y_DRAW,
  ORDER_ROLL,
  outcome,
  roll,
  SELF_DRAW,
  SELF_OUTCOME_DRAW,
} from "./chance";
import {
  DONE,
  ELEMENT_MASK,
  Element,
  elementOf,
  FLOATING_SPEED,
  Grid,
  HEAT_SHIFT,
  HOTTEST,
  hasRule,
  heatOf,
  INERT,
  Pair,
  PULL_SCALE,
  pairOf,
  RATE_SCALE,
  SPEED_X_SHIFT,
  SPEED_Y_SHIFT,
  THROWN_MARK,
  UNCHANGED,
  withHeat,
} from "./state";

// What `actAlone` did.
const NOTHING: i32 = 0;
const CHANGED: i32 = 1;
export const ENDED_TURN: i32 = 2;

/** A stamp outranks the mark of a throw. */
function mark(grid: Grid, at: usize, value: i32): void {
  const index = ((at - grid.cells) >> 2) as i32;
  const place = grid.marks + (index << 1);
  if (value !== THROWN_MARK || load<u16>(place) === 0) store<u16>(place, value);
  store<u8>(grid.markedRows + index / grid.stride, 1);
}

/** A product keeps the cell's speed and what is left of its heat, unless it is the vacuum. */
function product(cell: i32, result: i32, heatUsed: i32): i32 {
  const element = result === UNCHANGED ? cell & ELEMENT_MASK : result;
  if (element === 0) return DONE;
  return (withHeat(cell, max(0, heatOf(cell) - max(0, heatUsed))) & ~ELEMENT_MASK) | element | DONE;
}

/** Writes what a reaction has made of a cell. */
function replace(grid: Grid, at: usize, cell: i32): void {
  const before = load<u8>(at) as i32;
  store<i32>(at, cell);
  if (!grid.notesProducts || before === (cell & ELEMENT_MASK)) return;
  const index = ((at - grid.cells) >> 2) as i32;
  store<u16>(grid.products + (index << 1), before | (cell << 8));
  store<u8>(grid.productRows + index / grid.stride, 1);
}

export function trySelfRule(grid: Grid, element: Element, at: usize, bits: i32, rate: i32): bool {
  const cell = load<i32>(at);
  if (heatOf(cell) <= element.selfHeat || draw(bits, SELF_DRAW) >= rate) return false;
  const result = outcome(element.selfOutcomes, draw(bits, SELF_OUTCOME_DRAW)) & ELEMENT_MASK;
  replace(grid, at, product(cell, result, element.selfHeat));
  return true;
}

function isBorder(grid: Grid, at: usize): bool {
  const index = ((at - grid.cells) >> 2) as i32;
  const x = index % grid.stride;
  const y = index / grid.stride;
  return x === 0 || x > grid.width || y === 0 || y > grid.height;
}

/** Speed is a countdown: it shrinks by one, and is then the chance in 100 of a swap with whatever is in the way. */
function coast(grid: Grid, at: usize, shift: i32, step: i32, drawn: i32): bool {
  let cell = load<i32>(at);
  const before = (cell << (24 - shift)) >> 24;
  if (before === 0) return false;
  const speed = before > 0 ? before - 1 : before + 1;
  cell = (cell & ~(255 << shift)) | ((speed & 255) << shift);
  store<i32>(at, cell);
  if (drawn / (RATE_SCALE / 100 + 1) >= abs(speed)) return false;
  const target = at + (speed > 0 ? step : -step);
  const other = load<i32>(target);
  const isFloating = shift === SPEED_Y_SHIFT && speed < 0 && speed > -FLOATING_SPEED;
  if ((other & ELEMENT_MASK) !== INERT) {
    store<i32>(at, other | DONE);
    store<i32>(target, cell | DONE);
  } else if (isBorder(grid, target) && !isFloating) store<i32>(at, DONE);
  else return false;
  return true;
}

/** Stamps, the `self` rule, momentum and the element's own heat. */
export function actAlone(grid: Grid, element: Element, at: usize, bits: i32): i32 {
  if (element.mark !== 0) {
    mark(grid, at, element.mark);
    return ENDED_TURN;
  }
  if (element.selfRate !== 0 && trySelfRule(grid, element, at, bits, element.selfRate)) return ENDED_TURN;
  const before = load<i32>(at);
  if (before >>> SPEED_X_SHIFT !== 0) {
    if (coast(grid, at, SPEED_X_SHIFT, 4, draw(bits, MOMENTUM_X_DRAW))) return ENDED_TURN;
    // As in the original, a positive speed is downward.
    if (coast(grid, at, SPEED_Y_SHIFT, -4 * grid.stride, draw(bits, MOMENTUM_Y_DRAW))) return ENDED_TURN;
  }
  let cell = load<i32>(at);
  let heat = min(HOTTEST, heatOf(cell) + element.warming);
  if (
    roll(bits, DRIFT_ROLL) < element.driftChance &&
    heat !== grid.ambient &&
    touchesAir(at, grid.stride << 2)
  ) {
    heat += heat < grid.ambient ? 1 : -1;
  }
  cell = withHeat(cell, heat);
  store<i32>(at, cell);
  return cell === before ? NOTHING : CHANGED;
}

/** Borders count as air. Adding one turns both the vacuum and `INERT` into numbers below two. */
function isAir(at: usize): i32 {
  return ((((load<u8>(at) as i32) + 1) & ELEMENT_MASK) < 2) as i32;
}

export function touchesAir(at: usize, up: i32): bool {
  const below = isAir(at - up - 4) | isAir(at - up) | isAir(at - up + 4);
  const above = isAir(at + up - 4) | isAir(at + up) | isAir(at + up + 4);
  return (below | above | isAir(at - 4) | isAir(at + 4)) !== 0;
}

/** round(uniform · most), with a random sign, as a byte. */
function thrownSpeed(most: i32, fifteenBits: i32): i32 {
  const speed = ((fifteenBits >>> 1) * most + (1 << 13)) >>> 14;
  return (fifteenBits & 1 ? -speed : speed) & 255;
}

function thrown(cell: i32, pair: Pair, drawn: i32): i32 {
  if ((cell & ELEMENT_MASK) === 0) return cell;
  const speedX = thrownSpeed(pair.speedX, drawn & 0x7fff);
  return (
    (cell & 0xffff) | (speedX << SPEED_X_SHIFT) | (thrownSpeed(pair.speedY, drawn >>> 15) << SPEED_Y_SHIFT)
  );
}

function react(grid: Grid, pair: Pair, at: usize, otherAt: usize, bits: i32, firstDraw: i32): void {
  if (pair.mark !== 0) mark(grid, at, pair.mark);
  let cell = load<i32>(at);
  let other = load<i32>(otherAt);
  if (heatOf(cell) + heatOf(other) <= pair.heat || draw(bits, firstDraw) >= pair.rate) return;
  const results = outcome(pair.outcomes, draw(bits, firstDraw + 1));
  cell = product(cell, results & ELEMENT_MASK, pair.heat);
  other = product(other, results >> 8, pair.heat);
  if ((pair.speedX | pair.speedY) !== 0) {
    cell = thrown(cell, pair, draw(bits, firstDraw + 2));
    other = thrown(other, pair, draw(bits, firstDraw + 3));
    mark(grid, at, THROWN_MARK);
  }
  replace(grid, at, cell);
  replace(grid, otherAt, other);
}

/**
 * Four 2-bit numbers: the order in which neighbours are visited. The 24 orders of 0…3 are s, s^a, s^b, s^a^b,
 * for any s and any two different a and b that are not 0.
 */
function visitingOrder(bits: i32): i32 {
  const drawn = roll(bits, ORDER_ROLL);
  const a = 1 + ((3 * drawn) >>> 15);
  const next = a + 1 + ((drawn >>> 2) & 1);
  const b = select<i32>(next - 3, next, next > 3);
  return ((drawn & 3) * 0x55) ^ (a * 0x44) ^ (b * 0x50);
}

/** The four neighbours are at ±`first` and ±`second`. */
function neighborAt(at: usize, first: i32, second: i32, side: i32): usize {
  const sign = -(side & 1);
  return at + ((select<i32>(second, first, side & 2) ^ sign) - sign);
}

/** Returns the cell with ⌈conductivity · gap⌉ of a hotter neighbour's heat. A gap is a toss-up, so there is no branch. */
function takeHeat(cell: i32, pull: i32, otherAt: usize): i32 {
  const other = load<i32>(otherAt);
  const gap = heatOf(other) - heatOf(cell);
  const taken = ((pull * (gap & ~(gap >> 31)) + PULL_SCALE - 1) >>> 16) << HEAT_SHIFT;
  const done = (-taken >> 31) & DONE;
  store<i32>(otherAt, (other - taken) | done);
  return (cell + taken) | done;
}

/** Takes heat from four neighbours in a random order, where none has a rule. Returns the cell, and does not store it. */
export function conduct(cell: i32, pull: i32, at: usize, first: i32, second: i32, bits: i32): i32 {
  const order = visitingOrder(bits);
  let warmed = takeHeat(cell, pull, neighborAt(at, first, second, order));
  warmed = takeHeat(warmed, pull, neighborAt(at, first, second, order >>> 2));
  warmed = takeHeat(warmed, pull, neighborAt(at, first, second, order >>> 4));
  return takeHeat(warmed, pull, neighborAt(at, first, second, order >>> 6));
}

/** Takes heat from four neighbours in a random order, and reacts with each. */
export function meetNeighbors(grid: Grid, at: usize, first: i32, second: i32, bits: i32): void {
  const order = visitingOrder(bits);
  let element = elementOf(grid, load<i32>(at));
  for (let visit = 0; visit < 4; visit++) {
    const otherAt = neighborAt(at, first, second, order >>> (visit << 1));
    store<i32>(at, takeHeat(load<i32>(at), element.pull, otherAt));
    const other = load<i32>(otherAt);
    if (!hasRule(element, other)) continue;
    react(grid, pairOf(element, other), at, otherAt, bits, CONTACT_DRAWS + 4 * visit);
    element = elementOf(grid, load<i32>(at));
  }
}
