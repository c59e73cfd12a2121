// The air kernel's method in plain TypeScript, for walls that stand still. It starts from a copy of the kernel's planes,
// and must agree with it to within rounding. kernels/air/ has the equations.
import { gravityOf, type Settings, stepSeconds } from "../../src/scene/settings.ts";
import { type Air, LEAST_VOLUME, type Planes } from "../../src/solvers/air/air.ts";
import { beginStep } from "../../src/solvers/air/dynamics.ts";
import type { Lattice } from "../../src/solvers/air/lattice.ts";

const TINY = 1e-20;
const TRACE = 0.01;

const slope = (a: number, b: number): number =>
  (a * Math.abs(b) + Math.abs(a) * b) / (Math.abs(a) + Math.abs(b) + TINY);

function faded(value: number, kept: number, lost: number): number {
  const size = Math.abs(value) * kept - lost;
  return size <= 0 ? 0 : value < 0 ? -size : size;
}

function advected(values: Float32Array, at: number, next: number, crossing: number): number {
  const back = crossing > 0 ? -next : next;
  const rise = values[at] - values[at + back];
  const bend =
    slope(rise, values[at - back] - values[at]) - slope(rise, values[at + back] - values[at + 2 * back]);
  const crossed = Math.min(Math.abs(crossing), 0.5);
  return crossed * (rise + 0.5 * (1 - crossed) * bend);
}

export class PlainAir {
  readonly planes: Planes;
  private readonly lattice: Lattice;
  private readonly settings: Record<keyof Air["record"], number>;
  /** For x and for y. */
  private readonly nextVelocities: readonly Float32Array[];
  private readonly linkValues: readonly Float32Array[];

  constructor(
    air: Air,
    private readonly world: Settings,
  ) {
    this.lattice = air.lattice;
    this.planes = Object.fromEntries(
      Object.entries(air.planes).map(([name, plane]) => [name, plane.slice()]),
    ) as unknown as Planes;
    const names = Object.getOwnPropertyNames(Object.getPrototypeOf(air.record)) as (keyof Air["record"])[];
    this.settings = Object.fromEntries(names.map((name) => [name, air.record[name]])) as PlainAir["settings"];
    this.nextVelocities = [0, 1].map(() => new Float32Array(air.lattice.count));
    this.linkValues = [0, 1].map(() => new Float32Array(air.lattice.count));
  }

  step(): void {
    const { velocityX, velocityY, openX, openY, fluxX, fluxY, carriedX, carriedY, meanGauge } = this.planes;
    const { settings: record, lattice, world } = this;
    this.measure();
    const pace = beginStep({ record, lattice }, stepSeconds(world), 0, gravityOf(world), world.wind);
    meanGauge.fill(0);
    for (let run = 0; run < pace.runs; run++) {
      carriedX.fill(0);
      carriedY.fill(0);
      for (let substep = 0; substep < pace.substeps; substep++) {
        this.pushLinks(1, velocityX, openX, fluxX, carriedX);
        this.pushLinks(this.lattice.stride, velocityY, openY, fluxY, carriedY);
        this.updateNodes();
        this.updateEdges();
      }
      this.transport();
    }
  }

  private measure(): void {
    const { lattice, settings } = this;
    const { openX, openY, velocityX, velocityY, pressure, coolness, smoke } = this.planes;
    const roughnessOf = (a: number, b: number): number => Math.abs(a - b) / (a + b + 0.1);
    let speed = 0;
    let roughness = 0;
    let mixture = 0;
    const end = lattice.nodeAt(-1, lattice.rows);
    for (let at = lattice.nodeAt(-1, -1); at < end; at++) {
      speed = Math.max(speed, Math.abs(openX[at] * velocityX[at]), Math.abs(openY[at] * velocityY[at]));
      roughness = Math.max(
        roughness,
        openX[at] * roughnessOf(pressure[at], pressure[at + 1]),
        openY[at] * roughnessOf(pressure[at], pressure[at + lattice.stride]),
      );
      mixture = Math.max(mixture, Math.abs(coolness[at] - 1), smoke[at]);
    }
    Object.assign(settings, { speed, roughness, mixture });
  }

  private pushLinks(
    next: number,
    velocity: Float32Array,
    open: Float32Array,
    flux: Float32Array,
    carried: Float32Array,
  ): void {
    const { pressure, damped, volume } = this.planes;
    const { substep, speedLimit, soundSpeed } = this.settings;
    const stiffness = 2 * soundSpeed * soundSpeed * substep;
    const end = this.lattice.nodeAt(0, this.lattice.rows);
    for (let at = this.lattice.nodeAt(-1, -1); at < end; at++) {
      if (open[at] === 0) continue;
      const near = pressure[at];
      const far = pressure[at + next];
      const inertia = Math.max(near + far, 0.1);
      let speed = velocity[at] - (stiffness * (damped[at + next] - damped[at])) / inertia;
      speed = speed > speedLimit ? speedLimit : Math.max(speed, -speedLimit);
      velocity[at] = speed;
      const narrower = Math.min(volume[at], volume[at + next]);
      const aperture = narrower > 1 ? 1 : Math.max(narrower, LEAST_VOLUME);
      const crossing = aperture * speed * (speed > 0 ? near : far) * substep;
      flux[at] = crossing;
      carried[at] += crossing;
    }
  }

  private updateNodes(): void {
    const { gas, inflow, volume, growth, give, pressure, damped, meanGauge, fluxX, fluxY } = this.planes;
    const { substep, damping, weight, portion } = this.settings;
    const { stride, rows } = this.lattice;
    const end = this.lattice.nodeAt(-1, rows);
    for (let at = this.lattice.nodeAt(-1, 0); at < end; at++) {
      const left =
        gas[at] + inflow[at] * portion - (fluxX[at] - fluxX[at - 1] + fluxY[at] - fluxY[at - stride]);
      const held = Math.max(left, 0);
      const before = pressure[at];
      const room = volume[at] + (growth[at] + give[at] * before) * substep;
      const now = held / Math.max(room, LEAST_VOLUME);
      const felt = now + damping * (now - before);
      gas[at] = held;
      volume[at] = room;
      pressure[at] = now;
      damped[at] = felt;
      meanGauge[at] += (felt - 1) * weight;
    }
  }

  private updateEdges(): void {
    const { lattice } = this;
    const { columns, rows } = lattice;
    for (let row = 0; row < rows; row++) {
      this.updateEdge(lattice.nodeAt(0, row), 0, -1);
      this.updateEdge(lattice.nodeAt(columns - 1, row), 0, 1);
    }
    for (let column = 0; column < columns; column++) {
      this.updateEdge(lattice.nodeAt(column, 0), 1, -1);
      this.updateEdge(lattice.nodeAt(column, rows - 1), 1, 1);
    }
  }

  private updateEdge(inside: number, axis: number, outward: number): void {
    const { gas, pressure, damped, steadyFlow, openX, openY, velocityX, velocityY } = this.planes;
    const { windX, windY, soundSpeed, adaptation, speedLimit } = this.settings;
    const outside = inside + outward * (axis === 0 ? 1 : this.lattice.stride);
    const link = Math.min(inside, outside);
    gas[outside] = 1;
    pressure[outside] = 1;
    damped[outside] = damped[inside];
    if ((axis === 0 ? openX : openY)[link] === 0) return;
    const wind = axis === 0 ? windX : windY;
    const drawnIn = wind * outward < 0 ? 0 : Math.min(steadyFlow[outside] * outward, 0) / soundSpeed;
    const sound = outward * soundSpeed * (pressure[inside] - 1 + 0.5 * drawnIn * drawnIn);
    const drawn = ((10 * Math.abs(axis === 0 ? windY : windX)) / soundSpeed) * (wind - steadyFlow[outside]);
    const steady = wind * outward < 0 ? wind : steadyFlow[outside] + adaptation * (sound + drawn);
    steadyFlow[outside] = Math.max(-speedLimit, Math.min(speedLimit, steady));
    (axis === 0 ? velocityX : velocityY)[link] = steadyFlow[outside] + sound;
  }

  private transport(): void {
    const { lattice, nextVelocities } = this;
    const { columns, rows, stride } = lattice;
    const { velocityX, velocityY, openX, openY, coolness, smoke, gas } = this.planes;
    const { liftX, liftY, heatKept, smokeKept, isMixed } = this.settings;
    this.advanceVelocities(1, stride, velocityX, velocityY, openX, nextVelocities[0], liftX);
    this.advanceVelocities(stride, 1, velocityY, velocityX, openY, nextVelocities[1], liftY);
    if (isMixed) for (const values of [coolness, smoke]) this.mix(values);
    for (let row = 0; row < rows; row++) {
      const start = lattice.nodeAt(0, row);
      velocityX.set(nextVelocities[0].subarray(start, start + columns - 1), start);
      if (row < rows - 1) velocityY.set(nextVelocities[1].subarray(start, start + columns), start);
      for (let at = start; isMixed && at < start + columns; at++) {
        const mixed = Math.max(coolness[at], 0.05);
        coolness[at] = 1 + faded(mixed - 1, heatKept, TRACE * (1 - heatKept));
        const shrinking = mixed / coolness[at];
        gas[at] *= shrinking;
        smoke[at] = faded(Math.max(smoke[at], 0) / shrinking, smokeKept, TRACE * (1 - smokeKept));
      }
    }
  }

  private advanceVelocities(
    along: number,
    across: number,
    own: Float32Array,
    other: Float32Array,
    open: Float32Array,
    next: Float32Array,
    lift: number,
  ): void {
    const { lattice } = this;
    const { coolness } = this.planes;
    const { span, speedKept, speedLost } = this.settings;
    const lost = Math.max(speedLost, 1e-6);
    for (let row = 0; row < lattice.rows; row++) {
      const end = lattice.nodeAt(lattice.columns, row);
      for (let at = end - lattice.columns; at < end; at++) {
        next[at] = own[at];
        if (open[at] === 0) continue;
        const sideways =
          (other[at] + other[at - across] + other[at + along] + other[at + along - across]) / 4;
        const loss = advected(own, at, along, own[at] * span) + advected(own, at, across, sideways * span);
        next[at] = faded(
          own[at] - loss + (lift / 2) * (2 - coolness[at] - coolness[at + along]),
          speedKept,
          lost,
        );
      }
    }
  }

  private mix(values: Float32Array): void {
    const { lattice } = this;
    const { stride } = lattice;
    const { gas, openX, openY, carriedX, carriedY } = this.planes;
    const [alongX, alongY] = this.linkValues;
    this.findLinkValues(1, values, openX, carriedX, alongX);
    this.findLinkValues(stride, values, openY, carriedY, alongY);
    for (let row = 0; row < lattice.rows; row++) {
      const end = lattice.nodeAt(lattice.columns, row);
      for (let at = end - lattice.columns; at < end; at++) {
        const own = values[at];
        const gainX = carriedX[at - 1] * (alongX[at - 1] - own) - carriedX[at] * (alongX[at] - own);
        const gainY = carriedY[at - stride] * (alongY[at - stride] - own) - carriedY[at] * (alongY[at] - own);
        const passed =
          Math.abs(carriedX[at - 1]) +
          Math.abs(carriedX[at]) +
          Math.abs(carriedY[at - stride]) +
          Math.abs(carriedY[at]);
        values[at] = own + (gainX + gainY) / (Math.max(gas[at], passed) + TINY);
      }
    }
  }

  private findLinkValues(
    next: number,
    values: Float32Array,
    open: Float32Array,
    carried: Float32Array,
    found: Float32Array,
  ): void {
    const { gas } = this.planes;
    const end = this.lattice.nodeAt(-1, this.lattice.rows);
    for (let at = this.lattice.nodeAt(-1, -1); at < end; at++) {
      const isForward = carried[at] > 0;
      const upwind = isForward ? at : at + next;
      const back = isForward ? -next : next;
      const behind = (values[upwind] - values[upwind + back]) * open[at + back];
      const crossed = Math.min(Math.abs(carried[at]) / (gas[upwind] + TINY), 1);
      found[at] =
        values[upwind] + 0.5 * (1 - crossed) * slope(behind, values[upwind - back] - values[upwind]);
    }
  }
}
