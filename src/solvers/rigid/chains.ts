import { DisjointSets } from "../../base/disjoint-sets.ts";
import type { Body } from "./body.ts";
import type { BuiltJoint } from "./joints.ts";
import type { Structure } from "./structure.ts";

/** A hinged group with fewer bodies is never strained. */
const FEWEST_BODIES = 5;
/** A larger one is strained if it outweighs its lightest body by this factor. */
const MASS_RATIO = 30;
/** Box2D steps in a second for such a scene. Box2D holds a hinge's levers fixed through a step, so light links that whip about need short ones. */
const STRAINED_RATE = 240;

const strains = new WeakMap<object, boolean>();

function isStrained(builtJoints: Iterable<BuiltJoint>): boolean {
  const slots = new Map<Body, number>();
  const hinges = [...builtJoints].filter(
    ({ law, a, b }) => law.type === "point" && !a.body.isStatic && !b.body.isStatic,
  );
  const slotOf = (body: Body): number => slots.get(body) ?? slots.set(body, slots.size).size - 1;
  const sets = new DisjointSets(2 * hinges.length);
  for (const { a, b } of hinges) sets.join(slotOf(a.body), slotOf(b.body));
  const groups = new Map<number, { count: number; mass: number; lightest: number }>();
  for (const [body, slot] of slots) {
    const { count = 0, mass = 0, lightest = Infinity } = groups.get(sets.find(slot)) ?? {};
    groups.set(sets.find(slot), {
      count: count + 1,
      mass: mass + body.mass,
      lightest: Math.min(lightest, body.mass),
    });
  }
  return [...groups.values()].some(
    ({ count, mass, lightest }) => count >= FEWEST_BODIES && mass > MASS_RATIO * lightest,
  );
}

/** Into how many of Box2D's steps one of ours is split. */
export function solvesIn({ builtJoints }: Structure, seconds: number): number {
  if (!strains.has(builtJoints)) strains.set(builtJoints, isStrained(builtJoints.values()));
  return strains.get(builtJoints) ? Math.max(1, Math.round(seconds * STRAINED_RATE)) : 1;
}
