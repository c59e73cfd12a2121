import { cross, scale, subtract } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import type { Part } from "./body.ts";
import type { Contact } from "./contacts.ts";
import type { RigidSolver } from "./solver.ts";

/** Draws a shape and each one that it touches together with its adhesion, shared among their points of contact. */
export function adhere(solver: RigidSolver, shape: Shape): void {
  const { states, structure } = solver;
  const own = structure.parts.get(shape.id) as Part;
  const byOther = new Map<Part, Contact[]>();
  for (const contact of solver.contactsOf(own.body)) {
    if (contact.a !== own && contact.b !== own) continue;
    const other = contact.a === own ? contact.b : contact.a;
    byOther.set(other, [...(byOther.get(other) ?? []), contact]);
  }
  for (const contacts of byOther.values()) {
    for (const { a, b, point, normal } of contacts) {
      for (const { body } of [a, b]) {
        const force = scale(normal, ((body === a.body ? 1 : -1) * shape.adhesion) / contacts.length);
        states.load(body, ...force, cross(subtract(point, states.motion(body).position), force), "adhesion");
      }
    }
  }
}
