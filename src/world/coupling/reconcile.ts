// A real body is given what its proxy was given, but as a steady force, and among Box2D's contacts and not their copies.
// Where that makes it stray from its proxy, the next step would answer with a harder push, and so on for ever.
import { cos, hypot, sin } from "../../base/math.ts";
import { subtract } from "../../base/vector.ts";
import type { Body, BodyMotion } from "../../solvers/rigid/body.ts";
import { COSINE, SINE } from "../../solvers/rigid/body-states.ts";
import type { RigidSolver } from "../../solvers/rigid/solver.ts";
import type { ProxyRecord } from "../../solvers/vertices/proxies.ts";

/** m/s and metres, at the body's rim. Less than this is left as Box2D has it. */
const SMALLEST_LEAD = 0.05;
const SMALLEST_SHIFT = 0.0005;
/** Metres. Making up more of a lag than this could put a body through a wall that its proxy knew nothing of. */
const LARGEST_LAG = 0.04;
/** A body has kept to its proxy if their velocities differ by less than this share of the proxy's change in the step. */
const AGREEMENT = 0.5;

/** Call it once the body has moved. `start` is its motion as the step began, in which the proxy took `substeps`. */
export function reconcile(
  rigid: RigidSolver,
  body: Body,
  proxy: ProxyRecord,
  start: BodyMotion,
  seconds: number,
  substeps: number,
): void {
  const { impulseX, impulseY, angularImpulse, inverseMass, inverseInertia } = proxy;
  const pushX = impulseX * inverseMass;
  const pushY = impulseY * inverseMass;
  const pushSpin = angularImpulse * inverseInertia;
  const work = impulseX * pushX + impulseY * pushY + angularImpulse * pushSpin;
  if (!Number.isFinite(work) || work === 0) return;
  const atRim = (x: number, y: number, turn: number): number => hypot(x, y) + Math.abs(turn) * body.reach;
  const end = rigid.states.motion(body);
  const leadX = end.velocity[0] - proxy.velocityX;
  const leadY = end.velocity[1] - proxy.velocityY;
  const leadSpin = end.spin - proxy.spin;

  const alongPush = (x: number, y: number, turn: number): number =>
    Math.max(0, (impulseX * x + impulseY * y + angularImpulse * turn) / work);

  // The share of the push J that the copied contacts bore and the real ones did not:  J·(v − v_proxy) / (J·M⁻¹·J).
  // The proxy may be the one that is wrong, so taking that back only ever slows the body, and never turns it round.
  let unborne = Math.min(alongPush(leadX, leadY, leadSpin), alongPush(...end.velocity, end.spin), 1);
  if (unborne * atRim(pushX, pushY, pushSpin) < SMALLEST_LEAD) unborne = 0;

  // Under a steady force, the mean velocity is this share of the way from the first to the last.
  const lateness = (substeps + 1) / (2 * substeps);
  const changeX = proxy.velocityX - start.velocity[0];
  const changeY = proxy.velocityY - start.velocity[1];
  const changeSpin = proxy.spin - start.spin;
  const follows =
    atRim(leadX, leadY, leadSpin) < AGREEMENT * atRim(changeX, changeY, changeSpin) + SMALLEST_LEAD;
  const lagX = proxy.movedX - (start.velocity[0] + lateness * changeX) * seconds;
  const lagY = proxy.movedY - (start.velocity[1] + lateness * changeY) * seconds;
  const lagTurn = proxy.turned - (start.spin + lateness * changeSpin) * seconds;
  const madeUp = follows ? Math.min(1, LARGEST_LAG / atRim(lagX, lagY, lagTurn)) : 0;
  const advance = alongPush(
    ...subtract(end.position, start.position),
    ((start.spin + end.spin) * seconds) / 2,
  );
  const excess = Math.min(unborne * lateness * seconds, advance);
  const shiftX = madeUp * lagX - excess * pushX;
  const shiftY = madeUp * lagY - excess * pushY;
  const turn = madeUp * lagTurn - excess * pushSpin;
  if (unborne === 0 && atRim(shiftX, shiftY, turn) < SMALLEST_SHIFT) return;
  const { position, velocity, spin } = end;
  place(rigid, body, turn, {
    position: [position[0] + shiftX, position[1] + shiftY],
    velocity: [velocity[0] - unborne * pushX, velocity[1] - unborne * pushY],
    spin: spin - unborne * pushSpin,
  });
}

function place(
  { box2d, states }: RigidSolver,
  body: Body,
  turn: number,
  { position, velocity, spin }: BodyMotion,
): void {
  const oldCosine = states.numbers[states.start(body) + COSINE];
  const oldSine = states.numbers[states.start(body) + SINE];
  const cosine = oldCosine * cos(turn) - oldSine * sin(turn);
  const sine = oldSine * cos(turn) + oldCosine * sin(turn);
  box2d.bodies.setPose(body.handle, position, cosine, sine);
  box2d.bodies.setMotion(body.handle, velocity, spin);
  states.move(body, Float64Array.of(...position, cosine, sine, ...velocity, spin), 0, 0);
}
