import { atan2, TAU } from "../../base/math.ts";
import type { Pose, Vector } from "../../base/vector.ts";
import type { Body, BodyMotion, Part } from "./body.ts";

/** The numbers of one body. Velocity and spin lie together, as Box2D's wrapper writes them. */
export const [X, Y, COSINE, SINE, ANGLE, VELOCITY_X, VELOCITY_Y, SPIN] = [0, 1, 2, 3, 4, 5, 6, 7];
/** After those: how long it has rested, whether Box2D has it as a bullet, and the load for the next step. */
export const [REST_SECONDS, IS_BULLET, FORCE_X, FORCE_Y, TORQUE] = [8, 9, 10, 11, 12];
const STRIDE = 13;

export type LoadSource = "applied" | "drag" | "buoyancy" | "attraction" | "adhesion" | "tension" | "matter";

export interface PartState extends Pose {
  readonly velocity: Vector;
  readonly spin: number;
}

/** A copy of every body's pose and velocity, since asking Box2D for them costs more than stepping. */
export class BodyStates {
  numbers = new Float64Array(0);
  /** What the loads that follow are due to, and who hears of each. Neither changes a result. */
  source: LoadSource = "matter";
  onLoad: ((body: Body, x: number, y: number, source: LoadSource) => void) | undefined;

  /** Where a body's numbers start. */
  start(body: Body): number {
    return body.handle.index1 * STRIDE;
  }

  initialize(body: Body, { position, velocity, spin }: BodyMotion): void {
    const start = this.start(body);
    if (start >= this.numbers.length) {
      const grown = new Float64Array(2 * (start + STRIDE));
      grown.set(this.numbers);
      this.numbers = grown;
    }
    this.numbers.set([...position, 1, 0, 0, ...velocity, spin, 0, 0, 0, 0, 0], start);
  }

  /** Adds to the force at the centre of mass, and the torque, of the next step. It wakes nothing. */
  load(body: Body, x: number, y: number, torque: number): void {
    const start = this.start(body);
    this.numbers[start + FORCE_X] += x;
    this.numbers[start + FORCE_Y] += y;
    this.numbers[start + TORQUE] += torque;
    this.onLoad?.(body, x, y, this.source);
  }

  /** The angle counts whole turns, which are told from the spin; write that first. */
  move(body: Body, x: number, y: number, cosine: number, sine: number, seconds: number): void {
    const { numbers } = this;
    const start = this.start(body);
    const direction = atan2(sine, cosine);
    const expected = numbers[start + ANGLE] + numbers[start + SPIN] * seconds;
    numbers[start + X] = x;
    numbers[start + Y] = y;
    numbers[start + COSINE] = cosine;
    numbers[start + SINE] = sine;
    numbers[start + ANGLE] = direction + TAU * Math.round((expected - direction) / TAU);
  }

  motion(body: Body): BodyMotion {
    const { numbers } = this;
    const start = this.start(body);
    return {
      position: [numbers[start + X], numbers[start + Y]],
      velocity: [numbers[start + VELOCITY_X], numbers[start + VELOCITY_Y]],
      spin: numbers[start + SPIN],
    };
  }

  /** From the body's centre of mass to one of its points, in the world's directions. */
  arm(body: Body, [x, y]: Vector): Vector {
    const start = this.start(body);
    const [cosine, sine] = [this.numbers[start + COSINE], this.numbers[start + SINE]];
    return [cosine * x - sine * y, sine * x + cosine * y];
  }

  toWorld(body: Body, local: Vector): Vector {
    const start = this.start(body);
    const [x, y] = this.arm(body, local);
    return [this.numbers[start + X] + x, this.numbers[start + Y] + y];
  }

  toLocal(body: Body, point: Vector): Vector {
    const { numbers } = this;
    const start = this.start(body);
    const [x, y] = [point[0] - numbers[start + X], point[1] - numbers[start + Y]];
    return [
      numbers[start + COSINE] * x + numbers[start + SINE] * y,
      numbers[start + COSINE] * y - numbers[start + SINE] * x,
    ];
  }

  velocityAt(body: Body, local: Vector): Vector {
    const { numbers } = this;
    const start = this.start(body);
    const [x, y] = this.arm(body, local);
    const spin = numbers[start + SPIN];
    return [numbers[start + VELOCITY_X] - spin * y, numbers[start + VELOCITY_Y] + spin * x];
  }

  /** A point at r from the centre of mass moves at v + ω × r. */
  ofPart({ body, pose }: Part): PartState {
    const { numbers } = this;
    const start = this.start(body);
    const [x, y] = this.arm(body, pose.position);
    const spin = numbers[start + SPIN];
    return {
      position: [numbers[start + X] + x, numbers[start + Y] + y],
      angle: numbers[start + ANGLE] + pose.angle,
      velocity: [numbers[start + VELOCITY_X] - spin * y, numbers[start + VELOCITY_Y] + spin * x],
      spin,
    };
  }
}
