// What loose cells do to a surface: liquid presses with p = g·Σρ·Δy and drags, and powder lies on it.
import { greater } from "../extremes";
import { burdenFrom } from "./columns";
import { BODY, cellOf, classOf, contains, densityOf, elementAt, field, LIQUID, POWDER } from "./field";
import { headFrom, isOpen } from "./heads";

/** Cells out from a surface at which it feels, a cell apart. Cells flow slowly, so a moving body leaves a gap beside it. */
const NEAREST_PROBE: f64 = 0.6;
export const FARTHEST_PROBE: f64 = 3.5;

/** A surface that moves at v along its normal feels the pressure ρ·v·(VISCOUS_SPEED + |v|/2). In m/s. */
const VISCOUS_SPEED: f64 = 1.5;

/** The result of the last `feel`: the pressure divided by gravity in kg/m, and the liquid's density, or 0 if it is dry. */
export let feltHead: f64 = 0;
export let feltDensity: f64 = 0;
/** Whether it was liquid with a way to the surface. In a pocket that is shut in, the head says nothing of the depth. */
export let feltDepth: bool = false;
/** If nothing pressed: whether the grid was open there as far as it felt. */
export let feltAir: bool = false;

/** Returns whether anything presses at a point. */
export function feel(x: f64, y: f64, normalX: f64, normalY: f64, isWettable: bool): bool {
  for (let probe: f64 = 0.5; probe <= FARTHEST_PROBE; probe++) {
    const out = probe < 1 ? NEAREST_PROBE : probe;
    const column = cellOf(x + normalX * out);
    const row = cellOf(y + normalY * out);
    const element = elementAt(column, row);
    const found = classOf(element);
    feltAir = found < LIQUID && contains(column, row);
    if (found < LIQUID) continue;
    if (found === LIQUID && isWettable) {
      feltDensity = densityOf(element);
      // Spray that clings above a surface is no sea that the surface lies under.
      const rise = normalY > 0 && row > y ? 0 : row - y;
      feltHead = greater(0, headFrom(column, row) + feltDensity * rise) * field.cellSize;
      feltDepth = isOpen;
      return true;
    }
    if (found === POWDER && normalY > 0) {
      feltDensity = 0;
      feltDepth = false;
      feltHead = burdenFrom(column, row) * field.cellSize;
      return true;
    }
    if (found !== BODY || probe > 1) break;
  }
  return false;
}

/** N·s/m for so many metres of surface that move at a speed along their normal. */
export function dragOf(density: f64, width: f64, speed: f64): f64 {
  return density * width * (VISCOUS_SPEED + abs(speed) / 2);
}
