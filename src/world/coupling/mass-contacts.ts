// Contacts of masses with shapes, with the masses of other models, and with their own model's walls.
import { clamp } from "../../base/math.ts";
import {
  distance,
  dot,
  length,
  normalize,
  rotate,
  scale,
  subtract,
  toLocal,
  type Vector,
} from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { modelToWorld, type SpringModel } from "../../scene/kinds/spring-model.ts";
import { geometryOf, shapeContains } from "../../scene/shape-geometry.ts";
import { LARGEST_FRICTION } from "../../solvers/rigid/box2d/shapes.ts";
import type { RigidSolver } from "../../solvers/rigid/solver.ts";
import { GROUND_ID } from "../rigid-roster.ts";
import type { Bonds } from "./bonds.ts";
import type { Holders } from "./holders.ts";
import { MASS_FRICTION, type Mass, type MassProxies } from "./mass-proxies.ts";

/** Metres by which two things may come nearer in a step than their speeds suggest. */
const SLACK = 0.02;

/** Whether a pin joins a model to an entity, so that the two pass through each other. */
export type IsPinned = (model: number, other: number) => boolean;

/** The way out of a shape and the distance from it, in its own frame. */
interface Clearance {
  readonly normal: Vector;
  readonly distance: number;
}

/** The faces within `reach` of a point: the nearest, and the nearest that is not hidden behind that, as in a corner. */
export function clearancesOf(shape: Shape, point: Vector, reach: number): Clearance[] {
  let found: Clearance[];
  if (shape.kind === "plane") found = [{ normal: [1, 0], distance: point[0] }];
  else if (shape.kind === "circle")
    found = [
      { normal: length(point) > 0 ? normalize(point) : [0, 1], distance: length(point) - shape.radius },
    ];
  else {
    const offsets = geometryOf(shape).rings.flatMap((ring) =>
      ring.map((start, index) => {
        const [edge, offset] = [subtract(ring[(index + 1) % ring.length], start), subtract(point, start)];
        return subtract(offset, scale(edge, clamp(dot(offset, edge) / dot(edge, edge), 0, 1)));
      }),
    );
    const [nearest, ...others] = offsets.sort((a, b) => dot(a, a) - dot(b, b));
    if (shapeContains(shape, point))
      return [{ normal: normalize(scale(nearest, -1)), distance: -length(nearest) }];
    const second = others.find((offset) => dot(offset, nearest) < 0.99 * dot(nearest, nearest));
    found = (second ? [nearest, second] : [nearest]).map((offset) => ({
      normal: normalize(offset),
      distance: length(offset),
    }));
  }
  return found.filter((each) => each.distance < reach);
}

/** A model with a floor of its own, at or above the ground, bounces on that by its own rules. */
const ignoresGround = ({ wallBottom, origin }: SpringModel): boolean => wallBottom && origin[1] >= 0;

export function meetShapes(
  masses: MassProxies,
  rigid: RigidSolver,
  holders: Holders,
  bonds: Bonds,
  isPinned: IsPinned,
  seconds: number,
): void {
  const { structure, states } = rigid;
  const sorted = masses.all.toSorted((a, b) => a.position[0] - b.position[0]);
  const widest = sorted.reduce((most, { radius, travel }) => Math.max(most, radius + travel), 0);
  for (const part of structure.parts.values()) {
    const { body, id } = part;
    const shape = structure.shapes.get(id) as Shape;
    const { velocity, spin } = states.motion(body);
    const margin = SLACK + (length(velocity) + Math.abs(spin) * body.reach) * seconds;
    const [centerX, centerY] = states.toWorld(body, part.pose.position);
    const extent = geometryOf(shape).reach + margin + widest;
    for (
      let place = firstFrom(sorted, centerX - extent);
      sorted[place]?.position[0] <= centerX + extent;
      place++
    ) {
      const mass = sorted[place];
      const [{ model }, [x, y]] = [mass.solver, mass.position];
      if (Math.abs(y - centerY) > extent || (model.layers & shape.layers) === 0) continue;
      if ((body.isStatic && mass.mass === Infinity) || (id === GROUND_ID && ignoresGround(model))) continue;
      const local = toLocal(part.pose, states.toLocal(body, mass.position));
      const clearances = clearancesOf(shape, local, mass.radius + mass.travel + margin);
      if (clearances.length === 0 || isPinned(model.id, id)) continue;
      const friction = Math.sqrt(Math.min(shape.friction, LARGEST_FRICTION) * MASS_FRICTION);
      for (const [face, clearance] of clearances.entries()) {
        const [normalX, normalY] = states.arm(body, rotate(clearance.normal, part.pose.angle));
        const [key, gap] = [`${mass.id} ${id} ${face}`, clearance.distance - mass.radius];
        bonds.add(model.id, holders.of(body), masses.holderOf(mass), {
          key,
          x,
          y,
          normalX,
          normalY,
          gap,
          friction,
        });
      }
    }
  }
}

/** The place of the first mass that is not to the left of x. */
function firstFrom(sorted: readonly Mass[], x: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle].position[0] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Within one model, its own `collisions` decide. */
export function meetOtherModels(masses: MassProxies, bonds: Bonds, isPinned: IsPinned): void {
  if (masses.all[0]?.solver === masses.all.at(-1)?.solver) return;
  const reachOf = ({ radius, travel }: Mass): number => radius + travel + SLACK / 2;
  const leftOf = (mass: Mass): number => mass.position[0] - reachOf(mass);
  const sorted = masses.all.toSorted((a, b) => leftOf(a) - leftOf(b));
  for (const [place, first] of sorted.entries()) {
    const right = first.position[0] + reachOf(first);
    for (let next = place + 1; next < sorted.length && leftOf(sorted[next]) < right; next++) {
      if (first.solver === sorted[next].solver) continue;
      const [a, b] =
        first.solver.model.id < sorted[next].solver.model.id ? [first, sorted[next]] : [sorted[next], first];
      const [modelA, modelB, span] = [a.solver.model, b.solver.model, distance(a.position, b.position)];
      if (span === 0 || span > reachOf(a) + reachOf(b) || (modelA.layers & modelB.layers) === 0) continue;
      if (isPinned(modelA.id, modelB.id) || isPinned(modelB.id, modelA.id)) continue;
      const [[x, y], [normalX, normalY]] = [b.position, normalize(subtract(b.position, a.position))];
      const [key, gap] = [`${b.id} ${modelA.id} ${a.id}`, span - a.radius - b.radius];
      bonds.add(modelB.id, masses.holderOf(a), masses.holderOf(b), {
        key,
        x,
        y,
        normalX,
        normalY,
        gap,
        friction: MASS_FRICTION,
      });
    }
  }
}

/** A mass that lies against its model's wall must be able to bear a load. One that is bouncing off it is let be. */
export function leanOnWalls(masses: MassProxies, holders: Holders, bonds: Bonds): void {
  for (const [mass, holder] of masses.holders) {
    const { solver, index, position, velocity, freeVelocity } = mass;
    const room = solver.roomOf(index);
    for (const [side, limit] of room.entries()) {
      if (!Number.isFinite(limit) || mass.mass === Infinity) continue;
      const [axis, inward] = [side & 1, side < 2 ? 1 : -1];
      const gap = inward * (position[axis] - modelToWorld(solver.model, [limit, limit])[axis]);
      const isBouncing = Math.min(-inward * velocity[axis], inward * freeVelocity[axis]) > 0;
      if (Math.abs(gap) > SLACK || isBouncing) continue;
      const [normalX, normalY] = axis === 0 ? [inward, 0] : [0, inward];
      const [x, y] = position;
      bonds.add(solver.model.id, holders.background, holder, {
        key: `${mass.id} wall ${side}`,
        x,
        y,
        normalX,
        normalY,
        gap,
      });
    }
  }
}
