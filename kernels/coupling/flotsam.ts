// Water particles cover no cells, so sand sinks through them. Cells that are no denser than water are held up instead,
// and those under water well up to the top of the layer that they are in.
import { scramble } from "../sand/chance";
import { FLOATING_SPEED, SPEED_Y_SHIFT } from "../sand/state";
import { columnOfDisc, Discs, rowOfDisc } from "./discs";
import {
  addressOf,
  BUOYANT,
  cellsPerMetre,
  columnOfIndex,
  contains,
  elementOfIndex,
  firstPast,
  height,
  indexOf,
  moveCell,
  rowOfIndex,
  setCell,
  sortsOf,
  stride,
  width,
} from "./field";
import { levelPools, noteStirred } from "./levelling";
import { sortsNear } from "./survey";

/** Metres from a particle in which cells float: enough to leave no gap between neighbours. */
const BUOYING_REACH: f64 = 0.065;
/** The chance in a second that a cell below a particle's centre wells up. */
const WELLING_RATE: f64 = 2;

function floats(index: i32): bool {
  return (sortsOf(elementOfIndex(index)) & BUOYANT) !== 0;
}

/** `key` is 32 random bits. */
export function buoyCells(discs: Discs, seconds: f64, key: i32): void {
  const reach = BUOYING_REACH * cellsPerMetre;
  const chance = u32(WELLING_RATE * seconds * u32.MAX_VALUE);
  for (let disc = discs.first; disc < discs.end; disc++) {
    const x = columnOfDisc(discs, disc);
    const y = rowOfDisc(discs, disc);
    if ((sortsNear(x, y, reach) & BUOYANT) === 0) continue;
    for (let row = firstPast(y - reach, height); row < firstPast(y + reach / 2, height); row++) {
      const end = indexOf(firstPast(x + reach, width), row);
      for (let index = indexOf(firstPast(x - reach, width), row); index < end; index++) {
        if (!floats(index)) continue;
        const withoutSpeed = load<i32>(addressOf(index)) & ((1 << SPEED_Y_SHIFT) - 1);
        setCell(index, withoutSpeed | (-FLOATING_SPEED << SPEED_Y_SHIFT));
        const bits = scramble(key + index);
        if (row + 1 < y && u32(bits) < chance) wellUp(index, bits & 1 ? 1 : -1);
      }
    }
  }
  levelPools(1);
}

/** Cells rise only into gaps, so without this a thick layer would never leave the water. Under a hull it goes to one side. */
function wellUp(index: i32, side: i32): void {
  let place = index;
  while (floats(place)) {
    const above = place + stride;
    place = floats(above) || elementOfIndex(above) === 0 ? above : place + side;
  }
  if (elementOfIndex(place) !== 0 || !contains(columnOfIndex(place), rowOfIndex(place))) return;
  moveCell(index, place);
  noteStirred(place);
}
