// What the air and moving things do to cells that are at rest.
import { CALM_PACE, stir } from "./rest";
import { draw, findPatches, runAt } from "./runs";
import {
  airAt,
  beside,
  endByte,
  flow,
  hasBit,
  headOfCell,
  isMember,
  lowestSite,
  motionAt,
  rowBytes,
  stepTo,
  stressAt,
  substanceAt,
  wordOf,
} from "./state";

/** Cells of head. Sleeping liquid wakes if the air presses on it this much more or less than it did. */
const WAKING_HEAD: f32 = 1.5;
/** N/m, for where there is no gravity. */
const WAKING_PRESSURE: f32 = 0.05;

/** A row of grains is held by this many times its weight, for the friction under it and the grains on top. */
const HOLDING_FRICTION: f32 = 2;

function shoreIn(word: i32): i32 {
  const open = wordOf(flow.open, word) & ~wordOf(flow.members, word);
  return open === 0 ? 0 : open & (beside(flow.members, word) | beside(flow.bed, word));
}

/** Lists the open sites that touch members or powder, as 32-bit numbers, and returns how many there are. */
export function listShore(): i32 {
  let count = 0;
  for (let word = 0; word < endByte + rowBytes; word += 4)
    for (let bits = shoreIn(word); bits !== 0; bits &= bits - 1)
      store<i32>(flow.list + (count++ << 2), lowestSite(word, bits));
  return count;
}

/** Call it once the air's pressure has been written at the listed sites. */
export function wakeUnderAir(count: i32): void {
  for (let place = 0; place < count; place++) {
    const open = load<i32>(flow.list + (place << 2));
    for (let side = 0; side < 4; side++) {
      const site = open + stepTo(side);
      if (!isMember(site) || hasBit(flow.awake, site)) continue;
      const head = headOfCell(substanceAt(site).density);
      if (abs(stressAt(site).pressure - head / 2 - airAt(open)) > WAKING_HEAD * head + WAKING_PRESSURE)
        stir(site);
    }
  }
}

export function wakeBesideThings(): void {
  const calm = (CALM_PACE * flow.cellSize) / flow.seconds;
  for (let word = rowBytes; word < endByte; word += 4) {
    const moving = wordOf(flow.moving, word) & wordOf(flow.cover, word);
    if (moving === 0) continue;
    for (let bits = moving & beside(flow.members, word); bits !== 0; bits &= bits - 1) {
      const site = lowestSite(word, bits);
      if (abs(motionAt(site).velocityX) + abs(motionAt(site).velocityY) < calm) continue;
      for (let side = 0; side < 4; side++) stir(site + stepTo(side));
    }
  }
}

function presses(site: i32): bool {
  return isMember(site) || hasBit(flow.open, site);
}

function pressureAt(site: i32, isBlown: bool): f32 {
  return isMember(site) ? stressAt(site).felt : isBlown ? airAt(site) : 0;
}

/** A row of grains at rest gives way where  |p_left − p_right| > μ·ρ·g·length. It is a member from the next step on. */
export function loosenPowder(): void {
  const count = findPatches(flow.bed, false);
  for (let number = 0; number < count; number++) {
    const run = runAt(number);
    if (!presses(run.first - 1) || !presses(run.end) || !hasBit(flow.heavy, run.first)) continue;
    const isBlown = substanceAt(run.first).isBlown !== 0;
    const hold = HOLDING_FRICTION * headOfCell(substanceAt(run.first).density) * f32(run.end - run.first);
    if (abs(pressureAt(run.first - 1, isBlown) - pressureAt(run.end, isBlown)) <= hold + WAKING_PRESSURE)
      continue;
    draw(run, flow.loosened);
    stir(run.first);
  }
}
