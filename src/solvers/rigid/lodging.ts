// Builders hinge shapes where they overlap others, and Phun's exact hinges hold them there. Box2D's contacts
// would tear such a hinge open instead. So the two shapes are freed of each other, like the hinge's own.
import { add, distance, scale } from "../../base/vector.ts";
import type { Part } from "./body.ts";
import type { BodyStates } from "./body-states.ts";
import type { ContactsOf } from "./contacts.ts";
import { type BuiltJoint, openingShare } from "./joints.ts";
import type { ShapePair, Structure } from "./structure.ts";

/** Metres. Shapes can be lodged only if they begin this deep in each other. */
const LODGED_DEPTH = 0.005;
/** Metres. They are lodged if one step then opens a hinge of theirs this far. */
const TORN_GAP = 0.0005;

/** Call it one step after the joints were built. */
export function lodgedPairs(
  states: BodyStates,
  structure: Structure,
  contactsOf: ContactsOf,
  builtJoints: readonly BuiltJoint[],
): ShapePair[] {
  const torn = builtJoints.filter((built) => {
    const { law, a, b, opening } = built;
    const held = opening ? add(a.anchor, scale(opening.gap, openingShare(opening.secondsLeft))) : a.anchor;
    return (
      law.type === "point" &&
      distance(states.toWorld(a.body, held), states.toWorld(b.body, b.anchor)) > TORN_GAP
    );
  });
  return [...new Set(torn.flatMap(({ a, b }) => [a.body, b.body]))]
    .filter((body) => !body.isStatic)
    .flatMap((body) => contactsOf(body))
    .filter(
      ({ a, b, separation }) => separation < -LODGED_DEPTH && [a, b].every((part) => isHeld(structure, part)),
    )
    .map(({ a, b }) => [a.id, b.id]);
}

/** A loose body is simply pushed out, and nothing is let through a floor. */
function isHeld(structure: Structure, { id, body }: Part): boolean {
  return body.isStatic ? structure.shapes.get(id)?.kind !== "plane" : structure.jointsOfBody.has(body);
}
