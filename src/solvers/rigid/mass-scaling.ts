// Mass scaling. A contact in Box2D is only as stiff as its lighter body allows, so a heavy load would sink through a light
// support. A body that is squeezed by such a load has its mass scaled up, though no weight, for as long as that lasts.
import { add, length, ORIGIN, scale, type Vector } from "../../base/vector.ts";
import type { Body } from "./body.ts";
import type { Box2dWorld } from "./box2d/world.ts";
import type { ContactsOf } from "./contacts.ts";
import type { Structure } from "./structure.ts";

/** A load of more than this many times a body's mass is a heavy load. At this ratio it sinks by 3 mm. */
const HEAVY_LOAD_RATIO = 100;
/** m/s². A loaded body is given so much mass that its squeeze, acting alone, would cause no more. */
const MOST_SQUEEZE = HEAVY_LOAD_RATIO * 9.81;
/** In one step. It bounds the time that a boulder on a heap of grains takes. */
const MOST_SCALED = 256;

/** The kilograms that each loaded body is to have at the least, by the id of its first shape. */
export type ScaledMasses = ReadonlyMap<number, number>;

/** The force, in newtons, with which another body presses at one point. */
interface Press {
  readonly other: Body;
  readonly force: Vector;
}

const idOf = (body: Body): number => body.parts[0].id;

const isHeavyLoad = (load: Body, support: Body): boolean =>
  !load.isStatic && load.mass > HEAVY_LOAD_RATIO * support.mass;

/** Adds the bodies that a far heavier one has begun to touch in the last solve. */
export function withNewSupports(
  box2d: Box2dWorld,
  structure: Structure,
  scaledMasses: ScaledMasses,
): ScaledMasses {
  const added: [number, number][] = [];
  box2d.forEachNewContact((first, second) => {
    const a = structure.partsByHandle.get(first)?.body;
    const b = structure.partsByHandle.get(second)?.body;
    if (a && b && (isHeavyLoad(a, b) || isHeavyLoad(b, a))) added.push([idOf(a.mass < b.mass ? a : b), 0]);
  });
  return added.length > 0 ? new Map([...added, ...scaledMasses]) : scaledMasses;
}

/**
 * The scaled masses of the coming step, which pass on to each light body under a loaded one. The contact forces fᵢ
 * squeeze a body by what cancels among them, so a free body gets nothing:
 *   F = (Σ|fᵢ| − |Σfᵢ|) / 2      m = min(F / MOST_SQUEEZE, load / BURDEN_RATIO)
 * The mass does not fall while the body lies between others, or the load would never stop bobbing. After that it
 * falls no faster than the forces, with which Box2D begins the next step and would launch a light body.
 */
export function scaleMasses(
  structure: Structure,
  contactsOf: ContactsOf,
  scaledMasses: ScaledMasses,
): ScaledMasses {
  const next = new Map<number, number>();
  const pressesOn = new Map<Body, Press[]>();
  /** The most that a load allows each body. It grows as it is run through. */
  const ceilings = new Map<Body, number>();
  for (const [id, before] of [...scaledMasses].slice(0, MOST_SCALED)) {
    const body = structure.parts.get(id)?.body;
    if (!body || body.isStatic) continue;
    const presses = pressesOf(contactsOf, body);
    pressesOn.set(body, presses);
    const load = presses.reduce(
      (most, { other }) => Math.max(most, isHeavyLoad(other, body) ? other.mass : 0),
      0,
    );
    if (load > 0) ceilings.set(body, load / HEAVY_LOAD_RATIO);
    const fading = Math.min(before, totalOf(presses) / MOST_SQUEEZE);
    if (load > 0 || fading > body.mass) next.set(idOf(body), fading);
  }
  for (const [body, ceiling] of ceilings) {
    const presses = pressesOn.get(body) ?? pressesOf(contactsOf, body);
    const squeeze =
      (totalOf(presses) - length(presses.reduce((sum, { force }) => add(sum, force), ORIGIN))) / 2;
    const isBetween = presses.some(({ other }) => other !== presses[0].other);
    const kept = (isBetween ? scaledMasses : next).get(idOf(body)) ?? 0;
    const mass = Math.min(Math.max(squeeze / MOST_SQUEEZE, kept), ceiling);
    next.set(idOf(body), mass);
    if (mass <= body.mass) continue;
    for (const { other } of presses)
      if (other.mass < mass && ceilings.size < MOST_SCALED && !ceilings.has(other))
        ceilings.set(other, ceiling);
  }
  return next;
}

const totalOf = (presses: readonly Press[]): number =>
  presses.reduce((sum, { force }) => sum + length(force), 0);

function pressesOf(contactsOf: ContactsOf, body: Body): Press[] {
  return contactsOf(body).map(({ a, b, normal, normalForce }) => ({
    other: a.body === body ? b.body : a.body,
    force: scale(normal, a.body === body ? -normalForce : normalForce),
  }));
}
