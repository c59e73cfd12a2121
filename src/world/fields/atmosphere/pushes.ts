// The air's forces on shapes.
import { hypot } from "../../../base/math.ts";
import type { Body } from "../../../solvers/rigid/body.ts";
import type { RigidSolver } from "../../../solvers/rigid/solver.ts";

/** N, and N·m about the centre of mass. */
export interface Push {
  readonly x: number;
  readonly y: number;
  readonly torque: number;
}

export type Pushes = ReadonlyMap<Body, Push>;

const NO_PUSH: Push = { x: 0, y: 0, torque: 0 };
/** m/s². A body is woken when its push has changed by enough to give it this, and sleeps under a steady one. */
const WAKING_ACCELERATION = 0.1;

/** `noticed` holds the push that each body was last woken by. Returns the same for the next step. */
export function applyPushes(rigid: RigidSolver, pushes: Pushes, noticed: Pushes): Pushes {
  const next = new Map<Body, Push>();
  for (const [body, push] of pushes) {
    const { x, y, torque } = push;
    const old = noticed.get(body) ?? NO_PUSH;
    const change =
      hypot(x - old.x, y - old.y) / body.mass + (Math.abs(torque - old.torque) * body.reach) / body.inertia;
    const wakes = change > WAKING_ACCELERATION;
    if (wakes) rigid.applyForce(body, x, y, torque, "drag");
    else if (x !== 0 || y !== 0 || torque !== 0) rigid.states.load(body, x, y, torque, "drag");
    next.set(body, wakes ? push : old);
  }
  return next;
}
