// A step takes more passes the faster its vertices can close. One that has been falling for a minute is very fast, but
// it is far from the rest. So a scene that has grown long is cut across into zones, and each has its own speeds.
import { greater, within } from "../extremes";
import { loadFloat, REACH, state } from "./state";

export const ZONE_COUNT: i32 = 64;
/** Metres. A shorter scene is not worth cutting. */
const SHORTEST_CUT: f32 = 50;

/** A zone holds its least velocity x and y, and then minus the greatest, so that one minimum joins two. */
function zoneAt(zone: i32): usize {
  return state().zones + (zone << 4);
}

function zoneOf(coordinate: f64): i32 {
  return i32(within((coordinate - state().zoneStart) / state().zoneWidth, 0, ZONE_COUNT - 1));
}

/** Call it once the bounds are known. It may lower the closing speed. */
export function findZones(): void {
  const world = state();
  const isTall = world.top - world.bottom > world.right - world.left;
  const extent = isTall ? world.top - world.bottom : world.right - world.left;
  world.zoneWidth = 0;
  if (!(extent > SHORTEST_CUT)) return;
  // Vertices that are two zones apart cannot meet within the step.
  const spread = isTall
    ? world.mostVelocityY - world.leastVelocityY
    : world.mostVelocityX - world.leastVelocityX;
  world.zoneWidth = max<f32>(extent / f32(ZONE_COUNT), spread * world.stepSeconds + 2 * REACH);
  world.zoneStart = isTall ? world.bottom : world.left;
  world.zoneAxis = i32(isTall);
  for (let zone = 0; zone < ZONE_COUNT; zone++) v128.store(zoneAt(zone), f32x4.splat(Infinity));
  for (let vertex = 0; vertex < world.count; vertex++) {
    const zone = zoneAt(zoneOf(loadFloat(world.positions, 2 * vertex + world.zoneAxis)));
    const velocity = v128.load_zero<u64>(world.velocities + (vertex << 3));
    v128.store(
      zone,
      f32x4.pmin(v128.load(zone), v128.shuffle<f32>(velocity, f32x4.neg(velocity), 0, 1, 4, 5)),
    );
  }
  let closing: f64 = 0;
  for (let zone = 1; zone < ZONE_COUNT; zone++) {
    const both = f32x4.pmin(v128.load(zoneAt(zone - 1)), v128.load(zoneAt(zone)));
    const x = greater(-f32x4.extract_lane(both, 0) - f32x4.extract_lane(both, 2), 0);
    const y = greater(-f32x4.extract_lane(both, 1) - f32x4.extract_lane(both, 3), 0);
    closing = greater(closing, sqrt(x * x + y * y));
  }
  world.closingSpeed = min(world.closingSpeed, f32(closing));
}

/** m/s: a bound on the speed, against a velocity, of the vertices that may come into a box during the step. */
export function speedNear(left: f64, bottom: f64, right: f64, top: f64, velocityX: f64, velocityY: f64): f64 {
  const world = state();
  let range = f32x4(world.leastVelocityX, world.leastVelocityY, -world.mostVelocityX, -world.mostVelocityY);
  if (world.zoneWidth > 0) {
    range = f32x4.splat(Infinity);
    const last = zoneOf((world.zoneAxis ? top : right) + world.zoneWidth);
    for (let zone = zoneOf((world.zoneAxis ? bottom : left) - world.zoneWidth); zone <= last; zone++)
      range = f32x4.pmin(range, v128.load(zoneAt(zone)));
  }
  const x = greater(velocityX - f32x4.extract_lane(range, 0), -f32x4.extract_lane(range, 2) - velocityX);
  const y = greater(velocityY - f32x4.extract_lane(range, 1), -f32x4.extract_lane(range, 3) - velocityY);
  return greater(x + y, 0);
}
