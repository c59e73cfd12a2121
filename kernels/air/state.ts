// The air lies on a staggered lattice: amounts at nodes, and velocities on the links between them. The link at a node's
// index leads to the next node along x, or along y. Every plane has one 32-bit float for each node.
//
// The kernel has no static data and no heap: TypeScript lays the planes out and describes them in an `Air`.

/** Columns and rows of padding on each side. The innermost hold the air outside, and the rest are only read. */
export const PAD_COLUMNS: i32 = 4;
export const PAD_ROWS: i32 = 2;

/** Of a node. A smaller volume counts as this much, or its pressure would change too fast for a substep. */
export const LEAST_VOLUME: f32 = 0.25;

@unmanaged
export class Air {
  columns: i32;
  rows: i32;
  /** Nodes from one row to the next: a multiple of four. */
  stride: i32;

  /** m/s. With isothermal compression, c = √(p₀/ρ₀). */
  soundSpeed: f32;
  /** δt/h, in s/m, for a substep δt and the spacing h. */
  substep: f32;
  /** The α of `acoustics.ts`. */
  damping: f32;
  /** m/s. */
  speedLimit: f32;
  /** The share by which the edges' steady flow adapts in a substep. */
  adaptation: f32;
  /** A substep's share in `meanGauge`. */
  weight: f32;
  /** Its share in the whole step. */
  portion: f32;
  windX: f32;
  windY: f32;

  /** Δt/h, in s/m, for the slow pass's time Δt. What follows is what that time does. */
  span: f32;
  /** −g·Δt, in m/s. */
  liftX: f32;
  liftY: f32;
  /** The share of its speed that air keeps, and the m/s that it loses besides. */
  speedKept: f32;
  speedLost: f32;
  /** The shares of its smoke, and of its difference in temperature, that air keeps. */
  smokeKept: f32;
  heatKept: f32;
  /** Whether any air is smoky, hot or cold. */
  isMixed: i32;

  /** What `measure` has found: the greatest of each. */
  speed: f32;
  /** |Pa − Pb| / (Pa + Pb) across a link. */
  roughness: f32;
  /** Smoke, or |T₀/T − 1|. */
  mixture: f32;
  /** |inflow| */
  feed: f32;

  /** Q = M·T/T₀, for the amount M. A whole node of the air outside has 1. */
  gas: usize;
  /** Q that enters each node in the course of the step. All at once, it would ring. */
  inflow: usize;
  /** V, in nodes. */
  volume: usize;
  /** m/s: what each volume gains in the time h/(1 m/s), as its walls move. */
  growth: usize;
  /** m/s more of that for each atmosphere of pressure, beside a light wall. */
  give: usize;
  /** P = Q/V, in atmospheres. */
  pressure: usize;
  /** The D of `acoustics.ts`. */
  damped: usize;
  /** T₀/T. */
  coolness: usize;
  /** For each unit of Q. */
  smoke: usize;
  velocityX: usize;
  velocityY: usize;
  /** 1 for an open link, and 0 for a closed one. */
  openX: usize;
  openY: usize;
  /** At the nodes outside: the steady part of the flow across the edge. */
  steadyFlow: usize;

  /** Q that crosses each link in a substep, and since the last slow pass. */
  fluxX: usize;
  fluxY: usize;
  carriedX: usize;
  carriedY: usize;
  /** The mean of D − 1, since it was last cleared. */
  meanGauge: usize;
  /** Two planes each, for x and for y. */
  nextVelocities: usize;
  linkCoolnesses: usize;
  linkSmokes: usize;
}

/** Bytes from the start of a plane to that of a row's padding. */
export function rowAt(air: Air, row: i32): usize {
  return ((row + PAD_ROWS) * air.stride) << 2;
}

export function planeBytes(air: Air): usize {
  return rowAt(air, air.rows + PAD_ROWS);
}
