import { differenceOfTwo, dot, end, highPairs, loadTwo, lowPairs, storeTwo, xLanes, yLanes } from "./lanes";
import { loadFloat, loadInteger, shareStart, state } from "./state";

/** Four first vertices, four second ones, the first ones' four shares of a correction, and four lengths. */
export const ROD_BLOCK_BYTES: i32 = 64;

/**
 * A rod's rest length yields by this share of its stretch within this many seconds, and recovers likewise. That
 * damps the slow wobble of a large body, which corrections alone leave ringing, and costs no extra memory reads.
 */
export const CREEP_SHARE: f32 = 0.4;
export const CREEP_SECONDS: f32 = 0.05;

/** Metres. Keeps the direction of a rod finite when its ends meet. */
const SHORTEST_SPAN: f32 = 1e-9;

/** Notes each rod's span at the start of the step, so that small steps need only the displacements. */
export function prepareRods(part: i32, parts: i32): void {
  const positions = state().positions;
  const rodBlocks = state().rodBlocks;
  const rodOffsets = state().rodOffsets;
  const rodBlockCount = state().rodBlockCount;
  const last = shareStart(rodBlockCount, part + 1, parts);
  for (let index = shareStart(rodBlockCount, part, parts); index < last; index++) {
    const block = rodBlocks + index * ROD_BLOCK_BYTES;
    v128.store(rodOffsets + (index << 5), differenceOfTwo(positions, block, 0));
    v128.store(rodOffsets + (index << 5), differenceOfTwo(positions, block, 2), 16);
  }
}

/**
 * For a rod from a to b with span s, rest length L and creep c, and a's share u = wₐ/(wₐ + w_b) of inverse mass:
 *   e = s·(|s| − L − c)/|s|      dₐ += u·e      d_b −= (1 − u)·e      c += (γ·(|s| − L) − c)·h/τ
 */
export function solveRods(color: i32, part: i32, parts: i32): void {
  const motions = state().motions;
  const rodBlocks = state().rodBlocks;
  const rodCreeps = state().rodCreeps;
  const rodOffsets = state().rodOffsets;
  const colorStarts = state().colorStarts;
  const creepShare = f32x4.splat(CREEP_SHARE);
  const creepRate = f32x4.splat(state().smallSeconds / CREEP_SECONDS);
  const shortest = f32x4.splat(SHORTEST_SPAN);
  const first = loadInteger(colorStarts, color);
  const count = loadInteger(colorStarts, color + 1) - first;
  const last = first + shareStart(count, part + 1, parts);
  for (let index = first + shareStart(count, part, parts); index < last; index++) {
    const block = rodBlocks + index * ROD_BLOCK_BYTES;
    const lowA = loadTwo(motions + end(block, 0), motions + end(block, 1));
    const highA = loadTwo(motions + end(block, 2), motions + end(block, 3));
    const lowB = loadTwo(motions + end(block, 4), motions + end(block, 5));
    const highB = loadTwo(motions + end(block, 6), motions + end(block, 7));
    const lowSpan = f32x4.add(v128.load(rodOffsets + (index << 5)), f32x4.sub(lowB, lowA));
    const highSpan = f32x4.add(v128.load(rodOffsets + (index << 5), 16), f32x4.sub(highB, highA));
    const x = xLanes(lowSpan, highSpan);
    const y = yLanes(lowSpan, highSpan);
    const span = f32x4.pmax(f32x4.sqrt(dot(x, y, x, y)), shortest);

    const stretch = f32x4.sub(span, v128.load(block, 48));
    const creep = v128.load(rodCreeps + (index << 4));
    const yielding = f32x4.mul(f32x4.sub(f32x4.mul(creepShare, stretch), creep), creepRate);
    v128.store(rodCreeps + (index << 4), f32x4.add(creep, yielding));

    const excess = f32x4.div(f32x4.sub(stretch, creep), span);
    const excessA = f32x4.mul(excess, v128.load(block, 32));
    const excessB = f32x4.sub(excess, excessA);
    const movedLowA = f32x4.add(lowA, f32x4.mul(lowSpan, lowPairs(excessA, excessA)));
    const movedHighA = f32x4.add(highA, f32x4.mul(highSpan, highPairs(excessA, excessA)));
    const movedLowB = f32x4.sub(lowB, f32x4.mul(lowSpan, lowPairs(excessB, excessB)));
    const movedHighB = f32x4.sub(highB, f32x4.mul(highSpan, highPairs(excessB, excessB)));
    storeTwo(motions + end(block, 0), motions + end(block, 1), movedLowA);
    storeTwo(motions + end(block, 2), motions + end(block, 3), movedHighA);
    storeTwo(motions + end(block, 4), motions + end(block, 5), movedLowB);
    storeTwo(motions + end(block, 6), motions + end(block, 7), movedHighB);
  }
}

/**
 * The next lane from `slot` on whose load is past its limit in newtons, or −1. Creep is a running mean of the
 * corrections, so it measures the load at no cost:  F = c·(1 − γ)/γ / ((wₐ + w_b)·h²)
 */
export function findBreak(slot: i32, stickLimit: f32, rodLimit: f32): i32 {
  const rodCreeps = state().rodCreeps;
  const rodStrengths = state().rodStrengths;
  const creepPerLoad = (state().smallSeconds * state().smallSeconds * CREEP_SHARE) / (1 - CREEP_SHARE);
  const stickScale = stickLimit * creepPerLoad;
  const rodScale = -rodLimit * creepPerLoad;
  const last = 4 * state().rodBlockCount;
  for (let next = slot; next < last; next++) {
    const strength = loadFloat(rodStrengths, next);
    if (abs(loadFloat(rodCreeps, next)) > strength * select(rodScale, stickScale, strength < 0)) return next;
  }
  return -1;
}
