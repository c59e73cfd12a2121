// The order of work in one step of the kernel.
import { constants } from "#generated/vertices-kernel";
import type { Bounds } from "../../base/bounds.ts";
import { clamp } from "../../base/math.ts";
import type { Vector } from "../../base/vector.ts";
import type { Arrangement } from "./arrangement.ts";
import type { VertexKernel } from "./kernel.ts";
import { solveMaterials } from "./materials.ts";

/**
 * Solver substeps in a second, at least. Each has one iteration; stiffness grows with the square of this rate,
 * so solver substeps buy more of it than iterations do.
 */
export const SUBSTEP_RATE = 960;

/** Metres. Two vertices that close by more in one pass could meet without having been paired. */
const TRAVEL_PER_PASS = 2 * (constants.REACH - constants.DIAMETER);

/** Searches for water's neighbours in a second, at least. */
const WATER_SEARCH_RATE = 100;

/** With fewer vertices, waking other threads costs more than they save. */
const THREADED_VERTICES = 4096;
/** The same holds for a colour with fewer blocks of rods. */
const THREADED_BLOCKS = 512;

/** Vertices looked at to judge how wide the crowd is. */
const WIDTH_SAMPLES = 63;

/** Solver substeps in the last step, and running totals that are kept only while there is a clock. */
export interface Work {
  clock?: (() => number) | undefined;
  iterations: number;
  collisionMs: number;
  rodMs: number;
}

const STOPPED_CLOCK = (): number => 0;

/** Starts a step, and returns bounds on all that the vertices can reach during it. */
export function beginStep(kernel: VertexKernel, seconds: number, gravity: Vector): Bounds {
  const { state } = kernel;
  [state.stepSeconds, state.gravityX, state.gravityY] = [seconds, ...gravity];
  kernel.exports.survey();
  kernel.exports.findZones();
  const fastest = Math.max(
    state.mostVelocityX,
    state.mostVelocityY,
    -state.leastVelocityX,
    -state.leastVelocityY,
  );
  const margin = constants.SUPPORT + fastest * seconds;
  return [state.left - margin, state.bottom - margin, state.right + margin, state.top + margin];
}

/** `afterSearch` may add proxies and copied rows, once it is known which proxies are touched. */
export function finishStep(
  kernel: VertexKernel,
  arrangement: Arrangement,
  seconds: number,
  mayUseThreads: boolean,
  proxySpeed: number,
  work: Work,
  afterSearch: () => void,
): void {
  const { state, pool, exports } = kernel;
  const { sizes } = arrangement;
  exports.stirJoined();
  wakeStirred(kernel);
  const run = (task: number, argument = 0): void =>
    pool.run(task, argument, mayUseThreads && state.awakeCount >= THREADED_VERTICES);
  const runOnRods = (task: number, argument: number, blocks: number): void =>
    pool.run(task, argument, mayUseThreads && blocks >= THREADED_BLOCKS);
  const interval = sizes.particles > 0 ? constants.PRESSURE_INTERVAL : 1;
  const substeps = interval * Math.max(1, Math.ceil((seconds * SUBSTEP_RATE) / interval - 1e-9));
  const passes = clamp(passesFor(kernel, seconds, proxySpeed), 1, substeps / interval);
  state.substepSeconds = seconds / substeps;
  state.crowdWidth = crowdWidthIn(kernel);

  const clock = work.clock ?? STOPPED_CLOCK;
  let rodMs = 0;

  run(constants.TASK_BEGIN);
  const started = clock();
  for (let pass = 1, done = 0; pass <= passes; pass++) {
    const [first, until] = [done, interval * Math.floor((substeps * pass) / (passes * interval))];
    state.passSeconds = ((until - first) * seconds) / substeps;
    exports.restoreSleepingRods();
    exports.stirMetSleepers();
    if (wakeStirred(kernel)) {
      run(constants.TASK_PREPARE_RODS);
      state.crowdWidth = crowdWidthIn(kernel);
    }
    const sweeps = kernel.listWork();
    const hasWater = state.awakeWaterCount > 0;
    const hasSolids = state.awakeCount > state.awakeWaterCount;
    if (state.stripCount > 0) run(constants.TASK_BOUND_STRIPS);
    exports.cull();
    exports.sizeGrid();
    run(constants.TASK_FIND_KEYS);
    exports.sortByKey();
    state.tangledPairCount = 0;
    if (hasSolids) {
      run(constants.TASK_FIND_PAIRS);
      exports.easeNewPairs();
      if (state.watchesForTangles) exports.steerPairs();
    }
    if (hasWater) run(constants.TASK_FIND_NEIGHBOURS);
    exports.findContacts();
    afterSearch();
    exports.stirTouched();
    exports.weighContacts();
    if (hasWater) exports.findSlits();
    exports.noteCourses();
    for (; done < until; done++) {
      if (hasWater && done % interval === 0) pressWater(kernel, run, done === first);
      run(constants.TASK_PREDICT);
      rodMs -= clock();
      if (sizes.chambers > 0) exports.pressChambers();
      for (const { color, blocks } of sweeps.rigid) runOnRods(constants.TASK_SOLVE_RODS, color, blocks);
      solveMaterials(sweeps, state.firmVertexCount, runOnRods);
      if (sizes.triangles > 0) exports.solveTriangles();
      rodMs += clock();
      if (hasSolids && state.hasRivals) for (const parity of [0, 1]) run(constants.TASK_SOLVE_PAIRS, parity);
      if (state.tangledPairCount > 0) exports.solveTangledPairs();
      exports.solveProxies();
    }
    exports.keepOutside(false);
    exports.catchEscapes();
    exports.rememberPushes();
    if (hasWater && state.airPressure > 0) run(constants.TASK_FIND_SUCTIONS);
    if (hasWater) run(constants.TASK_KEEP_DROPS);
  }
  work.iterations = substeps;
  work.rodMs += rodMs;
  work.collisionMs += clock() - started - rodMs;
  run(constants.TASK_FINISH);
  exports.restoreSleepingRods();
}

/** Returns whether any vertex woke. Either way, what is awake is then listed. */
function wakeStirred(kernel: VertexKernel): boolean {
  const hasWoken = kernel.exports.wakeStirred();
  if (hasWoken) kernel.relist();
  kernel.listWork();
  return hasWoken;
}

/** Viscosity and shear change slowly, so they act only as a pass begins. */
function pressWater(
  { exports }: VertexKernel,
  run: (task: number, argument?: number) => void,
  isFirst: boolean,
): void {
  run(constants.TASK_SAMPLE_WATER, Number(isFirst));
  exports.weighWalls();
  if (isFirst) run(constants.TASK_THICKEN_WATER);
  run(constants.TASK_FIND_PRESSURES);
  run(constants.TASK_PRESS_WATER);
  exports.pressWalls();
  exports.pressSlits();
  if (!isFirst) return;
  exports.orientWalls();
  run(constants.TASK_RELAX_SHEAR);
}

/** A fast shape sweeps up what it meets. Water's own speed asks for no passes, since neighbours flow together. */
function passesFor({ state }: VertexKernel, seconds: number, proxySpeed: number): number {
  const waterRate = state.firstWater < state.count ? WATER_SEARCH_RATE : 0;
  const rate = Math.max(waterRate, Math.max(proxySpeed, state.closingSpeed) / TRAVEL_PER_PASS);
  return Math.ceil(seconds * rate - 1e-9) || 1;
}

/** Twice the span of the middle half, which is not thrown by a stray vertex far away. */
function crowdWidthIn(kernel: VertexKernel): number {
  const { count, awakeCount } = kernel.state;
  const positions = kernel.floats("positions", 2 * count);
  const awake = kernel.integers("awakeVertices", awakeCount);
  const xs = new Float32Array(WIDTH_SAMPLES)
    .map((_, index) => positions[2 * awake[Math.floor((index * awakeCount) / WIDTH_SAMPLES)]])
    .sort();
  return 2 * (xs[(3 * WIDTH_SAMPLES) >> 2] - xs[WIDTH_SAMPLES >> 2]);
}
