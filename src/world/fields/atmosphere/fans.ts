// A fan draws the air in a slab across it toward its own speed, and is pushed back by the momentum that it has given.
import { clamp, cos, sin } from "../../../base/math.ts";
import { type Pose, scale, type Vector } from "../../../base/vector.ts";
import { coolnessAt } from "../../../scene/air-state.ts";
import type { Fan } from "../../../scene/kinds/atmosphere.ts";
import { AIR_DENSITY, type Air, FREE, OPEN_X } from "../../../solvers/air/air.ts";
import type { Lattice } from "../../../solvers/air/lattice.ts";
import { warm } from "../../../solvers/air/sources.ts";

/** Spacings that the slab reaches before and behind the fan. */
const HALF_DEPTH = 1;
/** Spacings. A fan that sits within a shape blows from where its axis comes out, if that is no further. */
const DEEPEST = 30;
/** Spacings from one streak of smoke to the next. */
const STREAK_GAP = 8;
/** m/s. A fan that is held back to no flow gives ρ·(its speed) times this of pressure, for each spacing of depth. */
const GRIP = 25;
/** 1/s at which the air in the slab takes the fan's temperature. */
const WARMING = 80;

/** A node of a slab. Each share is from 0 to 1. */
interface Member {
  readonly node: number;
  /** How much of the node lies in the slab, and how much of its link along each axis. */
  readonly share: number;
  readonly linkShares: Vector;
  /** How far it lies in a streak of smoke. */
  readonly streak: number;
}

/** The point from which a fan blows, in spacings. */
function mouthOf({ lattice, planes }: Air, position: Vector, aim: Vector): Vector | undefined {
  for (let depth = 0; depth <= DEEPEST; depth++) {
    const across = lattice.across(position[0]) + depth * aim[0];
    const up = lattice.up(position[1]) + depth * aim[1];
    if (!lattice.contains(across, up)) break;
    if (planes.state[lattice.nodeAt(Math.round(across), Math.round(up))] & FREE) return [across, up];
  }
  return undefined;
}

function slabOf(lattice: Lattice, [centerX, centerY]: Vector, aim: Vector, width: number): Member[] {
  const halfWidth = Math.max(0.75, width / (2 * lattice.spacing));
  const asideOf = (x: number, y: number): number => (y - centerY) * aim[0] - (x - centerX) * aim[1];
  const within = (reach: number, offset: number): number => clamp(reach + 0.5 - Math.abs(offset), 0, 1);
  const shareAt = (x: number, y: number): number =>
    within(HALF_DEPTH, (x - centerX) * aim[0] + (y - centerY) * aim[1]) * within(halfWidth, asideOf(x, y));
  const [reachX, reachY] = [aim[1], aim[0]].map((part) => halfWidth * Math.abs(part) + HALF_DEPTH + 2);
  const lastRow = Math.min(lattice.rows - 1, centerY + reachY);
  const lastColumn = Math.min(lattice.columns - 1, centerX + reachX);
  const slab: Member[] = [];
  for (let row = Math.max(0, Math.ceil(centerY - reachY)); row <= lastRow; row++) {
    for (let column = Math.max(0, Math.ceil(centerX - reachX)); column <= lastColumn; column++) {
      const share = shareAt(column, row);
      const linkShares: Vector = [shareAt(column + 0.5, row), shareAt(column, row + 0.5)];
      if (share + linkShares[0] + linkShares[1] === 0) continue;
      const streaks = asideOf(column, row) / STREAK_GAP;
      const streak = clamp(2 - 2 * STREAK_GAP * Math.abs(streaks - Math.round(streaks)), 0, 1);
      slab.push({ node: lattice.nodeAt(column, row), share, linkShares, streak });
    }
  }
  return slab;
}

/** One fan during one step. It acts in every substep, since a push once a step would make it hum. */
export class RunningFan {
  private readonly aim: Vector;
  private readonly slab: readonly Member[];
  /** Σ P·Δu over its links. */
  private readonly given: [number, number] = [0, 0];

  constructor(
    private readonly air: Air,
    readonly fan: Fan,
    readonly pose: Pose,
    seconds: number,
  ) {
    this.aim = [cos(pose.angle), sin(pose.angle)];
    const mouth = mouthOf(air, pose.position, this.aim);
    this.slab = mouth ? slabOf(air.lattice, mouth, this.aim, fan.size) : [];
    for (const { node, share } of this.slab)
      if (fan.temperature !== null && air.planes.state[node] & FREE)
        warm(air, node, coolnessAt(fan.temperature), share * Math.min(1, WARMING * seconds));
  }

  run(seconds: number): void {
    const { air, fan, aim, given } = this;
    const { state, pressure, smoke, velocityX, velocityY } = air.planes;
    const grip = (GRIP * seconds) / air.lattice.spacing;
    for (const { node, share, linkShares, streak } of this.slab) {
      if (!(state[node] & FREE)) continue;
      for (let axis = 0; axis < 2 && fan.speed !== 0; axis++) {
        if (!(state[node] & (OPEN_X << axis))) continue;
        const velocities = axis === 0 ? velocityX : velocityY;
        const change = grip * linkShares[axis] * (fan.speed * aim[axis] - velocities[node]);
        velocities[node] += change;
        given[axis] += pressure[node] * change;
      }
      smoke[node] = Math.max(smoke[node], fan.smoke * share * streak);
    }
  }

  /** Newtons with which it has been pushed back, over a step of this length. */
  reaction(seconds: number): Vector {
    const { spacing } = this.air.lattice;
    return scale(this.given, (-AIR_DENSITY * spacing * spacing) / seconds);
  }
}
