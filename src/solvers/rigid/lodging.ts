// Builders hinge shapes where they overlap others, and Phun's exact hinges hold them there. Box2D's contacts
// would tear such a hinge open instead. So the two shapes are freed of each other, like the hinge's own.
import { add, distance, scale } from "../../base/vector.ts";
import type { Part } from "./body.ts";
import { type Link, openingShare } from "./links.ts";
import type { RigidSolver } from "./solver.ts";

/** Metres. Shapes are lodged if they begin this deep in each other, and one step opens a hinge of theirs this far. */
const [LODGED_DEPTH, TORN_GAP] = [0.005, 0.0005];

export type ShapePair = readonly [number, number];

/** Call it one step after the links were made. */
export function lodgedPairs(solver: RigidSolver, links: readonly Link[]): ShapePair[] {
  const { states } = solver;
  const torn = links.filter((link) => {
    const { joint, a, b, opening } = link;
    const held = opening ? add(a.anchor, scale(opening.gap, openingShare(opening.secondsLeft))) : a.anchor;
    return (
      joint.kind === "hinge" &&
      distance(states.toWorld(a.body, held), states.toWorld(b.body, b.anchor)) > TORN_GAP
    );
  });
  return [...new Set(torn.flatMap(({ a, b }) => [a.body, b.body]))]
    .filter((body) => !body.isStatic)
    .flatMap((body) => solver.contactsOf(body))
    .filter(
      ({ a, b, separation }) => separation < -LODGED_DEPTH && [a, b].every((part) => isHeld(solver, part)),
    )
    .map(({ a, b }) => [a.id, b.id]);
}

/** A loose body is simply pushed out, and nothing is let through a floor. */
function isHeld({ structure }: RigidSolver, { id, body }: Part): boolean {
  return body.isStatic ? structure.shapes.get(id)?.kind !== "plane" : structure.linksOfBody.has(body);
}
