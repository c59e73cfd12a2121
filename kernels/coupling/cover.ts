// Keeps a grid's covered cells under the things that are in it. In each sweep, everything is drawn afresh into a plane
// of bits, and only the cells where that differs from the grid are touched. So nothing is kept from step to step.
import { INERT } from "../sand/state";
import { displace, placeDisplaced } from "./displacement";
import { field, flows, height, setCell, stride } from "./field";
import { levelPools, noteStirred } from "./levelling";
import { layMotion } from "./moving-walls";
import { survey } from "./survey";

/** Rows of a heap of flowing liquid that are levelled when a thing is put into a pool. */
const MOST_LEVELLING: i32 = 64;

function planeBytes(): i32 {
  return ((height + 2) * stride) >> 3;
}

/** A sweep starts with nothing laid, or else with what was laid before `keepLaid`. */
export function beginSweep(startsFromKept: bool): void {
  survey();
  if (startsFromKept) memory.copy(field.wantedPlane, field.keptPlane, planeBytes());
  else memory.fill(field.wantedPlane, 0, planeBytes());
}

export function keepLaid(): void {
  memory.copy(field.keptPlane, field.wantedPlane, planeBytes());
}

/** Lays a thing on the cells whose bits are set, of a segment and the next. */
export function lay(segment: i32, bits: u64): void {
  if (flows) {
    layMotion(segment, i32(bits));
    layMotion(segment + 1, i32(bits >>> 32));
  }
  const wanted = load<u64>(field.wantedPlane + (segment << 2));
  store<u64>(field.wantedPlane + (segment << 2), wanted | bits);
  const hit = bits & ~wanted & load<u64>(field.loosePlane + (segment << 2));
  if (hit !== 0) displace(segment, hit);
}

/** Solid cells stay under a thing, and so do loose ones with nowhere to go. */
export function endSweep(): void {
  for (let offset = 0; offset < planeBytes(); offset += 16) {
    if (!v128.any_true(v128.xor(v128.load(field.wantedPlane + offset), v128.load(field.coverPlane + offset))))
      continue;
    for (let word = offset; word < offset + 16; word += 4) {
      const wanted = load<i32>(field.wantedPlane + word);
      const covered = load<i32>(field.coverPlane + word);
      for (let bits = wanted & ~covered & ~load<i32>(field.anyPlane + word); bits !== 0; bits &= bits - 1)
        setCell((word << 3) + ctz(bits), INERT);
      for (let bits = covered & ~wanted; bits !== 0; bits &= bits - 1) {
        setCell((word << 3) + ctz(bits), 0);
        if (!flows) noteStirred((word << 3) + ctz(bits));
      }
    }
  }
  placeDisplaced();
  levelPools(flows ? MOST_LEVELLING : 1);
}
