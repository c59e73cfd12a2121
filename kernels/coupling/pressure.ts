// What loose cells do to a surface: liquid presses and drags, and powder lies on it. Flowing cells know their pressure.
// For others it is p = g·Σρ·Δy.

import { greater, lesser } from "../extremes";
import { flow, hasBit, motionAt, stressAt, substanceAt } from "../flow/state";
import { burdenFrom } from "./columns";
import {
  BODY,
  cellOf,
  classOf,
  contains,
  densityOf,
  elementAt,
  field,
  flows,
  indexOf,
  isFlowing,
  LIQUID,
  POWDER,
} from "./field";
import { headFrom, isOpen } from "./heads";

/** Cells out from a surface at which it feels, a cell apart. Cells flow slowly, so a moving body leaves a gap beside it. */
const NEAREST_PROBE: f64 = 0.6;
export const FARTHEST_PROBE: f64 = 3.5;

/** A surface that moves at v along its normal feels the pressure ρ·v·(VISCOUS_SPEED + |v|/2). In m/s. */
const VISCOUS_SPEED: f64 = 1.5;

/** The result of the last `feel`: the gauge pressure in N/m, and the liquid's density, or 0 if it is dry. */
export let feltPressure: f64 = 0;
export let feltDensity: f64 = 0;
/** The liquid's velocity. */
export let feltVelocityX: f64 = 0;
export let feltVelocityY: f64 = 0;
/** Whether it was powder at rest. That only weighs; its push from the side is met by its own friction. */
export let feltWeight: bool = false;
/** Whether it was liquid with a way to the surface. In a pocket that is shut in, the head says nothing of the depth. */
export let feltDepth: bool = false;
/** If nothing pressed: whether the grid was open there as far as it felt. */
export let feltAir: bool = false;

/** The pressure is carried from the cell's middle to the height `y`, but never down into a suction. */
function feelFlowing(column: i32, row: i32, y: f64, isLiquid: bool): void {
  const site = indexOf(column, row);
  const stress = stressAt(site);
  const density: f64 = substanceAt(site).density;
  const deeper = density * stress.borne * field.gravity * (row + 0.5 - y) * field.cellSize;
  feltPressure = greater(lesser(stress.felt, 0), stress.felt + deeper);
  feltDensity = isLiquid ? density : 0;
  feltDepth = isLiquid;
  if (!hasBit(flow.awake, site)) return;
  feltVelocityX = motionAt(site).velocityX;
  feltVelocityY = motionAt(site).velocityY;
}

/** Returns whether anything presses at a point. */
export function feel(x: f64, y: f64, normalX: f64, normalY: f64, isWettable: bool): bool {
  feltVelocityX = feltVelocityY = 0;
  feltWeight = false;
  for (let probe: f64 = 0.5; probe <= FARTHEST_PROBE; probe++) {
    const out = probe < 1 ? NEAREST_PROBE : probe;
    const column = cellOf(x + normalX * out);
    const row = cellOf(y + normalY * out);
    const element = elementAt(column, row);
    const found = classOf(element);
    feltAir = found < LIQUID && contains(column, row);
    if (found <= POWDER && isFlowing(column, row) && (isWettable || found === POWDER)) {
      feelFlowing(column, row, y, found !== POWDER);
      return true;
    }
    // Flowing liquid keeps up with a body, so a gap is air. Half a cell may be lost in laying the cover.
    if (flows && probe > 1 && found < LIQUID) break;
    if (found < LIQUID) continue;
    if (found === LIQUID && isWettable) {
      feltDensity = densityOf(element);
      // Spray that clings above a surface is no sea that the surface lies under.
      const rise = normalY > 0 && row > y ? 0 : row - y;
      feltPressure = greater(0, headFrom(column, row) + feltDensity * rise) * field.cellSize * field.gravity;
      feltDepth = isOpen;
      return true;
    }
    if (found === POWDER && normalY > 0) {
      feltDensity = 0;
      feltDepth = false;
      feltWeight = true;
      feltPressure = burdenFrom(column, row) * field.cellSize * field.gravity;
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
