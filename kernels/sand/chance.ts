// Each cell gets 32 hashed bits a tick. Its three lowest are coins; every other roll derives from the whole.
import { Grid, OUTCOME_SLOTS } from "./state";

export const DIAGONAL_CONTACTS_COIN: i32 = 1;
export const FALL_SIDE_COIN: i32 = 2;
export const SLIP_SIDE_COIN: i32 = 4;

/** Powers of a multiplier with a good spectral score (Steele and Vigna), so that their rolls are as good as independent. */
export const FALL_ROLL: i32 = 1;
export const DIAGONAL_ROLL: i32 = -1_856_014_347;
export const SIDE_ROLL: i32 = -905_203_591;
export const DRIFT_ROLL: i32 = -769_711_411;
export const ORDER_ROLL: i32 = -1_744_004_815;

// The numbers of the rarer draws.
export const SELF_DRAW: i32 = 1;
export const SELF_OUTCOME_DRAW: i32 = 2;
export const MOMENTUM_X_DRAW: i32 = 3;
export const MOMENTUM_Y_DRAW: i32 = 4;
/** Each of four neighbours takes four draws from here on: rate, outcome, and the speeds of two products. */
export const CONTACT_DRAWS: i32 = 5;

/** The same as `scramble` in src/base/random.ts. */
export function scramble(value: i32): i32 {
  let bits = (value ^ (value >>> 16)) * 0x21f0aaad;
  bits = (bits ^ (bits >>> 15)) * 0x735a2d97;
  return bits ^ (bits >>> 15);
}

/** Rows count down from the key, and cells count up. */
export function rowBits(grid: Grid, y: i32): i32 {
  return scramble(grid.key - 1 - y);
}

/** Uniform below `MOVE_SCALE`, for one multiplication. */
export function roll(bits: i32, multiplier: i32): i32 {
  return (bits * multiplier) >>> 17;
}

/** Uniform below `RATE_SCALE`. */
export function draw(bits: i32, number: i32): i32 {
  return scramble(bits + number * 0x9e3779b9) >>> 2;
}

/** slot = round(99 · uniform) */
export function outcome(outcomes: usize, drawn: i32): i32 {
  return load<u16>(outcomes + ((((drawn >>> 10) * (OUTCOME_SLOTS - 1) + (1 << 19)) >>> 20) << 1));
}
