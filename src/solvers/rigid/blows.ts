import { add, scale, toLocal, type Vector } from "../../base/vector.ts";
import type { Body, Part } from "./body.ts";
import type { BodyStates } from "./body-states.ts";
import type { Box2dWorld } from "./box2d/world.ts";
import { setMotion } from "./placing.ts";
import type { Structure } from "./structure.ts";

export interface Blow {
  /** The shape that is struck, and the spot in its own frame. */
  readonly id: number;
  readonly at: Vector;
  /** Joules. */
  readonly energy: number;
}

/** A change to the motion of a shape's body. */
export interface Kick {
  readonly id: number;
  readonly velocity: Vector;
  readonly spin: number;
}

/** One that breaks something. */
export interface Impact {
  readonly blows: readonly Blow[];
  /** They would stop the approach, and take `loss` joules. There are none if that has happened already. */
  readonly kicks: readonly Kick[];
  readonly loss: number;
}

/** Call it after each solve, while `states` are still as that found them. */
export function readImpacts(box2d: Box2dWorld, states: BodyStates, structure: Structure): Impact[] {
  return box2d.takeImpacts().map(({ blows, kicks, loss }) => ({
    blows: blows.map(({ shape, point, energy }) => {
      const part = structure.partsByHandle.get(shape) as Part;
      return { id: part.id, at: toLocal(states.ofPart(part), point), energy };
    }),
    kicks: kicks.map(({ body, velocity, spin }) => ({
      id: (structure.bodies.get(body) as Body).parts[0].id,
      velocity,
      spin,
    })),
    loss,
  }));
}

/** A share s of the impulses that would stop an impact takes the energy  W = loss·(1 − (1 − s)²). */
export const shareToTake = (joules: number, loss: number): number =>
  1 - Math.sqrt(Math.max(0, 1 - joules / loss));

export function applyKicks(
  box2d: Box2dWorld,
  states: BodyStates,
  { parts }: Structure,
  kicks: readonly Kick[],
  share: number,
): void {
  for (const kick of kicks) {
    const body = parts.get(kick.id)?.body;
    if (!body || body.isStatic) continue;
    const { velocity, spin } = states.motion(body);
    setMotion(box2d, states, body, add(velocity, scale(kick.velocity, share)), spin + share * kick.spin);
  }
}
