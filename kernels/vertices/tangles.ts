// A tangle is two things that have been put in each other. Their contacts push all ways at once, and so never part them.
// TypeScript finds one way out for each (src/world/coupling/tangles), and here their contacts are turned to lead that way.
import { greater } from "../extremes";
import { FIRST_OWNER } from "./exemptions";
import { loadFloat, loadInteger, placeOf, state, storeInteger } from "./state";

/** Metres. Things that overlap by less are only touching. */
export const TANGLED_OVERLAP: f64 = 0.004;
/** Metres. What blocks the way out counts from this near, or a thin wall would come to rest between two rows of vertices. */
export const BLOCKING_GAP: f64 = 0.02;
/** A contact blocks the way out if the cosine between that and its normal is below this. */
const BLOCKING_COSINE: f64 = -0.2;
/** m/s at which a steered contact parts. */
export const UNTANGLING_SPEED: f64 = 0.5;
/** Metres: the gap that a steered contact with a proxy is given. It is deep enough to keep up that speed for a pass. */
export const STEERED_GAP: f64 = -0.02;

/** The ends of a list in `tangleBuckets`. */
const NO_TANGLE: i32 = -1;

@unmanaged
export class Tangle {
  /** Each is a component, or `FIRST_OWNER` plus the id of a shape, a spring model or a sand grid. */
  first: f64;
  second: f64;
  /** The direction in which the first leaves the second. It is zero if they have only just been seen to overlap. */
  wayX: f64;
  wayY: f64;
  /** Newtons, for each contact. */
  mostForce: f64;
  /** Outside these bounds, only contacts that overlap are steered. The rest of a rope still lies on the wall that it is caught in. */
  left: f32;
  bottom: f32;
  right: f32;
  top: f32;
  /** Bounds on the contacts that have been steered in this step, and how many there were in all its passes. */
  foundLeft: f32;
  foundBottom: f32;
  foundRight: f32;
  foundTop: f32;
  count: i32;
  /** Whether its contacts only push harder, and are neither turned nor dropped. */
  isNudge: i32;
  /** The next in its bucket. */
  next: i32;
  /** Newtons along the way out that their other contacts bore, summed over the passes. */
  support: f64;
}

function tangleAt(index: i32): Tangle {
  return changetype<Tangle>(state().tangles + index * offsetof<Tangle>());
}

/** There are as many buckets as there is room for tangles, which is a power of two. */
function bucketOf(first: f64, second: f64): i32 {
  const mixed = (u32(u64(first)) * 0x9e37_79b1 + u32(u64(second))) * 0x85eb_ca6b;
  return (mixed >> 15) & (state().tangleCapacity - 1);
}

/** Empties the table, and has overlaps noted in it throughout the step. */
export function watchForTangles(): void {
  state().watchesForTangles = 1;
  state().tangleCount = 0;
  memory.fill(state().tangleBuckets, u8(NO_TANGLE), state().tangleCapacity << 2);
}

function findTangle(first: f64, second: f64): i32 {
  let index = loadInteger(state().tangleBuckets, bucketOf(first, second));
  while (index !== NO_TANGLE && (tangleAt(index).first !== first || tangleAt(index).second !== second))
    index = tangleAt(index).next;
  return index;
}

/** Returns its number, or −1 if the table is full. */
export function addTangle(first: f64, second: f64): i32 {
  if (state().tangleCount === state().tangleCapacity) return NO_TANGLE;
  const index = state().tangleCount++;
  const tangle = tangleAt(index);
  memory.fill(changetype<usize>(tangle), 0, offsetof<Tangle>());
  tangle.first = first;
  tangle.second = second;
  tangle.foundLeft = tangle.foundBottom = Infinity;
  tangle.foundRight = tangle.foundTop = -Infinity;
  tangle.next = loadInteger(state().tangleBuckets, bucketOf(first, second));
  storeInteger(state().tangleBuckets, bucketOf(first, second), index);
  return index;
}

/**
 * Judges a contact at x, y that pushes the first thing along a normal, lately with `force`. Returns infinity if it is to
 * stay as it is, 0 if it is to be dropped, and else the most force with which it is to push along `steeredX`, `steeredY`.
 * One that stays may undo its overlap with up to `nudgeForce`.
 */
export function steer(
  first: f64,
  second: f64,
  x: f64,
  y: f64,
  normalX: f64,
  normalY: f64,
  gap: f64,
  force: f64,
): f64 {
  state().nudgeForce = 0;
  const overlaps = gap < -TANGLED_OVERLAP;
  let index = findTangle(first, second);
  if (index === NO_TANGLE && overlaps) index = addTangle(first, second);
  if (index === NO_TANGLE) return Infinity;
  const tangle = tangleAt(index);
  const along = normalX * tangle.wayX + normalY * tangle.wayY;
  if (!overlaps) {
    if (along > 0) tangle.support += along * force;
    const isWithin = x > tangle.left && x < tangle.right && y > tangle.bottom && y < tangle.top;
    if (tangle.isNudge || along >= BLOCKING_COSINE || !isWithin) return Infinity;
    if (gap > BLOCKING_GAP) return 0;
  }
  tangle.count++;
  tangle.foundLeft = min(tangle.foundLeft, f32(x));
  tangle.foundBottom = min(tangle.foundBottom, f32(y));
  tangle.foundRight = max(tangle.foundRight, f32(x));
  tangle.foundTop = max(tangle.foundTop, f32(y));
  if (tangle.wayX === 0 && tangle.wayY === 0) return Infinity;
  if (tangle.isNudge) {
    // What it bears beyond its own push is a load.
    tangle.support += greater(along, 0) * greater(force - tangle.mostForce, 0);
    state().nudgeForce = tangle.mostForce;
    return Infinity;
  }

  // n′ ∝ w + n − (n·w)·w  for the way w. It keeps the sideways part of n, so a floor that the way runs along still bears.
  const steeredX = normalX + (1 - along) * tangle.wayX;
  const steeredY = normalY + (1 - along) * tangle.wayY;
  const length = sqrt(steeredX * steeredX + steeredY * steeredY);
  state().steeredX = steeredX / length;
  state().steeredY = steeredY / length;
  return tangle.mostForce;
}

/** The same for a vertex's contact with a shape, a mass or a solid cell. */
export function steerVertex(vertex: i32, owner: u32, normalX: f64, normalY: f64, gap: f64): f64 {
  const pushes = state().pushes;
  const force = loadFloat(pushes, 2 * vertex) * normalX + loadFloat(pushes, 2 * vertex + 1) * normalY;
  const component = loadInteger(state().components, vertex);
  return steer(
    component,
    FIRST_OWNER + f64(owner),
    placeOf(vertex, 0),
    placeOf(vertex, 1),
    normalX,
    normalY,
    gap,
    greater(force, 0),
  );
}
