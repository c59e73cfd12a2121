// The built-in `min` and `max` of floats take several times as long as these, in order to treat NaN and −0 with care.
// These give the first number unless the second is truly beyond it.

export function lesser(first: f64, second: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(first), f64x2.splat(second)), 0);
}

export function greater(first: f64, second: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(first), f64x2.splat(second)), 0);
}

export function within(value: f64, least: f64, most: f64): f64 {
  return greater(lesser(value, most), least);
}
