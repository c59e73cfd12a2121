// The order of work in one step of the kernel.
import { constants } from "#generated/vertices-kernel";
import type { Bounds } from "../../base/bounds.ts";
import { clamp, hypot } from "../../base/math.ts";
import type { Vector } from "../../base/vector.ts";
import type { Arrangement } from "./arrangement.ts";
import type { VertexKernel } from "./kernel.ts";

/**
 * Small steps in a second, at least. Each has one iteration; stiffness grows with the square of this rate,
 * so small steps buy more of it than iterations do.
 */
export const SMALL_STEP_RATE = 960;

/** Metres. Two vertices that close by more in one pass could meet without having been paired. */
const TRAVEL_PER_PASS = 2 * (constants.REACH - constants.DIAMETER);

/** With fewer vertices, or fewer blocks in a colour, waking other threads costs more than they save. */
const [THREADED_VERTICES, THREADED_BLOCKS] = [4096, 512];

/** Vertices looked at to judge how wide the crowd is. */
const WIDTH_SAMPLES = 63;

/** Starts a step, and returns bounds on all that the vertices can reach during it. */
export function beginStep(kernel: VertexKernel, seconds: number, gravity: Vector): Bounds {
  const { state } = kernel;
  [state.stepSeconds, state.gravityX, state.gravityY] = [seconds, ...gravity];
  kernel.exports.survey();
  const fastest = Math.max(
    state.mostVelocityX,
    state.mostVelocityY,
    -state.leastVelocityX,
    -state.leastVelocityY,
  );
  const margin = constants.REACH + fastest * seconds;
  return [state.left - margin, state.bottom - margin, state.right + margin, state.top + margin];
}

/** `afterSearch` may add proxies and links, once it is known which proxies are touched. */
export function finishStep(
  kernel: VertexKernel,
  arrangement: Arrangement,
  seconds: number,
  afterSearch: () => void,
): void {
  const { state, pool, exports } = kernel;
  const { colorStarts, sizes } = arrangement;
  const isLarge = sizes.vertices >= THREADED_VERTICES;
  const smallSteps = Math.max(1, Math.ceil(seconds * SMALL_STEP_RATE - 1e-9));
  const closingSpeed = hypot(
    state.mostVelocityX - state.leastVelocityX,
    state.mostVelocityY - state.leastVelocityY,
  );
  const passes = clamp(Math.ceil((closingSpeed * seconds) / TRAVEL_PER_PASS) || 1, 1, smallSteps);
  state.smallSeconds = seconds / smallSteps;
  state.rowKeys = rowKeys(kernel);

  pool.run(constants.TASK_BEGIN, 0, isLarge);
  for (let pass = 1, done = 0; pass <= passes; pass++) {
    const until = Math.floor((smallSteps * pass) / passes);
    state.passSeconds = ((until - done) * seconds) / smallSteps;
    pool.run(constants.TASK_FIND_KEYS, 0, isLarge);
    exports.sortByKey();
    pool.run(constants.TASK_FIND_PAIRS, 0, isLarge);
    exports.findTouches();
    afterSearch();
    exports.weighTouches();
    for (; done < until; done++) {
      pool.run(constants.TASK_PREDICT, 0, isLarge);
      for (let color = 0; color < sizes.colors; color++) {
        pool.run(
          constants.TASK_SOLVE_RODS,
          color,
          colorStarts[color + 1] - colorStarts[color] >= THREADED_BLOCKS,
        );
      }
      pool.run(constants.TASK_SOLVE_PAIRS, 0, isLarge);
      pool.run(constants.TASK_SOLVE_PAIRS, 1, isLarge);
      exports.solveProxies();
    }
    exports.rememberPushes();
  }
  pool.run(constants.TASK_FINISH, 0, isLarge);
}

/**
 * A row of the grid should be as wide as the crowd: narrower, and its cells overlap; wider, and its rows do. Twice
 * the span of the middle half measures that, and is not thrown by a stray vertex far away.
 */
function rowKeys(kernel: VertexKernel): number {
  const { count, keyCount } = kernel.state;
  const positions = kernel.floats("positions", 2 * count);
  const xs = new Float32Array(WIDTH_SAMPLES)
    .map((_, index) => positions[2 * Math.floor((index * count) / WIDTH_SAMPLES)])
    .sort();
  const width = 2 * (xs[(3 * WIDTH_SAMPLES) >> 2] - xs[WIDTH_SAMPLES >> 2]);
  return clamp(Math.ceil(width / constants.REACH) || 0, Math.ceil(Math.sqrt(keyCount) / 2), keyCount / 4) | 1;
}
