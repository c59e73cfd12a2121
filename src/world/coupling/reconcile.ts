// A real body is given what its proxy was given, but as a steady force, and among Box2D's contacts and not their copies.
// Where that makes it stray from its proxy, the next step would answer with a harder push, and so on for ever.
import { clamp, cos, hypot, sin } from "../../base/math.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import type { Body, BodyMotion, Part } from "../../solvers/rigid/body.ts";
import { ANGLE, COSINE, SINE } from "../../solvers/rigid/body-states.ts";
import { firstCrossing, type Ray } from "../../solvers/rigid/rays.ts";
import type { RigidSolver } from "../../solvers/rigid/solver.ts";
import type { ProxyRecord } from "../../solvers/vertices/proxies.ts";

/** m/s and metres, at the body's rim. Less than this is left as Box2D has it. */
const SMALLEST_LEAD = 0.05;
const SMALLEST_SHIFT = 0.0005;
/** Metres. Making up more of a lag than this could put a body through a wall that its proxy knew nothing of. */
const LARGEST_LAG = 0.04;
/** A body has kept to its proxy if their velocities differ by less than this share of the proxy's change in the step. */
const AGREEMENT = 0.5;
/** Of a body's kinetic energy: what its straying may add in a step. */
const ENERGY_TOLERANCE = 0.002;
/** Of a body's thickness. Its middle is put no nearer to scenery, and a smaller shift is not checked. */
const CLEARANCE_SHARE = 0.1;

export interface Follower {
  readonly body: Body;
  readonly proxy: ProxyRecord;
  /** As the step began. */
  readonly start: BodyMotion;
  readonly startAngle: number;
  /** Kilograms, as scaled for this step. */
  readonly mass: number;
  /** N/m: of the springs that tie it to other matter. */
  readonly stiffness: number;
}

/** Along x, along y, and in turning. */
type Triple = readonly [number, number, number];

const NOTHING: Triple = [0, 0, 0];

/** How a body ends a step. */
interface Outcome {
  readonly moved: Triple;
  readonly motion: Triple;
}

const plus = (a: Triple, b: Triple, share: number): Triple => [
  a[0] + share * b[0],
  a[1] + share * b[1],
  a[2] + share * b[2],
];
const minus = (a: Triple, b: Triple): Triple => plus(a, b, -1);
const between = (a: Triple, b: Triple, share: number): Triple => plus(a, minus(b, a), share);
const inner = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const atRim = ({ reach }: Body, [x, y, turn]: Triple): number => hypot(x, y) + Math.abs(turn) * reach;
const motionOf = ({ velocity, spin }: BodyMotion): Triple => [velocity[0], velocity[1], spin];

/** Call it once the body has moved through a step in which the proxy took `substeps`. */
export function reconcile(rigid: RigidSolver, follower: Follower, seconds: number, substeps: number): void {
  const { body, proxy, start, startAngle } = follower;
  const impulse: Triple = [proxy.impulseX, proxy.impulseY, proxy.angularImpulse];
  const size = inner(impulse, impulse);
  if (!Number.isFinite(size + proxy.work) || size === 0 || proxy.inverseMass === 0) return;
  const { states } = rigid;
  const end = states.motion(body);
  const real: Outcome = {
    moved: [
      end.position[0] - start.position[0],
      end.position[1] - start.position[1],
      states.numbers[states.start(body) + ANGLE] - startAngle,
    ],
    motion: motionOf(end),
  };
  const planned: Outcome = {
    moved: [proxy.movedX, proxy.movedY, proxy.turned],
    motion: [proxy.velocityX, proxy.velocityY, proxy.spin],
  };
  // Under a steady force, the mean velocity is this share of the way from the first to the last.
  const lateness = (substeps + 1) / (2 * substeps);
  const change = minus(real.motion, motionOf(start));
  const work = inner(impulse, plus(real.moved, change, (0.5 - lateness) * seconds)) / seconds;

  const timed = retimed(follower, real, planned, impulse, lateness, seconds);
  const { moved, motion } = withoutStrain(follower, withoutGain(follower, timed, planned, work), planned);
  const shift = minus(moved, real.moved);
  const isAsItWas = atRim(body, minus(motion, real.motion)) === 0;
  if (isAsItWas && atRim(body, shift) < SMALLEST_SHIFT && follower.stiffness === 0) return;
  place(rigid, body, shortOfScenery(rigid, body, shift), motion);
}

/** For a body that was crushed. The forces on it nearly cancel, so the least error in them would shoot it out. */
export function holdToProxySpeed(rigid: RigidSolver, follower: Follower): void {
  const { body, proxy } = follower;
  const motion = motionOf(rigid.states.motion(body));
  const planned = kineticEnergy(follower, [proxy.velocityX, proxy.velocityY, proxy.spin]);
  const share = Math.sqrt(planned / kineticEnergy(follower, motion));
  if (share < 1) place(rigid, body, NOTHING, between(NOTHING, motion, share));
}

/** A proxy knows only of the walls that its body touched as the step began, so the way to it may lead into another. */
function shortOfScenery(rigid: RigidSolver, body: Body, shift: Triple): Triple {
  const span = hypot(shift[0], shift[1]);
  const clearance = CLEARANCE_SHARE * body.thickness;
  if (span <= clearance) return shift;
  const ray: Ray = {
    origin: rigid.states.motion(body).position,
    direction: [shift[0] / span, shift[1] / span],
  };
  const { parts } = rigid.structure;
  const isScenery = ({ id }: Shape): boolean => (parts.get(id) as Part).body.isStatic;
  const wall = firstCrossing(
    rigid,
    ray,
    span + clearance,
    (shape, isEntering) => isEntering && isScenery(shape),
  );
  if (!wall) return shift;
  const share = Math.max(wall.distance - clearance, 0) / span;
  return [share * shift[0], share * shift[1], shift[2]];
}

/** Takes back the part of the push that the real contacts failed to bear, and makes up for its having come steadily. */
function retimed(
  { body, proxy, start }: Follower,
  real: Outcome,
  planned: Outcome,
  impulse: Triple,
  lateness: number,
  seconds: number,
): Outcome {
  const { inverseMass, inverseInertia } = proxy;
  const push: Triple = [impulse[0] * inverseMass, impulse[1] * inverseMass, impulse[2] * inverseInertia];
  const alongPush = (triple: Triple): number => Math.max(0, inner(impulse, triple) / inner(impulse, push));
  const lead = minus(real.motion, planned.motion);

  // The share of the push J that the copied contacts bore and the real ones did not:  J·(v − v_proxy) / (J·M⁻¹·J).
  // The proxy may be the one that is wrong, so taking that back only ever slows the body, and never turns it round.
  let unborne = Math.min(alongPush(lead), alongPush(real.motion), 1);
  if (unborne * atRim(body, push) < SMALLEST_LEAD) unborne = 0;
  const excess = Math.min(unborne * lateness * seconds, alongPush(real.moved));

  const change = minus(planned.motion, motionOf(start));
  const follows = atRim(body, lead) < AGREEMENT * atRim(body, change) + SMALLEST_LEAD;
  const lag = plus(planned.moved, plus(motionOf(start), change, lateness), -seconds);
  const madeUp = follows ? Math.min(1, LARGEST_LAG / atRim(body, lag)) : 0;
  return {
    moved: plus(plus(real.moved, lag, madeUp), push, -excess),
    motion: plus(real.motion, push, -unborne),
  };
}

/** K = ½·(m·v² + I·ω²) */
function kineticEnergy({ body, mass }: Follower, [x, y, spin]: Triple): number {
  return (mass * (x * x + y * y + (spin * spin * body.inertia) / body.mass)) / 2;
}

/** Joules. */
function tolerance(follower: Follower, { motion }: Outcome): number {
  return ENERGY_TOLERANCE * kineticEnergy(follower, motion) + kineticEnergy(follower, [SMALLEST_LEAD, 0, 0]);
}

/** The work that the push did on the body beyond what it did on the proxy was paid for by nothing, so it is taken back. */
function withoutGain(follower: Follower, outcome: Outcome, planned: Outcome, work: number): Outcome {
  const unpaid = work - follower.proxy.work - tolerance(follower, planned);
  const surplus = kineticEnergy(follower, outcome.motion) - kineticEnergy(follower, planned.motion);
  if (unpaid <= 0 || surplus <= 0) return outcome;
  const share = Math.min(unpaid / surplus, 1);
  return {
    moved: between(outcome.moved, planned.moved, share),
    motion: between(outcome.motion, planned.motion, share),
  };
}

/** The other end of a spring has moved as if the body were where its proxy is. Ending δ from there would store ½·k·δ². */
function withoutStrain(follower: Follower, outcome: Outcome, planned: Outcome): Outcome {
  if (follower.stiffness === 0) return outcome;
  const bearable = Math.sqrt((2 * tolerance(follower, planned)) / follower.stiffness);
  const share = clamp(1 - bearable / atRim(follower.body, minus(outcome.moved, planned.moved)), 0, 1);
  return { ...outcome, moved: between(outcome.moved, planned.moved, share) };
}

function place({ box2d, states }: RigidSolver, body: Body, [x, y, turn]: Triple, motion: Triple): void {
  const { position } = states.motion(body);
  const oldCosine = states.numbers[states.start(body) + COSINE];
  const oldSine = states.numbers[states.start(body) + SINE];
  const cosine = oldCosine * cos(turn) - oldSine * sin(turn);
  const sine = oldSine * cos(turn) + oldCosine * sin(turn);
  box2d.bodies.setPose(body.handle, [position[0] + x, position[1] + y], cosine, sine);
  box2d.bodies.setMotion(body.handle, [motion[0], motion[1]], motion[2]);
  states.move(body, Float64Array.of(position[0] + x, position[1] + y, cosine, sine, ...motion), 0, 0);
}
