// What a pin joins does not collide. Each such couple is a key, component·KEYS_PER_KIN + other, where the other is a later
// component, or FIRST_OWNER plus the id of a shape.
import { loadInteger, state } from "./state";

/** 2³³ and 2³², so that a key is exact in 64-bit floats. */
export const KEYS_PER_COMPONENT: f64 = 8_589_934_592;
export const FIRST_OWNER: f64 = 4_294_967_296;

function isExempt(key: f64): bool {
  let low = 0;
  let high = state().exemptionCount;
  while (low < high) {
    const middle = (low + high) >> 1;
    const found = load<f64>(state().exemptions + (middle << 3));
    if (found === key) return true;
    if (found < key) low = middle + 1;
    else high = middle;
  }
  return false;
}

export function areComponentsPinned(a: i32, b: i32): bool {
  const componentA = loadInteger(state().components, a);
  const componentB = loadInteger(state().components, b);
  return isExempt(f64(min(componentA, componentB)) * KEYS_PER_COMPONENT + f64(max(componentA, componentB)));
}

export function isPinnedTo(vertex: i32, owner: u32): bool {
  return isExempt(
    f64(loadInteger(state().components, vertex)) * KEYS_PER_COMPONENT + FIRST_OWNER + f64(owner),
  );
}
