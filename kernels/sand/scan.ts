// A tick visits the cells in full-height strips, the even ones and then the odd ones, each from the bottom
// up. Bands or tiles would tear falling columns, and the strips shift in each tick so as to leave no seam.
import {
  DIAGONAL_CONTACTS_COIN,
  DIAGONAL_ROLL,
  DRIFT_ROLL,
  FALL_ROLL,
  FALL_SIDE_COIN,
  roll,
  rowBits,
  SIDE_ROLL,
  SLIP_SIDE_COIN,
  scramble,
} from "./chance";
import { actAlone, conduct, ENDED_TURN, meetNeighbors, trySelfRule } from "./chemistry";
import { isAwake, stir } from "./sleep";
import {
  ACTS_ALONE,
  DONE,
  ELEMENT_MASK,
  Element,
  elementOf,
  FALLS,
  FEELS,
  fallChance,
  Grid,
  HAS_RULE,
  HEAT_MASK,
  hasRule,
  INERT,
  RISES,
  SAMPLE_CELLS,
  SPEED_X_SHIFT,
  STRIP_CELLS,
  sideChance,
} from "./state";

/** Three in ten tries to rise are along a diagonal. */
const SLANTED_RISE_CHANCE: i32 = 9830;

/** Tries the slow `self` rules, asleep or not. */
export function sampleRows(grid: Grid, firstRow: i32, endRow: i32): void {
  for (let y = firstRow; y < endRow; y++) {
    for (let x = 1 + ((rowBits(grid, y) >>> 8) & (SAMPLE_CELLS - 1)); x <= grid.width; x += SAMPLE_CELLS) {
      const index = y * grid.stride + x;
      const at = grid.cells + (index << 2);
      const cell = load<u8>(at) as i32;
      if (cell === 0 || cell === INERT) continue;
      const element = elementOf(grid, cell);
      if (trySelfRule(grid, element, at, scramble(grid.key + index), element.sampledRate)) stir(grid, x, y);
    }
  }
}

/** A bit for each of 16 cells that holds an element and is not done. */
function waitingOfSixteen(at: usize): u64 {
  const kept = i32x4.splat(DONE | ELEMENT_MASK);
  const low = i16x8.narrow_i32x4_u(v128.and(v128.load(at), kept), v128.and(v128.load(at, 16), kept));
  const high = i16x8.narrow_i32x4_u(v128.and(v128.load(at, 32), kept), v128.and(v128.load(at, 48), kept));
  // A done cell is a negative 16-bit number, which narrows to the vacuum.
  const elements = i8x16.narrow_i16x8_u(low, high);
  return i8x16.bitmask(i8x16.gt_u(i8x16.add(elements, i8x16.splat(1)), i8x16.splat(1))) as u64;
}

/** Has `IS_HOTTER` and `HAS_RULE` set if they hold for a neighbour. Its other bits mean nothing. */
function interestIn(element: Element, ownHeat: i32, otherAt: usize): i32 {
  const other = load<i32>(otherAt);
  return (ownHeat - (other & HEAT_MASK)) | hasRule(element, other);
}

function bitOf(grid: Grid, plane: usize, at: usize): i32 {
  const index = i32(at - grid.cells) >> 2;
  return (i32(load<u8>(plane + (index >> 3))) >> (index & 7)) & 1;
}

/** A flowing cell enters open space only by its own velocity. It still trades places with other matter and with bubbles. */
function isLeftToFlow(grid: Grid, at: usize, target: usize): bool {
  return (
    (bitOf(grid, grid.flowing, at) & bitOf(grid, grid.open, target) & ~bitOf(grid, grid.flowing, target)) !==
    0
  );
}

/** Gives a turn to each cell from `start` on whose bit is set. Returns whether anything changed. */
function takeTurns(grid: Grid, start: i32, waiting: u64, isRightward: bool): bool {
  const up = grid.stride << 2;
  const firstAt = grid.cells + (start << 2);
  const firstKey = grid.key + start;
  const flows = grid.flowing !== 0;
  let changes = 0;
  let recentlyFelt = 0;
  for (let left = waiting; left !== 0; ) {
    const place = isRightward ? ctz(left) : 63 - clz(left);
    left ^= (1 as u64) << place;
    const at = firstAt + ((place as i32) << 2);
    let cell = load<i32>(at);
    if (cell & DONE) continue;
    const bits = scramble(firstKey + (place as i32));
    let element = elementOf(grid, cell);

    const mayDrift = (roll(bits, DRIFT_ROLL) - element.driftChance) >>> 31;
    if ((element.traits & ACTS_ALONE) | (cell >>> SPEED_X_SHIFT) | mayDrift) {
      const effect = actAlone(grid, element, at, bits);
      changes |= effect;
      if (effect === ENDED_TURN) continue;
      cell = load<i32>(at);
    }

    // In a mixture, looking at every cell's neighbours is quicker than guessing wrongly which cells need it.
    recentlyFelt = (recentlyFelt << 2) | (element.traits & FEELS);
    if (recentlyFelt !== 0) {
      // Most cells have no hotter neighbour and none to react with, and then the order of visits is not needed.
      const isDiagonal = bits & DIAGONAL_CONTACTS_COIN;
      const first = 4 + (-isDiagonal & up);
      const second = up - isDiagonal * 4;
      const own = cell & HEAT_MASK;
      const found =
        interestIn(element, own, at + first) |
        interestIn(element, own, at - first) |
        interestIn(element, own, at + second) |
        interestIn(element, own, at - second);
      if (found & element.interests) {
        if (found & HAS_RULE) {
          meetNeighbors(grid, at, first, second, bits);
          cell = load<i32>(at);
          element = elementOf(grid, cell);
        } else cell = conduct(cell, element.pull, at, first, second, bits);
        store<i32>(at, cell);
        changes |= cell & DONE;
      }
    }

    // A cell that was thrown upward has its top bit set, and does not fall.
    if (cell < 0 || (element.traits & (FALLS | RISES)) === 0) continue;
    // Each try is a toss-up, so the last that succeeds, of side, diagonal and straight, is picked without a branch.
    const slant = ((bits & FALL_SIDE_COIN) << 2) - 4;
    const beside = at + ((bits & SLIP_SIDE_COIN) << 1) - 4;
    let target = select<usize>(beside, at, roll(bits, SIDE_ROLL) < sideChance(element, beside));
    let ahead = at - up;
    if (element.traits & FALLS) {
      target = select<usize>(
        ahead + slant,
        target,
        roll(bits, DIAGONAL_ROLL) < fallChance(element, ahead + slant),
      );
    } else ahead = at + up + select<i32>(slant, 0, roll(bits, DIAGONAL_ROLL) < SLANTED_RISE_CHANCE);
    target = select<usize>(ahead, target, roll(bits, FALL_ROLL) < fallChance(element, ahead));
    if (flows && isLeftToFlow(grid, at, target)) continue;
    const done = select<i32>(DONE, 0, target !== at);
    store<i32>(at, load<i32>(target) | done);
    store<i32>(target, cell | done);
    changes |= done;
  }
  return changes !== 0;
}

/** A thread takes its strips row by row, which changes nothing but reads memory in order. */
export function scanStrips(grid: Grid, parity: i32, part: i32, parts: i32): void {
  const period = 2 * STRIP_CELLS;
  const shift = (rowBits(grid, 0) + parity * STRIP_CELLS) & (period - 1);
  const origin = shift > STRIP_CELLS ? 1 + shift - period : 1 + shift;
  const strips = (grid.width - origin + period) / period;
  const from = origin + period * ((strips * part) / parts);
  const to = origin + period * ((strips * (part + 1)) / parts);
  for (let y = 1; y <= grid.height; y++) {
    for (let edge = from; edge < to; edge += period) {
      const x = max(1, edge);
      const count = min(edge + STRIP_CELLS, grid.width + 1) - x;
      if (!isAwake(grid, x, count, y)) continue;
      const start = y * grid.stride + x;
      const at = grid.cells + (start << 2);
      let waiting = waitingOfSixteen(at) | (waitingOfSixteen(at + 64) << 16);
      waiting |= (waitingOfSixteen(at + 128) << 32) | (waitingOfSixteen(at + 192) << 48);
      waiting &= (-1 as u64) >>> ((STRIP_CELLS - count) as u64);
      if (waiting !== 0 && takeTurns(grid, start, waiting, (rowBits(grid, y) & 1) !== 0)) stir(grid, x, y);
    }
  }
}
