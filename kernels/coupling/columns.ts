// What lies above and below a cell of powder: the weight that presses on it, and what bears it.
import { stressAt } from "../flow/state";
import {
  BODY,
  CRUMBLING,
  classAt,
  classOf,
  densityOf,
  elementAt,
  field,
  indexOf,
  isFlowing,
  LIQUID,
  POWDER,
  SOLID,
} from "./field";

/** Cells. A column is followed across gaps this long, which falling and flowing leave in it. */
export const LONGEST_GAP: i32 = 3;
/** Cells. A powder this deep bears load, whatever is beneath. One that ends sooner must lie on something firm. */
const FIRM_DEPTH: i32 = 8;
const DEEPEST_SEARCH: i32 = 96;

/** What `footingOf` gives for a powder that is falling, and for one that lies on the grid itself. */
export const FALLING: i32 = -2;
export const GROUNDED: i32 = -1;

/** What a powder cell's column stands on: the row of a body's top, `GROUNDED` or `FALLING`. */
export function footingOf(column: i32, top: i32): i32 {
  if (isFlowing(column, top)) return FALLING;
  let gaps = 0;
  for (let row = top - 1; row >= 0 && row > top - DEEPEST_SEARCH; row--) {
    const found = classAt(column, row);
    if (found === POWDER) continue;
    if (found === BODY) return row;
    if (found === SOLID || found === CRUMBLING) return GROUNDED;
    if (top - row <= FIRM_DEPTH && field.hasGravity && gaps++ > 0) return FALLING;
  }
  return GROUNDED;
}

/** Σ density over the loose cells that are stacked from this one up, in kg/m². Flowing cells count by their pressure. */
export function burdenFrom(column: i32, bottom: i32): f64 {
  let sum: f64 = 0;
  for (let row = bottom, gap = 0; gap <= LONGEST_GAP; row++) {
    const element = elementAt(column, row);
    const found = classOf(element);
    if (found > POWDER) break;
    if (isFlowing(column, row))
      return field.gravity > 0
        ? sum + max<f64>(0, stressAt(indexOf(column, row)).felt) / (field.gravity * field.cellSize)
        : sum;
    if (found < LIQUID) gap++;
    else {
      sum += densityOf(element);
      gap = 0;
    }
  }
  return sum;
}
