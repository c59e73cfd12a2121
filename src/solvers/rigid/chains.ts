import { DisjointSets } from "../../base/disjoint-sets.ts";
import type { Body } from "./body.ts";
import type { Link } from "./links.ts";
import type { Structure } from "./structure.ts";

/** A hinged group is strained if it has this many bodies, and outweighs its lightest by this factor. */
const [FEWEST_BODIES, MASS_RATIO] = [5, 30];
/** Box2D steps in a second for such a scene. Box2D holds a hinge's levers fixed through a step, so light links that whip about need short ones. */
const STRAINED_RATE = 240;

const strains = new WeakMap<object, boolean>();

function isStrained(links: Iterable<Link>): boolean {
  const slots = new Map<Body, number>();
  const hinges = [...links].filter(
    ({ joint, a, b }) => joint.kind === "hinge" && !a.body.isStatic && !b.body.isStatic,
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
export function solvesIn({ links }: Structure, seconds: number): number {
  if (!strains.has(links)) strains.set(links, isStrained(links.values()));
  return strains.get(links) ? Math.max(1, Math.round(seconds * STRAINED_RATE)) : 1;
}
