// Short names for arithmetic on four floats, and the moves between four records and four vectors of their fields.

export function all(value: f32): v128 {
  return f32x4.splat(value);
}

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function scaled(a: v128, factor: f32): v128 {
  return f32x4.mul(a, f32x4.splat(factor));
}

export function within(value: v128, least: v128, most: v128): v128 {
  return f32x4.pmax(least, f32x4.pmin(most, value));
}

export function capped(value: v128, most: f32): v128 {
  return within(value, all(-most), all(most));
}

/** `mask` has all or none of the bits of each lane. */
export function either(mask: v128, ifSet: v128, ifClear: v128): v128 {
  return v128.bitselect(ifSet, ifClear, mask);
}

/** For each lane of `own`, the lane to its left, and that to its right. */
export function leftOf(before: v128, own: v128): v128 {
  return i32x4.shuffle(before, own, 3, 4, 5, 6);
}

export function rightOf(own: v128, after: v128): v128 {
  return i32x4.shuffle(own, after, 1, 2, 3, 4);
}

export function maskOf(fourBits: i32): v128 {
  const lanes = i32x4(1, 2, 4, 8);
  return i32x4.eq(v128.and(i32x4.splat(fourBits), lanes), lanes);
}

/** Transposes 4 × 4 floats. */
export function transpose(to: usize, from: usize): void {
  const first = v128.load(from);
  const second = v128.load(from, 16);
  const third = v128.load(from, 32);
  const fourth = v128.load(from, 48);
  const upperLeft = i32x4.shuffle(first, second, 0, 4, 1, 5);
  const upperRight = i32x4.shuffle(third, fourth, 0, 4, 1, 5);
  const lowerLeft = i32x4.shuffle(first, second, 2, 6, 3, 7);
  const lowerRight = i32x4.shuffle(third, fourth, 2, 6, 3, 7);
  v128.store(to, i64x2.shuffle(upperLeft, upperRight, 0, 2));
  v128.store(to, i64x2.shuffle(upperLeft, upperRight, 1, 3), 16);
  v128.store(to, i64x2.shuffle(lowerLeft, lowerRight, 0, 2), 32);
  v128.store(to, i64x2.shuffle(lowerLeft, lowerRight, 1, 3), 48);
}
