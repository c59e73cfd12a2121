// Decides which cells the flow moves in this step.
import { stir, stirAround } from "./rest";
import { draw, findPatches, meets, patchOf, runAt } from "./runs";
import {
  beside,
  clearPlane,
  duesAt,
  endByte,
  flow,
  fromLeft,
  fromRight,
  hasBit,
  headOfCell,
  isMember,
  lowestSite,
  motionAt,
  rowBytes,
  setBit,
  stepTo,
  stressAt,
  stride,
  substanceAt,
  wordOf,
} from "./state";

/** Cells in a step. A grain on firm ground that is slower than this, 0.45 m/s in a usual grid, comes to rest. */
const RESTING_PACE: f32 = 0.15;
/** The share of its speed along the ground that a faster grain keeps in each step. */
const SLIDING_SHARE: f32 = 0.5;

/** Cells. A grain that has just tumbled off its column is no higher than this above the next. */
const LONGEST_GAP: i32 = 3;

// What is known of a pocket.
const IS_ROOMY: i32 = 1;
const IS_WET: i32 = 2;

// The result of the last `findGround`, in m/s.
let groundVelocityX: f32 = 0;
let groundVelocityY: f32 = 0;

/** Powder at rest has no velocity of its own, and moves as the thing does that its column stands on. Returns whether that can move. */
function findGround(site: i32): bool {
  let below = site - stride;
  for (let gaps = 0; gaps < LONGEST_GAP && below >= stride && hasBit(flow.open, below); gaps++)
    below -= stride;
  while (hasBit(flow.bed, below)) below -= stride;
  const moves = hasBit(flow.moving, below) && hasBit(flow.cover, below);
  groundVelocityX = moves ? motionAt(below).velocityX : 0;
  groundVelocityY = moves ? motionAt(below).velocityY : 0;
  return moves;
}

/** A new member has the mean velocity and pressure of the members beside it, or else the velocity of the ground. */
export function enlist(site: i32): void {
  let velocityX: f32 = 0;
  let velocityY: f32 = 0;
  let pressure: f32 = 0;
  let neighbours: f32 = 0;
  for (let side = 0; side < 4; side++) {
    const near = site + stepTo(side);
    if (!isMember(near)) continue;
    velocityX += motionAt(near).velocityX;
    velocityY += motionAt(near).velocityY;
    pressure += stressAt(near).pressure;
    neighbours++;
  }
  if (neighbours === 0) {
    findGround(site);
    velocityX = groundVelocityX;
    velocityY = groundVelocityY;
  }
  const share: f32 = 1 / max<f32>(neighbours, 1);
  motionAt(site).velocityX = share * velocityX;
  motionAt(site).velocityY = share * velocityY;
  pressure *= share;
  v128.store(changetype<usize>(duesAt(site)), f32x4.splat(0));
  v128.store(changetype<usize>(stressAt(site)), f32x4(pressure, pressure, pressure, 0));
  setBit(flow.members, site);
}

/** Of the grains that have firm ground under them, those that are too fast to stay. The ground slows them. */
function slide(word: i32, grains: i32): i32 {
  const slowest = (RESTING_PACE * flow.cellSize) / flow.seconds;
  let fast = 0;
  for (let bits = grains; bits !== 0; bits &= bits - 1) {
    const motion = motionAt(lowestSite(word, bits));
    // What can move must feel the blow, and so stops the grain by pressure. Fixed ground simply swallows it.
    if (!findGround(lowestSite(word, bits))) motion.velocityY = max<f32>(0, motion.velocityY);
    const along = motion.velocityX - groundVelocityX;
    if (abs(along) < slowest && abs(motion.velocityY - groundVelocityY) < slowest) continue;
    motion.velocityX = groundVelocityX + SLIDING_SHARE * along;
    stir(lowestSite(word, bits));
    fast |= bits & -bits;
  }
  return fast;
}

function heavyIn(word: i32): i32 {
  return wordOf(flow.heavy, word) | wordOf(flow.crumbs, word);
}

/** Walls, solids and powder at rest. */
function firmIn(word: i32): i32 {
  if (word < 0) return 0;
  const loose =
    wordOf(flow.open, word) | wordOf(flow.liquid, word) | wordOf(flow.light, word) | heavyIn(word);
  return ~loose | wordOf(flow.bed, word);
}

/** The sites of a word that have a gap of one or two cells between them and something firm below. */
function overGaps(word: i32): i32 {
  const second = word - 2 * rowBytes;
  if (second < 0) return 0;
  return (
    wordOf(flow.open, word - rowBytes) &
    (firmIn(second) | (wordOf(flow.open, second) & firmIn(second - rowBytes)))
  );
}

/**
 * Powder is at rest where its column stands on something firm. It settles into small gaps by the physics' own rules,
 * so that a heap on a sinking tray stays a heap. Light powder is always at rest, unless it floats.
 */
function findBed(): void {
  for (let word = rowBytes; word < endByte; word += 4) {
    const heavy = heavyIn(word) & ~wordOf(flow.loosened, word);
    const light = wordOf(flow.light, word);
    let bed = 0;
    if ((heavy | light) !== 0) {
      const below = word - rowBytes;
      const members = wordOf(flow.members, word);
      const buoying = wordOf(flow.liquid, below) | (wordOf(flow.light, below) & ~wordOf(flow.bed, below));
      bed = heavy & firmIn(below);
      bed &= ~slide(word, bed & members);
      bed |= (heavy & wordOf(flow.heavy, word) & ~members & overGaps(word)) | (light & ~buoying);
    }
    store<i32>(flow.bed + word, bed);
  }
  clearPlane(flow.loosened);
}

function openInThree(word: i32): i32 {
  return fromLeft(flow.open, word) & wordOf(flow.open, word) & fromRight(flow.open, word);
}

/**
 * A pocket in liquid that has no room for 3 × 3 cells is a bubble. Taken for open air, it would let the liquid
 * around it implode.
 */
function findBubbles(): void {
  clearPlane(flow.bubbles);
  const count = findPatches(flow.open, false);
  if (count === 0) return;
  // An open border is one patch, and holds the first run.
  if (!flow.hasWalls) runAt(0).notes = IS_ROOMY;
  clearPlane(flow.spare);
  for (let word = rowBytes; word < endByte; word += 4)
    store<i32>(
      flow.spare + word,
      openInThree(word - rowBytes) & openInThree(word) & openInThree(word + rowBytes),
    );
  for (let number = 0; number < count; number++) {
    const patch = patchOf(runAt(number));
    if (patch.notes === 0 && meets(runAt(number), flow.spare)) patch.notes = IS_ROOMY;
  }
  for (let word = rowBytes; word < endByte; word += 4)
    store<i32>(flow.spare + word, beside(flow.liquid, word));
  for (let number = 0; number < count; number++) {
    const patch = patchOf(runAt(number));
    if (patch.notes === 0 && meets(runAt(number), flow.spare)) patch.notes = IS_WET;
  }
  for (let number = 0; number < count; number++)
    if (patchOf(runAt(number)).notes === IS_WET) draw(runAt(number), flow.bubbles);
}

/** p = Σ ρ·g·h, down a column of new liquid. Without it, a lake would begin by falling onto its bed, and bounce. */
function weighColumn(bottom: i32): void {
  let top = bottom;
  while (hasBit(flow.spare, top + stride)) top += stride;
  let above: f32 = 0;
  for (let site = top; site >= bottom && top > bottom; site -= stride) {
    const head = headOfCell(substanceAt(site).density);
    const pressure = above + head / 2;
    v128.store(changetype<usize>(stressAt(site)), f32x4(pressure, pressure, pressure, 1));
    above += head;
  }
}

export function findMembers(): void {
  findBed();
  let liquid = 0;
  for (let word = rowBytes; word < endByte; word += 4) liquid |= wordOf(flow.liquid, word);
  if (liquid !== 0) findBubbles();
  else clearPlane(flow.bubbles);
  for (let word = rowBytes; word < endByte; word += 4) {
    const grains = (heavyIn(word) | wordOf(flow.light, word)) & ~wordOf(flow.bed, word);
    const now = wordOf(flow.liquid, word) | grains | wordOf(flow.bubbles, word);
    const before = wordOf(flow.members, word);
    store<i32>(flow.spare + word, wordOf(flow.liquid, word) & ~before);
    if (now === before) continue;
    for (let bits = now & ~before; bits !== 0; bits &= bits - 1) enlist(lowestSite(word, bits));
    store<i32>(flow.members + word, now);
    stirAround(word, now ^ before);
  }
  memory.fill(flow.spare + endByte, 0, rowBytes);
  for (let word = rowBytes; word < endByte; word += 4) {
    const fresh = wordOf(flow.spare, word);
    for (let bits = fresh === 0 ? 0 : fresh & firmIn(word - rowBytes); bits !== 0; bits &= bits - 1)
      weighColumn(lowestSite(word, bits));
  }
}
