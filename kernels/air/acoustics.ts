// One substep of sound. With V a node's volume, Q its gas, u a link's velocity and a its aperture:
//
//   P = Q/V        D = P + α·(P − P_previous)
//   u −= δt·c²·ΔD / (h·mean P)
//   Q −= Σ a·u·P_upwind·δt/h
//
// The term in α is a bulk viscosity, which smooths shocks. A link is no wider than its smaller node, so that a sliver
// beside a wall is as stable as a whole node. What leaves one node enters another, so a closed vessel keeps its gas.
import { Air, LEAST_VOLUME, PAD_COLUMNS, rowAt } from "./state";

/** Atmospheres. A near vacuum has at least the inertia of air at half this pressure. */
const LEAST_PRESSURE_SUM: f32 = 0.1;

/** The wind's full dynamic pressure drives 1/(2·n) of its speed out through an edge along which it blows. */
const WIND_HOLD: f32 = 10;

/** The links along one axis, whose far nodes are `next` bytes on. */
function pushLinks(
  air: Air,
  first: usize,
  end: usize,
  next: usize,
  velocity: usize,
  open: usize,
  flux: usize,
  carried: usize,
): void {
  const pressure = air.pressure;
  const damped = air.damped;
  const volume = air.volume;
  const stiffness = f32x4.splat(2 * air.soundSpeed * air.soundSpeed * air.substep);
  const substep = f32x4.splat(air.substep);
  const limit = f32x4.splat(air.speedLimit);
  for (let at = first; at < end; at += 16) {
    const isOpen = v128.load(open + at);
    const near = v128.load(pressure + at);
    const far = v128.load(pressure + at + next);
    const rise = f32x4.sub(v128.load(damped + at + next), v128.load(damped + at));
    const inertia = f32x4.pmax(f32x4.add(near, far), f32x4.splat(LEAST_PRESSURE_SUM));
    let speed = f32x4.sub(
      v128.load(velocity + at),
      f32x4.div(f32x4.mul(f32x4.mul(stiffness, isOpen), rise), inertia),
    );
    speed = f32x4.pmax(f32x4.pmin(speed, limit), f32x4.neg(limit));
    v128.store(velocity + at, speed);

    const narrower = f32x4.pmin(v128.load(volume + at), v128.load(volume + at + next));
    const aperture = f32x4.pmin(isOpen, f32x4.pmax(narrower, f32x4.splat(LEAST_VOLUME)));
    const upwind = v128.bitselect(near, far, f32x4.gt(speed, f32x4.splat(0)));
    const crossing = f32x4.mul(f32x4.mul(aperture, speed), f32x4.mul(upwind, substep));
    v128.store(flux + at, crossing);
    v128.store(carried + at, f32x4.add(v128.load(carried + at), crossing));
  }
}

export function updateLinks(air: Air, firstRow: i32, endRow: i32): void {
  const up = air.stride << 2;
  const first = rowAt(air, firstRow);
  const end = rowAt(air, endRow);
  pushLinks(air, first, end, 4, air.velocityX, air.openX, air.fluxX, air.carriedX);
  pushLinks(
    air,
    firstRow === 0 ? first - up : first,
    end,
    up,
    air.velocityY,
    air.openY,
    air.fluxY,
    air.carriedY,
  );
}

/**
 * An edge lets sound out unreflected, and a steady flow ū through unresisted. With n pointing outward:
 *   u·n = ū·n + c·(P − 1)        ū approaches u, or is the wind where that blows in
 * Air that is drawn in from rest has lost ½·ρ·ū² of its pressure, so a draught right through dies down.
 * A wind `along` the edge stands for all the wind beyond it, and draws ū back to the wind's own. Otherwise the first
 * obstacle would turn the whole stream out of the top.
 */
function updateEdge(
  air: Air,
  inside: usize,
  outside: usize,
  velocity: usize,
  open: usize,
  outward: f32,
  wind: f32,
  along: f32,
): void {
  const link = outward > 0 ? inside : outside;
  store<f32>(air.gas + outside, 1);
  store<f32>(air.pressure + outside, 1);
  // With no difference in D, the link keeps the velocity that it is given here.
  store<f32>(air.damped + outside, load<f32>(air.damped + inside));
  if (load<f32>(open + link) === 0) return;
  const before = load<f32>(air.steadyFlow + outside);
  const isBlownIn = wind * outward < 0;
  const drawnIn: f32 = isBlownIn ? 0 : min<f32>(before * outward, 0) / air.soundSpeed;
  const sound = outward * air.soundSpeed * (load<f32>(air.pressure + inside) - 1 + 0.5 * drawnIn * drawnIn);
  const drawn = ((WIND_HOLD * abs(along)) / air.soundSpeed) * (wind - before);
  const steady = isBlownIn ? wind : before + air.adaptation * (sound + drawn);
  const limited = max(-air.speedLimit, min(air.speedLimit, steady));
  store<f32>(air.steadyFlow + outside, limited);
  store<f32>(velocity + link, limited + sound);
}

function updateEdges(air: Air, firstRow: i32, endRow: i32): void {
  const up = air.stride << 2;
  const across = (air.columns - 1) << 2;
  for (let row = firstRow; row < endRow; row++) {
    const left = rowAt(air, row) + 4 * PAD_COLUMNS;
    updateEdge(air, left, left - 4, air.velocityX, air.openX, -1, air.windX, air.windY);
    updateEdge(air, left + across, left + across + 4, air.velocityX, air.openX, 1, air.windX, air.windY);
    for (let at = left; row === 0 && at <= left + across; at += 4)
      updateEdge(air, at, at - up, air.velocityY, air.openY, -1, air.windY, air.windX);
    for (let at = left; row === air.rows - 1 && at <= left + across; at += 4)
      updateEdge(air, at, at + up, air.velocityY, air.openY, 1, air.windY, air.windX);
  }
}

export function updateNodes(air: Air, firstRow: i32, endRow: i32): void {
  const up = air.stride << 2;
  const gas = air.gas;
  const volume = air.volume;
  const growth = air.growth;
  const give = air.give;
  const inflow = air.inflow;
  const portion = f32x4.splat(air.portion);
  const pressure = air.pressure;
  const damped = air.damped;
  const meanGauge = air.meanGauge;
  const weight = f32x4.splat(air.weight);
  const fluxX = air.fluxX;
  const fluxY = air.fluxY;
  const substep = f32x4.splat(air.substep);
  const damping = f32x4.splat(air.damping);
  const end = rowAt(air, endRow);
  for (let at = rowAt(air, firstRow); at < end; at += 16) {
    const outX = f32x4.sub(v128.load(fluxX + at), v128.load(fluxX + at - 4));
    const outY = f32x4.sub(v128.load(fluxY + at), v128.load(fluxY + at - up));
    const loss = f32x4.sub(f32x4.add(outX, outY), f32x4.mul(v128.load(inflow + at), portion));
    const held = f32x4.pmax(f32x4.sub(v128.load(gas + at), loss), f32x4.splat(0));
    v128.store(gas + at, held);
    const before = v128.load(pressure + at);
    const swelling = f32x4.add(v128.load(growth + at), f32x4.mul(v128.load(give + at), before));
    const room = f32x4.add(v128.load(volume + at), f32x4.mul(swelling, substep));
    v128.store(volume + at, room);

    const now = f32x4.div(held, f32x4.pmax(room, f32x4.splat(LEAST_VOLUME)));
    const felt = f32x4.add(now, f32x4.mul(damping, f32x4.sub(now, before)));
    v128.store(pressure + at, now);
    v128.store(damped + at, felt);
    const gauge = f32x4.sub(felt, f32x4.splat(1));
    v128.store(meanGauge + at, f32x4.add(v128.load(meanGauge + at), f32x4.mul(gauge, weight)));
  }
  updateEdges(air, firstRow, endRow);
}
