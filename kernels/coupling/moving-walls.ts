// Tells flowing cells how the things that cover their neighbours move.
import { markMoving, noteMoving } from "../flow/things";
import { SEGMENT_CELLS } from "../sand/state";
import { ANY, BLOCK_CELLS, columnOf, field, rowOf, stride } from "./field";

/**
 * A thing gives way to liquid as this share of its mass would, spread along its outline. With more than all of it, the
 * two would throw each other back harder in each step.
 */
export const YIELDING_SHARE: f64 = 0.5;

// The thing that is being laid: a point of it in cells, its velocity there, its spin, and the kg/m of its outline.
let pivotX: f64 = 0;
let pivotY: f64 = 0;
let velocityX: f64 = 0;
let velocityY: f64 = 0;
let spin: f64 = 0;
let mass: f64 = Infinity;

/** In SI units. A thing that neither moves nor can be moved is a plain wall. */
export function noteThing(x: f64, y: f64, speedX: f64, speedY: f64, turning: f64, massPerMetre: f64): void {
  pivotX = columnOf(x);
  pivotY = rowOf(y);
  velocityX = speedX;
  velocityY = speedY;
  spin = turning * field.cellSize;
  mass = YIELDING_SHARE * massPerMetre;
}

/** v + ω × r, at the cells of a segment whose bits are set, if there are cells near. */
export function layMotion(segment: i32, bits: i32): void {
  if (bits === 0 || (mass === Infinity && velocityX === 0 && velocityY === 0 && spin === 0)) return;
  const first = segment * SEGMENT_CELLS;
  const row: i32 = u32(first) / u32(stride);
  const column = first - row * stride;
  const blocks = field.nearSorts + (row / BLOCK_CELLS) * field.blockStride + column / BLOCK_CELLS;
  if ((load<u16>(blocks) & (ANY | (ANY << 8))) === 0) return;
  markMoving(segment << 2, bits);
  const across = f32(velocityX - spin * (row - 0.5 - pivotY));
  for (let left = bits; left !== 0; left &= left - 1)
    noteMoving(
      first + ctz(left),
      across,
      f32(velocityY + spin * (column + ctz(left) - 0.5 - pivotX)),
      f32(mass),
    );
}
