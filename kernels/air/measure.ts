// The greatest speed, roughness, mixture and inflow. They decide how the air is stepped, and whether it is.
import { Air, rowAt } from "./state";

function greatestLane(lanes: v128): f32 {
  const low = max(f32x4.extract_lane(lanes, 0), f32x4.extract_lane(lanes, 1));
  return max(low, max(f32x4.extract_lane(lanes, 2), f32x4.extract_lane(lanes, 3)));
}

function distance(a: v128, b: v128): v128 {
  return f32x4.abs(f32x4.sub(a, b));
}

/** Atmospheres. It keeps two vacuums from seeming rough. */
const PRESSURE_FLOOR: f32 = 0.1;

function roughnessOf(a: v128, b: v128): v128 {
  return f32x4.div(distance(a, b), f32x4.add(f32x4.add(a, b), f32x4.splat(PRESSURE_FLOOR)));
}

export function measure(air: Air): void {
  const up = air.stride << 2;
  let speed = f32x4.splat(0);
  let roughness = speed;
  let mixture = speed;
  let feed = speed;
  const end = rowAt(air, air.rows);
  for (let at = rowAt(air, -1); at < end; at += 16) {
    const openX = v128.load(air.openX + at);
    const openY = v128.load(air.openY + at);
    const pressure = v128.load(air.pressure + at);
    speed = f32x4.pmax(speed, f32x4.abs(f32x4.mul(openX, v128.load(air.velocityX + at))));
    speed = f32x4.pmax(speed, f32x4.abs(f32x4.mul(openY, v128.load(air.velocityY + at))));
    roughness = f32x4.pmax(
      roughness,
      f32x4.mul(openX, roughnessOf(pressure, v128.load(air.pressure + at + 4))),
    );
    roughness = f32x4.pmax(
      roughness,
      f32x4.mul(openY, roughnessOf(pressure, v128.load(air.pressure + at + up))),
    );
    mixture = f32x4.pmax(mixture, distance(v128.load(air.coolness + at), f32x4.splat(1)));
    mixture = f32x4.pmax(mixture, v128.load(air.smoke + at));
    feed = f32x4.pmax(feed, f32x4.abs(v128.load(air.inflow + at)));
  }
  air.speed = greatestLane(speed);
  air.roughness = greatestLane(roughness);
  air.mixture = greatestLane(mixture);
  air.feed = greatestLane(feed);
}
