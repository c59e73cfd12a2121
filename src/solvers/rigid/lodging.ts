// Builders hinge shapes where they overlap others, and Phun's exact hinges hold them there. Box2D's contacts
// would tear such a hinge open instead. So the two shapes are freed of each other, like the hinge's own.

import { DisjointSets } from "../../base/disjoint-sets.ts";
import { add, distance, type Vector } from "../../base/vector.ts";
import type { Body, Part } from "./body.ts";
import type { BodyStates } from "./body-states.ts";
import type { ContactsOf } from "./contacts.ts";
import type { BuiltJoint } from "./joints.ts";
import type { ShapePair, Structure } from "./structure.ts";

/** Metres. Shapes can be lodged only if they begin this deep in each other. */
const LODGED_DEPTH = 0.005;
/** Metres. They are lodged if one step then opens a hinge of theirs this far. */
const TORN_GAP = 0.0005;

/** A number for each jointed body, which those share that joints tie together. It is 0 for all that are tied to scenery. */
export function linkagesOf(builtJoints: Structure["builtJoints"]): Map<Body, number> {
  const slots = new Map<Body, number>();
  const slotOf = (body: Body): number =>
    body.isStatic ? 0 : (slots.get(body) ?? slots.set(body, slots.size + 1).size);
  const sets = new DisjointSets(2 * builtJoints.size + 1);
  for (const { law, a, b } of builtJoints.values()) {
    const [first, second] = [slotOf(a.body), slotOf(b.body)];
    if (law.type !== "span" || law.stiffness === Infinity) sets.join(first, second);
  }
  const linkageOf = (slot: number): number => (sets.find(slot) === sets.find(0) ? 0 : sets.find(slot));
  return new Map([...slots].map(([body, slot]) => [body, linkageOf(slot)]));
}

/** `gap` is what is left to close of a hinge that began open. */
export const isTorn = (states: BodyStates, { law, a, b }: BuiltJoint, gap: Vector): boolean =>
  law.type === "point" &&
  distance(states.toWorld(a.body, add(a.anchor, gap)), states.toWorld(b.body, b.anchor)) > TORN_GAP;

/** The shapes that these hinges hold inside others. They are those that tore in their first step, or had to be closed. */
export function lodgedPairs(
  structure: Structure,
  contactsOf: ContactsOf,
  hinges: readonly BuiltJoint[],
): ShapePair[] {
  return [...new Set(hinges.flatMap(({ a, b }) => [a.body, b.body]))]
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
