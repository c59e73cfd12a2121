// Continuous collision, for free bodies that move fast.
// Box2D sweeps each against scenery, and bullets against other bodies too. It finds
// contacts only between steps, which costs or gives a bouncing body energy; that is put right here.
import { hypot } from "../../base/math.ts";
import { add, distance, dot, length, scale, subtract } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import type { Settings } from "../../scene/settings.ts";
import { gravityOf, stepSeconds } from "../../scene/settings.ts";
import { type Body, type BodyMotion, FAST_SHARE, type Part } from "./body.ts";
import type { BodyStates } from "./body-states.ts";
import { ANGLE, IS_BULLET, VELOCITY_X, VELOCITY_Y } from "./body-states.ts";
import type { Box2dWorld } from "./box2d/world.ts";
import type { ContactsOf } from "./contacts.ts";
import { place, setMotion } from "./placing.ts";
import type { Structure } from "./structure.ts";
import { bodyListOf } from "./structure.ts";

/** m/s. Slower impacts do not bounce, so that bouncing ends. */
export const BOUNCE_SPEED = 0.25;
/** A body that moves more than this share of its thickness in a solve could pass the middle of a thin one. */
const BULLET_SHARE = 1 / 2;
/** A body that covers less of its way than this share has been stopped short. */
const WHOLE_WAY = 0.99;
/** A bounce is head-on if the centre of mass rebounds within this share of what its restitution says. */
const HEAD_ON_TOLERANCE = 0.02;

/** What continuous collision reads and corrects. */
export interface SweptWorld {
  readonly box2d: Box2dWorld;
  readonly states: BodyStates;
  readonly structure: Structure;
  readonly settings: Settings;
  readonly contactsOf: ContactsOf;
}

/** A body as it was before a solve. */
export interface Sweep extends BodyMotion {
  readonly body: Body;
  readonly angle: number;
  readonly isFast: boolean;
  readonly isSwept: boolean;
  readonly isBullet: boolean;
}

/** Also flags the bullets. A joined body is never one, since stopping it short would tear it from the next. */
export function beginSweeps({ box2d, states, structure, settings }: SweptWorld, seconds: number): Sweep[] {
  const { highVelocityMinSpeed } = settings;
  const sweeps: Sweep[] = [];
  const { numbers } = states;
  for (const body of bodyListOf(structure)) {
    if (!body || body.isStatic) continue;
    const start = states.start(body);
    const speed = hypot(numbers[start + VELOCITY_X], numbers[start + VELOCITY_Y]);
    const isFlying = speed > BOUNCE_SPEED && !structure.jointsOfBody.has(body);
    const travel = (speed * seconds) / body.thickness;
    const isSwept = speed > (highVelocityMinSpeed ?? 0);
    const isBullet = isFlying && isSwept && (highVelocityMinSpeed !== null || travel > BULLET_SHARE);
    if (Number(isBullet) !== numbers[start + IS_BULLET]) box2d.bodies.setBullet(body.handle, isBullet);
    numbers[start + IS_BULLET] = Number(isBullet);
    if (!isFlying) continue;
    const { position, velocity, spin } = states.motion(body);
    sweeps.push({
      body,
      position,
      velocity,
      spin,
      angle: numbers[start + ANGLE],
      isFast: travel > FAST_SHARE / 2,
      isSwept,
      isBullet,
    });
  }
  return sweeps;
}

export function endSweep(world: SweptWorld, sweep: Sweep, seconds: number, substepSeconds: number): void {
  const { box2d, states } = world;
  const { body, position, velocity } = sweep;
  const after = states.motion(body);
  const change = subtract(after.velocity, velocity);
  if (dot(change, change) > BOUNCE_SPEED * BOUNCE_SPEED) mendBounce(world, sweep, after, substepSeconds);
  if (!sweep.isFast) return;
  const way = add(scale(velocity, seconds), scale(change, (seconds + substepSeconds) / 2));
  const share = distance(after.position, position) / length(way);
  if (!(share < WHOLE_WAY) || box2d.bodies.contactPoints(body.handle).length > 0) return;
  // A sweep has stopped it at a surface. It has then fallen for only a share of the step. If it was too slow
  // to be swept, which Box2D cannot be told, it is sent on.
  if (sweep.isSwept) setMotion(box2d, states, body, add(velocity, scale(change, share)), after.spin);
  else place(box2d, states, body, add(position, way), sweep.angle + after.spin * seconds);
}

/**
 * Box2D turns a speed v at the separation s₀ into e·v at s₁, though neither is at the surface. With a the
 * acceleration towards it, and the half substep h/2 by which Box2D's speeds lag, the true rebound w has
 *   (w − a·h/2)² + 2·a·s₁ = e²·((v + a·h/2)² + 2·a·s₀)
 */
function mendBounce(world: SweptWorld, sweep: Sweep, after: BodyMotion, substepSeconds: number): void {
  const { body } = sweep;
  const gravity = scale(gravityOf(world.settings), body.gravityShare);
  if (dot(gravity, sweep.velocity) === 0) return;
  const [contact, ...others] = world.contactsOf(body);
  if (!contact || others.some(({ a, b }) => a !== contact.a || b !== contact.b)) return;
  if (![contact.a, contact.b].some((part) => part.body.isStatic && !part.body.isDriven)) return;
  const restitutionOf = ({ id }: Part): number => (world.structure.shapes.get(id) as Shape).restitution;
  const restitution = Math.max(restitutionOf(contact.a), restitutionOf(contact.b));
  const outward = scale(contact.normal, contact.b.body === body ? 1 : -1);
  const [approach, rebound] = [-dot(sweep.velocity, outward), dot(after.velocity, outward)];
  if (!(Math.abs(rebound - restitution * approach) < HEAD_ON_TOLERANCE * rebound)) return;
  const acceleration = -dot(gravity, outward);
  const lag = (acceleration * substepSeconds) / 2;
  const impactSquared = (approach + lag) * (approach + lag) + 2 * acceleration * contact.separation;
  const separation = contact.separation + dot(subtract(after.position, sweep.position), outward);
  const squared = restitution * restitution * impactSquared - 2 * acceleration * separation;
  // A body that began inside the surface did not come through it, and must not be launched.
  const hasComeIn = -contact.separation <= approach * stepSeconds(world.settings) && impactSquared > 0;
  if (hasComeIn && squared > 0)
    setMotion(
      world.box2d,
      world.states,
      body,
      add(after.velocity, scale(outward, Math.sqrt(squared) + lag - rebound)),
      after.spin,
    );
}
