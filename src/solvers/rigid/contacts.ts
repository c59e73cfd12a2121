import type { Vector } from "../../base/vector.ts";
import type { Body, Part } from "./body.ts";
import type { Box2dWorld } from "./box2d/world.ts";
import type { Structure } from "./structure.ts";

/** One point at which two shapes touch, with the force on the second in the last step. */
export interface Contact {
  readonly a: Part;
  readonly b: Part;
  readonly point: Vector;
  /** From the first shape to the second. */
  readonly normal: Vector;
  readonly separation: number;
  readonly normalForce: number;
  /** Along the normal turned clockwise. */
  readonly frictionForce: number;
  /** m/s at which they neared each other before the last step. */
  readonly approachSpeed: number;
}

export type ContactsOf = (body: Body) => Contact[];

/** Box2D gives impulses over its last substep, of `substepSeconds`. */
export function readContacts(
  box2d: Box2dWorld,
  { partsByHandle }: Structure,
  body: Body,
  substepSeconds: number,
): Contact[] {
  return box2d.bodies.contactPoints(body.handle).map((contact) => ({
    a: partsByHandle.get(contact.shapeA) as Part,
    b: partsByHandle.get(contact.shapeB) as Part,
    point: contact.point,
    normal: contact.normal,
    separation: contact.separation,
    normalForce: contact.normalImpulse / substepSeconds,
    frictionForce: contact.tangentImpulse / substepSeconds,
    approachSpeed: contact.approachSpeed,
  }));
}
