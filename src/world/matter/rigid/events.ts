// What a step did to rigid things: collisions, kills, broken hinges and laser hits.

import { add, distance, length, rotate, scale } from "../../../base/vector.ts";
import type { Laser } from "../../../scene/kinds/attachments.ts";
import type { Shape } from "../../../scene/kinds/shapes.ts";
import { stepSeconds } from "../../../scene/settings.ts";
import type { Body, Part } from "../../../solvers/rigid/body.ts";
import type { Contact } from "../../../solvers/rigid/contacts.ts";
import { type Beam, traceLight, type WaterSurface } from "../../../solvers/rigid/light.ts";
import type { Ray } from "../../../solvers/rigid/rays.ts";
import type { RigidSolver } from "../../../solvers/rigid/solver.ts";
import { pairKey } from "../../../solvers/rigid/structure.ts";
import type { StepContext } from "../../context.ts";
import { isOn } from "../../keys.ts";
import { GROUND_ID, poseOfAttachment, type Roster } from "./roster.ts";

/** May emit each new collision, once for its pair. Returns the shapes that killers have touched. */
export function noticeContacts(
  solver: RigidSolver,
  roster: Roster,
  emitsCollisions: boolean,
  context: StepContext,
): number[] {
  if (!roster.hasKillers && !emitsCollisions) return [];
  const { shapes, partsByHandle } = solver.structure;
  const killed: number[] = [];
  const pairs = new Map<string, readonly [Part, Part]>();
  solver.box2d.forEachNewContact((first, second) => {
    const [a, b] = [partsByHandle.get(first), partsByHandle.get(second)];
    if (!a || !b) return;
    const [shapeA, shapeB] = [shapes.get(a.id) as Shape, shapes.get(b.id) as Shape];
    if (shapeA.killer && !shapeB.immortal) killed.push(b.id);
    if (shapeB.killer && !shapeA.immortal) killed.push(a.id);
    if (emitsCollisions)
      pairs.set(
        pairKey(a.id, b.id),
        b.id === GROUND_ID || (a.id !== GROUND_ID && a.id < b.id) ? [a, b] : [b, a],
      );
  });
  const contacts = new Map<Body, Contact[]>();
  for (const [own, other] of pairs.values()) {
    const { body } = own.body.isStatic ? other : own;
    if (!contacts.has(body)) contacts.set(body, solver.contactsOf(body));
    const [hardest] = (contacts.get(body) ?? [])
      .filter(({ a, b }) => (a === own && b === other) || (a === other && b === own))
      .sort((first, second) => second.approachSpeed - first.approachSpeed);
    if (!hardest) continue;
    context.emit({
      type: "collision",
      id: own.id,
      other: other.id === GROUND_ID ? null : other.id,
      point: hardest.point,
      normal: scale(hardest.normal, hardest.a === own ? 1 : -1),
      speed: Math.max(0, hardest.approachSpeed),
    });
  }
  return killed;
}

/** Emits a break for each hinge that is past a limit, and returns those. */
export function noticeBreaks(solver: RigidSolver, roster: Roster, context: StepContext): number[] {
  const { joints } = solver.box2d;
  return roster.breakable.flatMap((hinge) => {
    const built = solver.structure.builtJoints.get(hinge.id);
    if (!built) return [];
    const impulse = length(
      add(scale(joints.force(built.handle), stepSeconds(context.settings)), joints.impact(built.handle)),
    );
    const [point, otherPoint] = solver.anchorsOf(hinge);
    if (impulse <= hinge.impulseLimit && distance(point, otherPoint) <= hinge.distanceLimit) return [];
    context.emit({ type: "break", id: hinge.id, point });
    return [hinge.id];
  });
}

export function beamsOf(
  solver: RigidSolver,
  { lasers }: Roster,
  laser: Laser,
  water: WaterSurface,
  band = 0,
): Beam[] {
  const { position, angle } = poseOfAttachment(solver, laser);
  return traceLight(
    solver,
    laser,
    { origin: position, direction: rotate([1, 0], angle) },
    { laserCount: lasers.length, water, band },
  );
}

/** Emits a hit for each shape that a laser lights, and returns the cuts to make, by shape. */
export function noticeLaserHits(solver: RigidSolver, roster: Roster, context: StepContext): Map<number, Ray> {
  const cuts = new Map<number, Ray>();
  const water = context.waterSurface();
  for (const laser of roster.lasers.filter((each) => isOn(each, context.keys))) {
    const lit = new Set([GROUND_ID]);
    for (const { hit, direction, strength } of beamsOf(solver, roster, laser, water)) {
      if (!hit || lit.has(hit.shape.id)) continue;
      const { shape, point, normal } = hit;
      lit.add(shape.id);
      context.emit({ type: "laserHit", id: laser.id, other: shape.id, point, normal });
      const isSpared =
        shape.immortal ||
        shape.kind === "plane" ||
        shape.refractiveIndex === Infinity ||
        shape.id === laser.shape;
      // A glint off glass is too faint to cut.
      if (laser.cuts && !isSpared && strength > 0.5) cuts.set(shape.id, { origin: point, direction });
    }
  }
  return cuts;
}
