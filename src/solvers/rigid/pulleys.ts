import { distance, dot, normalize, scale, subtract } from "../../base/vector.ts";
import type { Pulley } from "../../scene/kinds/joints.ts";
import { inverseMassAlong } from "./joints.ts";
import type { RigidSolver } from "./solver.ts";
import { jointEnd } from "./structure.ts";

/** The share of its stretch that the cord takes back in a step. Much more would ring. */
const STIFFNESS = 0.5;
/** m/s. A cord that starts too short is drawn in no faster, so that it launches nothing. */
const FASTEST_TAKE_UP = 2;

/**
 * Box2D has no pulley, so the cord is the stiffest damped spring that is stable over one step. With C its
 * stretch and m the mass that it feels, the tension at both ends is
 *   T = max(0, m·(½·C/Δt + Ċ)/Δt)
 * Under gravity it gives by about 2·g·Δt², which is 1.4 mm at 120 steps a second.
 */
export function pullCord(solver: RigidSolver, pulley: Pulley, seconds: number): void {
  const { states, structure } = solver;
  const sides = [
    { end: jointEnd(structure, pulley.a, pulley.anchorA), wheel: pulley.wheelA },
    { end: jointEnd(structure, pulley.b, pulley.anchorB), wheel: pulley.wheelB },
  ].map(({ end, wheel }) => {
    const point = states.toWorld(end.body, end.anchor);
    return { end, point, span: distance(point, wheel), outward: normalize(subtract(point, wheel)) };
  });
  let [stretch, speed, inverseMass] = [-(pulley.length ?? 0), 0, 0];
  let falling = 0;
  for (const { end, span, outward } of sides) {
    stretch += span;
    speed += dot(states.velocityAt(end.body, end.anchor), outward);
    if (!end.body.isStatic) falling += Math.max(0, dot(solver.accelerationOf(end.body).linear, outward));
    inverseMass += inverseMassAlong(states, end, outward);
  }
  const tension =
    (Math.min((STIFFNESS * stretch) / seconds, FASTEST_TAKE_UP) + speed) / (seconds * inverseMass);
  const isTaut = inverseMass > 0 && tension > 0;
  if (!isTaut) return;
  solver.loads.noteCord(pulley.id, { tension, speed, mass: 1 / inverseMass, gain: falling * seconds });
  for (const { end, point, outward } of sides)
    solver.applyForceAt(end.body, scale(outward, -tension), point, "tension");
}
