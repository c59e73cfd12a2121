// The vertex kernel. src/solvers/vertices/step.ts calls these in order.
// Hot loops are `do … while`: V8 keeps constants out of a loop only if its test comes last.
import { boundStrips } from "./culling";
import { findKeys } from "./grid";
import { begin, finish, predict } from "./integrate";
import { carryFirmVertices, FIRM_SWEEPS, solveMaterialRods } from "./materials";
import { findPairs } from "./pair-search";
import { solvePairs } from "./pairs";
import { prepareRods, solveRods } from "./rods";
import { findPressures, keepDrops, pressWater, sampleWater } from "./water";
import { findNeighbours } from "./water-search";
import { relaxShear } from "./water-shear";
import { findSuctions } from "./water-suction";
import { thickenWater } from "./water-viscosity";

export { findContacts, weighContacts } from "./contact-search";
export { cull } from "./culling";
export { catchEscapes, noteCourses } from "./escapes";
export { pressChambers } from "./gas";
export { sizeGrid, sortByKey } from "./grid";
export { listLinks, listVertices, restoreSleepingRods } from "./listing";
export { easeNewPairs } from "./new-pairs";
export { keepOutside } from "./overlaps";
export { rememberPushes, solveProxies } from "./proxies";
export { endSpell, stir, stirChanged, stirRun, stirWithin } from "./rest";
export { findBreak } from "./rods";
export { addContact } from "./rows";
export { findRunaway, measureRun, survey } from "./survey";
export { solveTangledPairs, steerPairs } from "./tangled-pairs";
export { addTangle, steer, watchForTangles } from "./tangles";
export { solveTriangles } from "./triangles";
export { stirJoined, stirMetSleepers, stirTouched, wakeStirred } from "./waking";
export { writeBitTable } from "./water-search";
export { findSlits, pressSlits } from "./water-seepage";
export { orientWalls, pressWalls, weighWalls } from "./water-walls";
export { findZones, speedNear } from "./zones";

export const TASK_BEGIN: i32 = 0;
export const TASK_FIND_KEYS: i32 = 1;
export const TASK_FIND_PAIRS: i32 = 2;
export const TASK_PREDICT: i32 = 3;
export const TASK_SOLVE_RODS: i32 = 4;
export const TASK_SOLVE_PAIRS: i32 = 5;
export const TASK_FINISH: i32 = 6;
export const TASK_FIND_NEIGHBOURS: i32 = 7;
export const TASK_SAMPLE_WATER: i32 = 8;
export const TASK_THICKEN_WATER: i32 = 9;
export const TASK_FIND_PRESSURES: i32 = 10;
export const TASK_PRESS_WATER: i32 = 11;
export const TASK_RELAX_SHEAR: i32 = 12;
export const TASK_FIND_SUCTIONS: i32 = 13;
export const TASK_KEEP_DROPS: i32 = 14;
export const TASK_BOUND_STRIPS: i32 = 15;
export const TASK_PREPARE_RODS: i32 = 19;
export const TASK_SOLVE_SOFT_RODS: i32 = 20;
/** Its argument is the colour times `FIRM_SWEEPS`, plus the sweep. */
export const TASK_SOLVE_FIRM_RODS: i32 = 21;
export const TASK_CARRY_FIRM_VERTICES: i32 = 22;

/** Does one thread's part of a task. The parts of a task touch different vertices, so any split gives the same result. */
export function work(task: i32, argument: i32, part: i32, parts: i32): void {
  if (task === TASK_BEGIN) {
    begin(part, parts);
    prepareRods(part, parts);
  } else if (task === TASK_FIND_KEYS) findKeys(part, parts);
  else if (task === TASK_BOUND_STRIPS) boundStrips(part, parts);
  else if (task === TASK_PREPARE_RODS) prepareRods(part, parts);
  else if (task === TASK_FIND_PAIRS) findPairs(part, parts);
  else if (task === TASK_PREDICT) predict(part, parts);
  else if (task === TASK_SOLVE_RODS) solveRods(argument, part, parts);
  else if (task === TASK_SOLVE_SOFT_RODS) solveMaterialRods(argument, 0, 1, part, parts);
  else if (task === TASK_SOLVE_FIRM_RODS)
    solveMaterialRods(argument / FIRM_SWEEPS, argument % FIRM_SWEEPS, FIRM_SWEEPS, part, parts);
  else if (task === TASK_CARRY_FIRM_VERTICES) carryFirmVertices(argument, part, parts);
  else if (task === TASK_SOLVE_PAIRS) solvePairs(argument, part, parts);
  else if (task === TASK_FINISH) finish(part, parts);
  else if (task === TASK_FIND_NEIGHBOURS) findNeighbours(part, parts);
  else if (task === TASK_SAMPLE_WATER) sampleWater(argument !== 0, part, parts);
  else if (task === TASK_THICKEN_WATER) thickenWater(part, parts);
  else if (task === TASK_FIND_PRESSURES) findPressures(part, parts);
  else if (task === TASK_PRESS_WATER) pressWater(part, parts);
  else if (task === TASK_RELAX_SHEAR) relaxShear(part, parts);
  else if (task === TASK_FIND_SUCTIONS) findSuctions(part, parts);
  else if (task === TASK_KEEP_DROPS) keepDrops(part, parts);
}
