// When a body may sleep. Box2D puts an island to sleep once all its bodies may.
import { constants } from "#generated/rigid-kernel";
import { hypot } from "../../base/math.ts";
import { length } from "../../base/vector.ts";
import { gravityOf, type Settings } from "../../scene/settings.ts";
import type { Body } from "./body.ts";
import { type BodyStates, HOLD, SPIN, VELOCITY_X, VELOCITY_Y } from "./body-states.ts";

/** A body may sleep once it has rested for this many seconds. */
export const SECONDS_TO_SLEEP = 0.5;
/** m/s. Under the Earth's gravity, a body rests while none of its points moves faster. */
const REST_SPEED = 0.003;
/** m/s². Under less, things take longer to get going, so that speed falls in proportion. */
const EARTH_GRAVITY = 9.81;

/** Tells whether a body rests. */
export function restTest(states: BodyStates, settings: Settings): (body: Body) => boolean {
  const { sleepMinSpeed, sleepMinSpin } = settings;
  const gravity = length(gravityOf(settings));
  const isAutomatic = sleepMinSpeed === null && sleepMinSpin === null;
  const gravityShare = isAutomatic ? Math.min(1, gravity / EARTH_GRAVITY) : 1;
  const restSpeed = sleepMinSpeed ?? Math.max(REST_SPEED * gravityShare, Number.MIN_VALUE);
  return (body) => {
    const { numbers } = states;
    const start = states.start(body);
    const speed = hypot(numbers[start + VELOCITY_X], numbers[start + VELOCITY_Y]);
    const spin = Math.abs(numbers[start + SPIN]);
    const hold = numbers[start + HOLD];
    if (hold === constants.IS_BEING_PARTED) return false;
    // What nothing holds goes on falling or drifting, unless a setting says that such a drift is rest.
    const mayDrift = !isAutomatic && gravity * body.gravityShare === 0;
    if (hold === constants.IS_LOOSE && !mayDrift && speed + spin > 0) return false;
    return sleepMinSpin === null
      ? speed + spin * body.reach < restSpeed
      : speed < restSpeed && spin < sleepMinSpin;
  };
}
