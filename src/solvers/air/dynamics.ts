// How the air is taken through a step: how finely, and in what order the kernel's tasks run.
import { constants } from "#generated/air-kernel";
import { exp } from "../../base/math.ts";
import type { Vector } from "../../base/vector.ts";
import { SOUND_SPEED } from "../../scene/air-state.ts";
import { type Air, FREE, OPEN_X, OPEN_Y, SEALED, VENTED } from "./air.ts";

const { TASK_FINISH_TRANSPORT, TASK_LINKS, TASK_MEASURE, TASK_NODES, TASK_PREPARE_TRANSPORT } = constants;

interface Method {
  /** The spacings that sound may cross in a substep. */
  readonly crossing: number;
  readonly damping: number;
  /** m/s. */
  readonly speedLimit: number;
}

/** At the usual spacing and step these are 16 and 32 substeps. The first is unstable in a blast. */
const CALM: Method = { crossing: 0.521, damping: 0.2, speedLimit: 45 };
const VIOLENT: Method = { crossing: 0.2605, damping: 0.5, speedLimit: 150 };
/** Air is calm up to this many m/s, and while neighbours' pressures differ by less than a fifth. */
const CALM_SPEED = 25;
const CALM_ROUGHNESS = 0.09;
/** Spacings that the flow may cross between two slow passes, and that a wall may move between two fits. */
const FLOW_REACH = 0.45;
const WALL_REACH = 0.4;

/** Seconds in which a difference in temperature, smoke, and the speed of eddies in still air each fall by e. */
const COOLING_SECONDS = 4;
const FADING_SECONDS = 10;
const CALMING_SECONDS = 8;
/** m/s² that eddies lose besides, so that they end. */
const CALMING = 0.01;
/** Slower air, in m/s, is still. */
export const STILL_SPEED = 0.005;

/** A step is cut into slices, between which the walls move. A slice is runs of substeps, each with a slow pass. */
export interface Pace {
  readonly slices: number;
  readonly runs: number;
  readonly substeps: number;
}

/** Whether anything in the air moves, is about to, or has yet to cool or clear. */
export function isLively(air: Air): boolean {
  air.run(TASK_MEASURE);
  const { speed, roughness, mixture, feed } = air.record;
  return speed > STILL_SPEED || 2 * SOUND_SPEED * roughness > STILL_SPEED || mixture + feed > 0;
}

/** Readies the kernel for a step. `isLively` must have measured the air as it is now. Speeds are in m/s. */
export function beginStep(
  air: Pick<Air, "record" | "lattice">,
  seconds: number,
  wallSpeed: number,
  gravity: Vector,
  wind: Vector,
): Pace {
  const { record } = air;
  const { spacing, columns, rows } = air.lattice;
  // A jump in pressure is about to drive the flow u = c·ΔP/2P, and new gas may have only one way out.
  const speed = Math.max(
    record.speed,
    wallSpeed,
    SOUND_SPEED * record.roughness,
    (record.feed * spacing) / seconds,
  );
  const method = speed > CALM_SPEED || record.roughness > CALM_ROUGHNESS ? VIOLENT : CALM;
  const needed = Math.ceil((SOUND_SPEED * seconds) / (method.crossing * spacing));
  const mostRuns = Math.ceil(needed / 2);
  const countFor = (reach: number, fastest: number): number =>
    Math.max(1, Math.min(mostRuns, Math.ceil((fastest * seconds) / (reach * spacing))));
  const slices = countFor(WALL_REACH, wallSpeed);
  const runs = Math.ceil(countFor(FLOW_REACH, speed) / slices);
  const substeps = Math.ceil(needed / (slices * runs));

  const run = seconds / (slices * runs);
  const hasWind = wind[0] !== 0 || wind[1] !== 0;
  record.substep = run / (substeps * spacing);
  record.weight = 1 / (runs * substeps);
  record.portion = record.weight / slices;
  record.damping = method.damping;
  record.speedLimit = Math.max(method.speedLimit, 2 * Math.abs(wind[0]), 2 * Math.abs(wind[1]));
  // An edge that adapted faster than sound crosses the atmosphere would reflect it.
  record.adaptation = (SOUND_SPEED * record.substep) / Math.max(columns, rows);
  record.windX = wind[0];
  record.windY = wind[1];
  record.span = run / spacing;
  record.liftX = -gravity[0] * run;
  record.liftY = -gravity[1] * run;
  record.speedKept = hasWind ? 1 : exp(-run / CALMING_SECONDS);
  record.speedLost = hasWind ? 0 : CALMING * run;
  record.smokeKept = exp(-run / FADING_SECONDS);
  record.heatKept = exp(-run / COOLING_SECONDS);
  record.isMixed = Number(record.mixture > 0);
  return { slices, runs, substeps };
}

/** Something that acts on the air before each substep, such as a fan. */
export interface Driver {
  run(seconds: number): void;
}

/** Takes the air through one slice, and leaves the mean of its pressure in `meanGauge`. */
export function advance(air: Air, { runs, substeps }: Pace, drivers: readonly Driver[]): void {
  const seconds = air.record.substep * air.lattice.spacing;
  const { meanGauge, carriedX, carriedY } = air.planes;
  meanGauge.fill(0);
  for (let run = 0; run < runs; run++) {
    carriedX.fill(0);
    carriedY.fill(0);
    for (let substep = 0; substep < substeps; substep++) {
      for (const driver of drivers) driver.run(seconds);
      air.run(TASK_LINKS);
      air.run(TASK_NODES);
    }
    air.run(TASK_PREPARE_TRANSPORT);
    air.run(TASK_FINISH_TRANSPORT);
  }
}

/** For air that is not advanced. */
export function holdStill(air: Air): void {
  const { meanGauge, pressure } = air.planes;
  for (let node = 0; node < pressure.length; node++) meanGauge[node] = pressure[node] - 1;
}

/** A change in the wind reaches all the open air at once, as a gradient of pressure across the world would. */
export function addWind(air: Air, [x, y]: Vector): void {
  const { lattice } = air;
  const { state, velocityX, velocityY, steadyFlow } = air.planes;
  for (let node = 0; node < lattice.count; node++) {
    const column = lattice.columnOf(node);
    const isEdgeColumn = column < 0 || column >= lattice.columns;
    const isInside = lattice.contains(column, lattice.rowOf(node));
    if (isInside && (state[node] & (FREE | SEALED | VENTED)) !== FREE) continue;
    if (!isInside || state[node] & OPEN_X) velocityX[node] += x;
    if (!isInside || state[node] & OPEN_Y) velocityY[node] += y;
    if (!isInside) steadyFlow[node] += isEdgeColumn ? x : y;
  }
}

/** For cleared air, whose links have yet to be opened. */
export function fillWithWind(air: Air, wind: Vector): void {
  const { velocityX, velocityY } = air.planes;
  addWind(air, wind);
  velocityX.fill(wind[0]);
  velocityY.fill(wind[1]);
}
