// The contacts that a body may make with other shapes in the coming step. Box2D tells of one only after it has begun.
import { add, distance, length, rotate, scale, toLocal, toWorld, type Vector } from "../../base/vector.ts";
import { clearancesOf } from "../../scene/clearances.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { geometryOf } from "../../scene/shape-geometry.ts";
import type { Body, Part } from "../../solvers/rigid/body.ts";
import type { Contact } from "../../solvers/rigid/contacts.ts";
import type { RigidSolver } from "../../solvers/rigid/solver.ts";
import { mayCollide } from "../../solvers/rigid/structure.ts";

/** Metres by which two shapes may come nearer in a step than their speeds suggest. */
const SLACK = 0.05;
/** Metres. Shapes that overlap by more were put there, and Box2D knows the way out. */
const DEEPEST = 0.01;
/** Metres in a step. Box2D has its contact ready for a body that goes no farther. */
const FORESEEN_TRAVEL = 0.02;

export type ComingContact = Pick<Contact, "a" | "b" | "point" | "normal" | "separation">;

export function comingContacts(rigid: RigidSolver, body: Body, seconds: number): ComingContact[] {
  return contactsWith(rigid.structure.bodies.values(), rigid, body, seconds).filter(
    ({ separation }) => separation >= -DEEPEST,
  );
}

/** Those of a fast body with scenery that it does not touch yet. Its last step may have taken it in, unnoticed. */
export function comingLandings(
  rigid: RigidSolver,
  body: Body,
  known: readonly Contact[],
  seconds: number,
): ComingContact[] {
  const travel = length(rigid.states.motion(body).velocity) * seconds;
  if (travel <= FORESEEN_TRAVEL) return [];
  const scenery = [...rigid.structure.bodies.values()].filter(
    (other) => other.isStatic && !known.some(({ a, b }) => a.body === other || b.body === other),
  );
  return contactsWith(scenery, rigid, body, seconds).filter(
    ({ separation }) => separation >= -DEEPEST - travel,
  );
}

function contactsWith(
  others: Iterable<Body>,
  rigid: RigidSolver,
  body: Body,
  seconds: number,
): ComingContact[] {
  const { states } = rigid;
  const travelOf = (each: Body): number => {
    const { velocity, spin } = states.motion(each);
    return (length(velocity) + Math.abs(spin) * each.reach) * seconds;
  };
  const { position } = states.motion(body);
  const contacts: ComingContact[] = [];
  const ownMargin = SLACK + travelOf(body);
  for (const other of others) {
    const margin = ownMargin + travelOf(other);
    const room = distance(position, states.motion(other).position) - body.reach - other.reach;
    if (other === body || room > margin) continue;
    for (const a of body.parts) {
      for (const b of other.parts) {
        if (!collide(rigid, a, b)) continue;
        contacts.push(...cornersNear(rigid, a, b, margin), ...cornersNear(rigid, b, a, margin));
      }
    }
  }
  return contacts;
}

function collide({ structure }: RigidSolver, a: Part, b: Part): boolean {
  const [first, second] = [a, b].map(({ id }) => structure.shapes.get(id) as Shape);
  return (first.layers & second.layers) !== 0 && mayCollide(structure, a.handles[0], b.handles[0]);
}

/** The corners of `b` that are within the margin of the faces of `a`. A circle is one corner with a radius. */
function cornersNear({ structure, states }: RigidSolver, a: Part, b: Part, margin: number): ComingContact[] {
  const [faced, cornered] = [a, b].map(({ id }) => structure.shapes.get(id) as Shape);
  if (cornered.kind === "plane" || (faced.kind === "circle" && cornered.kind !== "circle")) return [];
  const radius = cornered.kind === "circle" ? cornered.radius : 0;
  const corners: readonly Vector[] = radius > 0 ? [[0, 0]] : geometryOf(cornered).rings.flat();
  const [facedPose, corneredPose] = [states.ofPart(a), states.ofPart(b)];
  const farthest = geometryOf(faced).reach + radius + margin;
  return corners.flatMap((corner) => {
    const center = toWorld(corneredPose, corner);
    if (distance(center, facedPose.position) > farthest) return [];
    return clearancesOf(faced, toLocal(facedPose, center), radius + margin).map((clearance) => {
      const normal = rotate(clearance.normal, facedPose.angle);
      return {
        a,
        b,
        point: add(center, scale(normal, -radius)),
        normal,
        separation: clearance.distance - radius,
      };
    });
  });
}
