import { ORIGIN, scale, subtract, type Vector } from "../../../base/vector.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { isShape } from "../../../scene/kinds/shapes.ts";
import { carriedPoints } from "../../../scene/mapping.ts";

/** A list of velocities may be left empty for points that are at rest. */
export const filledOut = (velocities: Float64Array, points: Float64Array): Float64Array =>
  velocities.length > 0 ? velocities : new Float64Array(points.length);

/** Any matter, with every velocity turned or added to. `change` works in m/s. */
export function withVelocities(entity: Entity, change: (velocity: Vector) => Vector): Entity {
  if (isShape(entity)) return entity.static ? entity : { ...entity, velocity: change(entity.velocity) };
  if (entity.kind === "water")
    return { ...entity, velocities: carriedPoints(filledOut(entity.velocities, entity.particles), change) };
  if (entity.kind === "vertexObject") {
    // Those of the vertices are relative to the object's.
    const velocities = carriedPoints(entity.velocities, (own) => subtract(change(own), change(ORIGIN)));
    return { ...entity, velocity: change(entity.velocity), velocities };
  }
  if (entity.kind !== "springModel") return entity;
  const unit = entity.metresPerUnit / entity.secondsPerUnit;
  const inUnits = (own: Vector): Vector => scale(change(scale(own, unit)), 1 / unit);
  return { ...entity, velocities: carriedPoints(filledOut(entity.velocities, entity.positions), inUnits) };
}
