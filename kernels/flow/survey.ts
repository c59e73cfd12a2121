// Sorts the grid's cells into planes. Only the segments that may have changed are looked at again.
import { bitsOfElement, elementsOfSixteen } from "../sand/segment";
import { CHANGED_FOR_FLOW, FLOATING_SPEED, SEGMENT_CELLS, SPEED_X_SHIFT, SPEED_Y_SHIFT } from "../sand/state";
import { enlist } from "./members";
import { stir, stirAround } from "./rest";
import {
  COVER,
  cellAt,
  endByte,
  FIXED,
  flow,
  grid,
  HEAVY_POWDER,
  isMember,
  LIGHT_POWDER,
  LIQUID,
  lowestSite,
  motionAt,
  noteChange,
  OPEN,
  rowBytes,
  SOLID,
  substanceAt,
  wordOf,
} from "./state";

/**
 * m/s for each unit of a physics file's speeds, in a grid of 1 m cells. A speed s carries a cell s²/200 cells, and
 * v = √(2·g·height) throws it as high on Earth.
 */
const THROW_SPEED: f32 = 0.313;

/** Returns whether any cell may have changed. */
export function survey(): bool {
  let hasChanged = false;
  const end = endByte >> 2;
  for (let start = rowBytes >> 2; start < end; start += 16) {
    const flags = v128.and(v128.load(grid.changes + start), i8x16.splat(CHANGED_FOR_FLOW as i8));
    let changed = i8x16.bitmask(i8x16.ne(flags, i8x16.splat(0)));
    for (changed &= (1 << min(end - start, 16)) - 1; changed !== 0; changed &= changed - 1) {
      const segment = start + ctz(changed);
      surveyWord(segment << 2);
      store<u8>(grid.changes + segment, i32(load<u8>(grid.changes + segment)) & ~CHANGED_FOR_FLOW);
      hasChanged = true;
    }
  }
  return hasChanged;
}

/** The bits of a word that lie before a column, counted with the border. */
function bitsBefore(word: i32, column: i32): i32 {
  return i32((u64(1) << min(max(column - ((word % rowBytes) << 3), 0), SEGMENT_CELLS)) - 1);
}

/** An open border is open, and a closed one is a fixed solid. Call it before the first survey. */
export function surveyBorder(): void {
  const plane = flow.hasWalls ? flow.fixed : flow.open;
  for (let word = 0; word < endByte + rowBytes; word += 4) {
    const inside = word < rowBytes || word >= endByte ? 0 : insideOf(word);
    store<i32>(plane + word, (wordOf(plane, word) & inside) | (bitsBefore(word, grid.width + 2) & ~inside));
  }
}

function insideOf(word: i32): i32 {
  return bitsBefore(word, grid.width + 1) & ~bitsBefore(word, 1);
}

function surveyWord(word: i32): void {
  const first = word << 3;
  const left = elementsOfSixteen(cellAt(first));
  const right = elementsOfSixteen(cellAt(first + 16));
  const inside = insideOf(word);
  let open = inside & bitsOfElement(left, right, 0);
  let liquid = 0;
  let heavy = 0;
  let light = 0;
  let solid = 0;
  let fixed = 0;
  let cover = 0;
  for (let unseen = inside & ~open; unseen !== 0; ) {
    const site = lowestSite(word, unseen);
    const bits = unseen & bitsOfElement(left, right, load<u8>(cellAt(site)));
    const sort = substanceAt(site).sort;
    unseen ^= bits;
    open |= select(bits, 0, sort === OPEN);
    liquid |= select(bits, 0, sort === LIQUID);
    heavy |= select(bits, 0, sort === HEAVY_POWDER);
    light |= select(bits, 0, sort === LIGHT_POWDER);
    solid |= select(bits, 0, sort === SOLID);
    fixed |= select(bits, 0, sort === FIXED);
    cover |= select(bits, 0, sort === COVER);
  }
  const afloat = (liquid | heavy) !== 0 && hasSpeeds(first) ? takeThrows(word, liquid | heavy) : 0;
  const opened = inside & (open ^ wordOf(flow.open, word));
  if (opened !== 0) stirAround(word, opened);
  store<i32>(flow.open + word, wordOf(flow.open, word) ^ opened);
  store<i32>(flow.fixed + word, (wordOf(flow.fixed, word) & ~inside) | fixed);
  store<i32>(flow.liquid + word, liquid & ~afloat);
  store<i32>(flow.heavy + word, heavy & ~afloat);
  store<i32>(flow.light + word, light);
  store<i32>(flow.solid + word, solid);
  store<i32>(flow.cover + word, cover);
  store<i32>(grid.placed + word, wordOf(grid.placed, word) & solid);
}

function hasSpeeds(first: i32): bool {
  let all = i32x4.splat(0);
  for (let site = first; site < first + SEGMENT_CELLS; site += 4) all = v128.or(all, v128.load(cellAt(site)));
  return v128.any_true(i32x4.shr_u(all, SPEED_X_SHIFT));
}

/** Turns the speeds of thrown cells into velocities. Returns those that float in water particles, which keep theirs. */
function takeThrows(word: i32, loose: i32): i32 {
  const unit = THROW_SPEED * sqrt(flow.cellSize);
  let afloat = 0;
  for (let bits = loose; bits !== 0; bits &= bits - 1) {
    const site = lowestSite(word, bits);
    const cell = load<i32>(cellAt(site));
    if (cell >>> SPEED_X_SHIFT === 0) continue;
    const across = (cell << 8) >> 24;
    const upward = -(cell >> SPEED_Y_SHIFT);
    if (across === 0 && upward > 0 && upward <= FLOATING_SPEED) {
      afloat |= bits & -bits;
      continue;
    }
    if (!isMember(site)) enlist(site);
    const motion = motionAt(site);
    // A blast that lasts several steps throws a cell in each, and those throws do not add up.
    if (abs(motion.velocityX) < unit * f32(abs(across))) motion.velocityX = unit * f32(across);
    if (abs(motion.velocityY) < unit * f32(abs(upward))) motion.velocityY = unit * f32(upward);
    store<u16>(cellAt(site), 0, 2);
    noteChange(site);
    stir(site);
  }
  return afloat;
}
