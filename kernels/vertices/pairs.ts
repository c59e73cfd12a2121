import { bandAt } from "./grid";
import { dot, highPairs, loadEarlier, loadMoved, lowPairs, storeMoved, xLanes, yLanes } from "./lanes";
import { firstBlockOf, PAIR_BLOCK_BYTES } from "./pair-search";
import { shareStart, state } from "./state";

/** Coulomb friction between vertices. With the bumps of their surfaces, it lets a pile hold a slope. */
export const VERTEX_FRICTION: f32 = 0.2;

/**
 * The share κ of an old overlap that a solver substep leaves. Undoing all of it makes a pile's balance depend on the
 * order of its pairs, which changes from pass to pass, and so keeps a deep pile trembling.
 */
export const KEPT_OVERLAP: f32 = 0.6;

/** Solves the even bands, or the odd ones. */
export function solvePairs(parity: i32, part: i32, parts: i32): void {
  const count = (state().bandCount + 1 - parity) >> 1;
  const last = shareStart(count, part + 1, parts);
  for (let index = shareStart(count, part, parts); index < last; index++) {
    const band = bandAt(2 * index + parity);
    solveBlocks(firstBlockOf(band), band.blockCount);
  }
}

/**
 * With Δd the relative displacement, Δp the same a solver substep earlier, t the tangent and u the first vertex's share:
 *   overlap = max(0, κ·min(gap + n·Δp, 0) − gap − n·Δd)      slip = t·(Δd − Δp), limited to ±μ·overlap
 *   e = slip·t − overlap·n      dₐ += u·e      d_b −= (1 − u)·e
 */
function solveBlocks(blocks: usize, count: i32): void {
  const zero = f32x4.splat(0);
  const friction = f32x4.splat(VERTEX_FRICTION);
  const stop = blocks + count * PAIR_BLOCK_BYTES;
  let block = blocks;
  if (block >= stop) return;
  do {
    const a0 = load<u32>(block, 0);
    const a1 = load<u32>(block, 4);
    const a2 = load<u32>(block, 8);
    const a3 = load<u32>(block, 12);
    const b0 = load<u32>(block, 16);
    const b1 = load<u32>(block, 20);
    const b2 = load<u32>(block, 24);
    const b3 = load<u32>(block, 28);
    const lowA = loadMoved(a0, a1);
    const highA = loadMoved(a2, a3);
    const lowB = loadMoved(b0, b1);
    const highB = loadMoved(b2, b3);
    const lowMoved = f32x4.sub(lowB, lowA);
    const highMoved = f32x4.sub(highB, highA);
    const normalX = v128.load(block, 32);
    const normalY = v128.load(block, 48);
    const clearance = f32x4.add(
      v128.load(block, 64),
      dot(normalX, normalY, xLanes(lowMoved, highMoved), yLanes(lowMoved, highMoved)),
    );

    const lowEarlier = f32x4.sub(loadEarlier(b0, b1), loadEarlier(a0, a1));
    const highEarlier = f32x4.sub(loadEarlier(b2, b3), loadEarlier(a2, a3));
    const earlierClearance = f32x4.add(
      v128.load(block, 64),
      dot(normalX, normalY, xLanes(lowEarlier, highEarlier), yLanes(lowEarlier, highEarlier)),
    );
    const tolerated = f32x4.mul(f32x4.pmin(earlierClearance, zero), f32x4.splat(KEPT_OVERLAP));
    const overlap = f32x4.pmax(f32x4.sub(tolerated, clearance), zero);
    const lowStride = f32x4.sub(lowMoved, lowEarlier);
    const highStride = f32x4.sub(highMoved, highEarlier);
    const tangentX = f32x4.neg(normalY);
    const grip = f32x4.mul(friction, overlap);
    const freeSlip = dot(tangentX, normalX, xLanes(lowStride, highStride), yLanes(lowStride, highStride));
    const slip = f32x4.pmax(f32x4.pmin(freeSlip, grip), f32x4.neg(grip));

    const x = f32x4.sub(f32x4.mul(slip, tangentX), f32x4.mul(overlap, normalX));
    const y = f32x4.sub(f32x4.mul(slip, normalX), f32x4.mul(overlap, normalY));
    const xA = f32x4.mul(x, v128.load(block, 80));
    const yA = f32x4.mul(y, v128.load(block, 80));
    const xB = f32x4.sub(x, xA);
    const yB = f32x4.sub(y, yA);
    storeMoved(a0, a1, f32x4.add(lowA, lowPairs(xA, yA)));
    storeMoved(a2, a3, f32x4.add(highA, highPairs(xA, yA)));
    storeMoved(b0, b1, f32x4.sub(lowB, lowPairs(xB, yB)));
    storeMoved(b2, b3, f32x4.sub(highB, highPairs(xB, yB)));
    block += PAIR_BLOCK_BYTES;
  } while (block < stop);
}
