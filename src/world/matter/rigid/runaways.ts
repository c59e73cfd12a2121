import { labelOf } from "../../../scene/entities.ts";
import { planRemoval } from "../../../scene/topology.ts";
import { ANGLE, SPIN, VELOCITY_X, VELOCITY_Y, X, Y } from "../../../solvers/rigid/body-states.ts";
import type { RigidSolver } from "../../../solvers/rigid/solver.ts";
import { bodyListOf } from "../../../solvers/rigid/structure.ts";
import { commitWithEvents, type StepContext } from "../../context.ts";

/** Removes each body whose motion is no longer a number, before it can pass that on to what it touches. */
export function removeRunawayShapes({ states, structure }: RigidSolver, context: StepContext): void {
  const { numbers } = states;
  const lost: number[] = [];
  for (const body of bodyListOf(structure)) {
    if (!body || body.isStatic) continue;
    const at = states.start(body);
    const pose = numbers[at + X] + numbers[at + Y] + numbers[at + ANGLE];
    const motion = numbers[at + VELOCITY_X] + numbers[at + VELOCITY_Y] + numbers[at + SPIN];
    if (!Number.isFinite(pose + motion)) for (const { id } of body.parts) lost.push(id);
  }
  if (lost.length === 0) return;
  for (const shape of lost.flatMap((id) => context.entities.get(id) ?? []))
    context.warn(`${labelOf(shape)} ran away, and was removed: it was too fast or too far off to simulate`);
  commitWithEvents(planRemoval(lost, context), context);
}
