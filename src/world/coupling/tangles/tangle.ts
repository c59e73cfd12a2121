// One tangle, from when it is found until it is undone or given up.
import { constants } from "#generated/vertices-kernel";
import type { Bounds } from "../../../base/bounds.ts";
import { dot, scale, type Vector } from "../../../base/vector.ts";
import { DIRECTIONS } from "./directions.ts";
import type { Form } from "./form.ts";
import type { Forms, Thing } from "./forms.ts";
import { Intrusion, type Way } from "./way-out.ts";

/** Seconds between two looks at how a tangle is getting on. */
const REVIEW_SECONDS = 0.1;
/** A way has failed once its effort has not fallen, by this many metres, for this many reviews. */
const LEAST_PROGRESS = 0.01;
const MOST_IDLE_REVIEWS = 5;
/** A way that has failed rules out those with a greater cosine to it. */
const RULED_OUT_COSINE = 0.6;
/** Metres. What is not caught is led no farther. It may be a tight fit, such as a tyre on a wheel. */
const LONGEST_NUDGE = 0.16;
/** All its contacts together push with up to this many times the weight of both things and of the load on them. */
const STRENGTH = 2;

/** What the contacts between two things were in the last step. */
export interface Contacts {
  /** Of those that overlapped or blocked the way out. */
  readonly bounds: Bounds;
  readonly count: number;
  /** Newtons that the others bore along the way out. */
  readonly support: number;
}

export interface Tangle {
  readonly first: Thing;
  readonly second: Thing;
  /** Whether the way is that of the second thing. It is cheaper to find for the one with fewer discs. */
  readonly isReversed: boolean;
  /** Whether it began with a mere overlap. Then the other thing stays a wall to it, so a plug keeps to its slot. */
  readonly isNudge: boolean;
  readonly way: Way;
  /** The directions in which it has been pushed in vain. */
  readonly failed: readonly number[];
  readonly idleReviews: number;
  readonly secondsToReview: number;
  readonly contacts: Contacts;
  /** Newtons: the most support that has been seen. */
  readonly load: number;
  /** Kilograms: of both things, of the lighter end of a contact, and of all in the world that can move. */
  readonly mass: number;
  readonly contactMass: number;
  readonly worldMass: number;
}

/** Returns nothing if the two are left to their ordinary contacts. */
export function startTangle(
  first: Thing,
  second: Thing,
  contacts: Contacts,
  forms: Forms,
): Tangle | undefined {
  const [firstForm, secondForm] = [forms.of(first), forms.of(second)];
  const isReversed = secondForm.discs.length > 0 && secondForm.discs.length < firstForm.discs.length;
  const [mover, obstacle] = isReversed ? [secondForm, firstForm] : [firstForm, secondForm];
  const intrusion = new Intrusion(mover, obstacle, contacts.bounds, contacts.count);
  const way = needsLeading(intrusion, mover) ? intrusion.easiestWay(() => true) : undefined;
  if (!isWorthTaking(way, intrusion)) return undefined;
  const endMasses = [mover.mass / mover.discs.length, obstacle.mass / Math.max(obstacle.discs.length, 1)];
  return {
    first,
    second,
    isReversed,
    isNudge: !intrusion.isCaught,
    way,
    failed: [],
    idleReviews: 0,
    secondsToReview: REVIEW_SECONDS,
    contacts,
    load: 0,
    mass: mover.mass + obstacle.mass,
    contactMass: Math.min(...endMasses.filter((mass) => mass > 0)),
    worldMass: forms.worldMass,
  };
}

/** The direction in which the first thing leaves the second. */
export const directionOf = ({ way, isReversed }: Tangle): Vector =>
  scale(DIRECTIONS[way.direction], isReversed ? -1 : 1);

/**
 * Newtons, for each contact. Where joints or levers turn the push back on itself, it is seen as a load, and would grow
 * without end. So no load counts for more than all the weight that there is.
 */
export function mostForceOf(
  { mass, contactMass, worldMass, load, contacts }: Tangle,
  gravity: number,
): number {
  const weight = Math.min(mass * gravity + load, worldMass * gravity);
  return constants.TIED_PUSH_OUT * contactMass + (STRENGTH * weight) / contacts.count;
}

/** Returns the tangle as it is after a step, unless it is undone or given up. */
export function followTangle(
  before: Tangle,
  contacts: Contacts,
  seconds: number,
  forms: Forms,
): Tangle | undefined {
  if (contacts.count === 0) return undefined;
  const secondsToReview = before.secondsToReview - seconds;
  const tangle = { ...before, contacts, load: Math.max(before.load, contacts.support), secondsToReview };
  return secondsToReview > 0 ? tangle : review({ ...tangle, secondsToReview: REVIEW_SECONDS }, forms);
}

/** Keeps to a way for as long as it leads somewhere. Otherwise an easier one is taken, or in the end any that is untried. */
function review(tangle: Tangle, forms: Forms): Tangle | undefined {
  const { first, second, isReversed, way, contacts } = tangle;
  const mover = forms.of(isReversed ? second : first);
  const intrusion = new Intrusion(
    mover,
    forms.of(isReversed ? first : second),
    contacts.bounds,
    contacts.count,
  );
  if (!needsLeading(intrusion, mover)) return undefined;
  const onward = intrusion.wayAlong(way.direction, way.effort - LEAST_PROGRESS);
  if (onward) return { ...tangle, way: onward, idleReviews: 0 };

  const hasFailed = tangle.idleReviews >= MOST_IDLE_REVIEWS;
  // What only overlaps, and cannot be nudged clear, is a tight fit between this and something else.
  if (hasFailed && !intrusion.isCaught) return undefined;
  const failed = hasFailed ? [...tangle.failed, way.direction] : tangle.failed;
  const isUntried = (direction: number): boolean =>
    failed.every((other) => dot(DIRECTIONS[direction], DIRECTIONS[other]) < RULED_OUT_COSINE);
  const easiest = intrusion.easiestWay(isUntried, way.direction);
  if (!isWorthTaking(easiest, intrusion)) return undefined;
  if (hasFailed) return { ...tangle, way: easiest, failed, idleReviews: 0 };
  // The effort to beat stays, so that a tangle which only rocks to and fro comes to an end.
  const effort = Math.min(easiest.effort, way.effort);
  return { ...tangle, way: { ...easiest, effort }, idleReviews: tangle.idleReviews + 1 };
}

/** A single disc that only overlaps is pushed out well enough by its own contacts. */
function needsLeading({ isCaught, overlaps }: Intrusion, mover: Form): boolean {
  return isCaught || (overlaps && mover.discs.length > 1);
}

function isWorthTaking(way: Way | undefined, { isCaught }: Intrusion): way is Way {
  return way !== undefined && (isCaught || way.length <= LONGEST_NUDGE);
}
