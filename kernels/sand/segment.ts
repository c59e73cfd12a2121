// Reads the 32 cells of a segment as two vectors of elements.
import { ELEMENT_MASK } from "./state";

export function elementsOfSixteen(at: usize): v128 {
  const kept = i32x4.splat(ELEMENT_MASK);
  const low = i16x8.narrow_i32x4_u(v128.and(v128.load(at), kept), v128.and(v128.load(at, 16), kept));
  const high = i16x8.narrow_i32x4_u(v128.and(v128.load(at, 32), kept), v128.and(v128.load(at, 48), kept));
  return i8x16.narrow_i16x8_u(low, high);
}

/** A bit for each cell that holds an element. */
export function bitsOfElement(left: v128, right: v128, element: i32): i32 {
  const wanted = i8x16.splat(i8(element));
  return i8x16.bitmask(i8x16.eq(left, wanted)) | (i8x16.bitmask(i8x16.eq(right, wanted)) << 16);
}
