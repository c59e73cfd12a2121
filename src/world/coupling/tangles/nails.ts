// What is fastened inside a fixed shape, such as a rope whose anchor is in a wall, is meant to be there.
import { constants } from "#generated/vertices-kernel";
import type { Vector } from "../../../base/vector.ts";
import { sitesOf } from "../../../scene/site.ts";
import type { RigidSolver } from "../../../solvers/rigid/solver.ts";
import type { StepContext } from "../../context.ts";
import type { Form } from "./form.ts";

/** Whether an entity has a fixed mass, an anchor or a pin to something fixed, within a vertex's radius of a fixed obstacle. */
export function isNailedIn(
  id: number,
  form: Form,
  obstacle: Form,
  rigid: RigidSolver,
  context: StepContext,
): boolean {
  if (obstacle.mass > 0) return false;
  const isInside = (point: Vector | undefined): boolean =>
    point !== undefined && obstacle.distanceTo(point, constants.RADIUS) < constants.RADIUS;
  const isFixed = (on: number | null): boolean =>
    on === null || rigid.structure.parts.get(on)?.body.isStatic === true;
  if (form.discs.some(({ mass, position }) => mass === Infinity && isInside(position))) return true;
  return [...context.naming(new Set([id]))].some((joint) => {
    if (joint.kind !== "anchor" && joint.kind !== "pin") return false;
    const sites = sitesOf(joint, (holder) => context.entities.get(holder));
    return (
      sites.every(({ on }) => on === id || isFixed(on)) &&
      sites.some((site) => site.on === id && isInside(context.positionOf(site)))
    );
  });
}
