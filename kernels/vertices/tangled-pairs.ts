// The pairs of vertices whose objects are tangled. Each is taken out of its block, and pushed apart here, with a limit on its force.
import { within } from "../extremes";
import { bandAt } from "./grid";
import { end } from "./lanes";
import { makeNew } from "./new-pairs";
import { firstBlockOf, PAIR_BLOCK_BYTES } from "./pair-search";
import { DIAMETER, isLinked, loadFloat, loadInteger, placeOf, state, storeFloat } from "./state";
import { steer, UNTANGLING_SPEED } from "./tangles";

/** The normal is the direction in which a is pushed. */
@unmanaged
class TangledPair {
  a: i32;
  b: i32;
  normalX: f32;
  normalY: f32;
  mostForce: f32;
}

/** So many fit in the place of the candidates, which are done with once the pairs are found. */
const TANGLED_PER_VERTEX: i32 = 2;

function pairAt(index: i32): TangledPair {
  return changetype<TangledPair>(state().candidates + index * offsetof<TangledPair>());
}

/** Call it once the new pairs are eased. */
export function steerPairs(): void {
  for (let index = 0; index < state().bandCount; index++) {
    const band = bandAt(index);
    for (let block = 0; block < band.blockCount; block++)
      for (let lane = 0; lane < 4; lane++) steerPair(firstBlockOf(band) + block * PAIR_BLOCK_BYTES, lane);
  }
}

function steerPair(block: usize, lane: i32): void {
  const world = state();
  const one = i32(end(block, lane) >> 4);
  const other = i32(end(block, lane + 4) >> 4);
  if (!isLinked(one) && !isLinked(other)) return;
  const lead = loadInteger(world.components, other) - loadInteger(world.components, one);
  if (lead === 0 || loadFloat(block + 64, lane) === f32.MAX_VALUE) return;
  const a = lead > 0 ? one : other;
  const b = lead > 0 ? other : one;
  // The block's normal points from its first vertex to its second.
  const sign: f64 = lead > 0 ? -1 : 1;
  const x = placeOf(a, 0) - placeOf(b, 0);
  const y = placeOf(a, 1) - placeOf(b, 1);
  const mostForce = steer(
    loadInteger(world.components, a),
    loadInteger(world.components, b),
    placeOf(b, 0) + x / 2,
    placeOf(b, 1) + y / 2,
    sign * loadFloat(block + 32, lane),
    sign * loadFloat(block + 48, lane),
    sqrt(x * x + y * y) - DIAMETER,
    0,
  );
  if (mostForce === Infinity) return;
  storeFloat(block + 64, lane, f32.MAX_VALUE);
  // If the tangle is given up, they must not burst apart.
  makeNew(a);
  if (mostForce === 0 || world.tangledPairCount === TANGLED_PER_VERTEX * world.count) return;
  const pair = pairAt(world.tangledPairCount++);
  pair.a = a;
  pair.b = b;
  pair.normalX = f32(world.steeredX);
  pair.normalY = f32(world.steeredY);
  pair.mostForce = f32(mostForce);
}

/** With Δs the relative stride and w the inverse masses:  J·h = (v·h − n·Δs)/(wₐ + w_b),  from 0 up to F·h². */
export function solveTangledPairs(): void {
  const seconds = state().substepSeconds;
  for (let index = 0; index < state().tangledPairCount; index++) {
    const pair = pairAt(index);
    const a = state().motions + (pair.a << 4);
    const b = state().motions + (pair.b << 4);
    const strideX = load<f32>(a) - load<f32>(a, 8) - load<f32>(b) + load<f32>(b, 8);
    const strideY = load<f32>(a, 4) - load<f32>(a, 12) - load<f32>(b, 4) + load<f32>(b, 12);
    const inverseMassA = loadFloat(state().inverseMasses, pair.a);
    const inverseMassB = loadFloat(state().inverseMasses, pair.b);
    const lag = UNTANGLING_SPEED * seconds - pair.normalX * strideX - pair.normalY * strideY;
    const push = f32(within(lag / (inverseMassA + inverseMassB), 0, pair.mostForce * seconds * seconds));
    const along = f32x4(push * pair.normalX, push * pair.normalY, 0, 0);
    v128.store(a, f32x4.add(v128.load(a), f32x4.mul(along, f32x4.splat(inverseMassA))));
    v128.store(b, f32x4.sub(v128.load(b), f32x4.mul(along, f32x4.splat(inverseMassB))));
  }
}
