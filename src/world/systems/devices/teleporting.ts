import { pointAt, rotate, subtract, type Vector } from "../../../base/vector.ts";
import { findAll } from "../../../scene/change.ts";
import type { Teleporter } from "../../../scene/kinds/devices.ts";
import { type Entity, kindOf } from "../../../scene/kinds/index.ts";
import { isShape } from "../../../scene/kinds/shapes.ts";
import type { Water } from "../../../scene/kinds/water.ts";
import { withConnected } from "../../../scene/links.ts";
import { type Mapping, mappingOf } from "../../../scene/mapping.ts";
import { holderAt } from "../../../scene/site.ts";
import { carried } from "../../../scene/transform.ts";
import type { StepContext } from "../../context.ts";
import type { Visit } from "../sensors/sensor-system.ts";
import { filledOut, withVelocities } from "./velocities.ts";

const isMatter = (entity: Entity): boolean =>
  isShape(entity) || ["vertexObject", "springModel"].includes(entity.kind);

/** Whether it ties its machine to the background. */
function isRooted(entity: Entity): boolean {
  if (isShape(entity)) return entity.static || entity.kind === "plane";
  if (entity.kind === "anchor" || entity.kind === "slot") return true;
  return "anchorB" in entity && kindOf(entity).sites.some((end) => holderAt(entity, end) === null);
}

/** Water goes particle by particle. */
function sentWater(water: Water, places: readonly number[], { carry, angle }: Mapping): Water {
  const particles = water.particles.slice();
  const velocities = filledOut(water.velocities, particles).slice();
  for (const place of places) {
    particles.set(carry(pointAt(particles, place)), 2 * place);
    velocities.set(rotate(pointAt(velocities, place), angle), 2 * place);
  }
  return { ...water, particles, velocities };
}

/**
 * Only what comes in during a step is sent, so what arrives inside another teleporter does not go straight back.
 * A whole machine goes with its part. `sent` holds what has gone in this step.
 */
export function teleport(
  teleporter: Teleporter,
  visits: readonly Visit[],
  sent: Set<number>,
  context: StepContext,
): void {
  const entrance = visits.length > 0 && context.find(teleporter.sensor as number);
  if (!entrance || !isShape(entrance)) return;
  const pivot = entrance.position;
  const mapping = mappingOf({ pivot, angle: teleporter.turn, offset: subtract(teleporter.position, pivot) });
  const turned = (velocity: Vector): Vector => rotate(velocity, teleporter.turn);
  for (const { id, share, arrivals } of visits) {
    if (context.entities.get(id)?.kind === "water") {
      if (arrivals.length > 0)
        context.commit({ put: [sentWater(context.find(id) as Water, arrivals, mapping)], removed: [] });
    } else if (share > 0 && !sent.has(id)) {
      const machine = findAll(context, withConnected(context, [id]));
      if (machine.some(isRooted)) continue;
      const put = machine
        .filter((entity) => isMatter(entity) || kindOf(entity).sites.length > 0)
        .map((entity) => withVelocities({ ...entity, ...carried(entity, mapping) } as Entity, turned));
      for (const entity of put) sent.add(entity.id);
      context.commit({ put, removed: [] });
    }
  }
}
