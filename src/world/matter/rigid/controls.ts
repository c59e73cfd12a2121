// What the keyboard does to rigid things.

import { rotate, scale, type Vector } from "../../../base/vector.ts";
import type { Shape } from "../../../scene/kinds/shapes.ts";
import type { Part } from "../../../solvers/rigid/body.ts";
import type { RigidSolver } from "../../../solvers/rigid/solver.ts";
import type { BoundKey } from "../../keys.ts";
import { isActive, isOn, type Keys, keyOf } from "../../keys.ts";
import { poseOfAttachment, type Roster } from "./roster.ts";

const CONTROLLER_EFFECTS = ["pushes up", "pushes right", "pushes down", "pushes left"];

const controllerKeysOf = (shape: Shape): string[] => shape.controllerKeys.trim().split(/\s+/);

export function applyControls(solver: RigidSolver, roster: Roster, keys: Keys): void {
  const { parts, builtJoints } = solver.structure;
  // Letting go of a brake must wake what it held.
  for (const { id } of keys.changes.length > 0 ? roster.keyedHinges : []) {
    const built = builtJoints.get(id);
    for (const { body } of built ? [built.a, built.b] : []) solver.wake(body);
  }
  for (const thruster of roster.thrusters) {
    if (thruster.shape === null) continue;
    const { body } = parts.get(thruster.shape) as Part;
    const { position, angle } = poseOfAttachment(solver, thruster);
    if (isOn(thruster, keys))
      solver.applyForceAt(body, rotate([thruster.force, 0], angle), position, "applied");
  }
  for (const shape of roster.steered) {
    const [up = 0, right = 0, down = 0, left = 0] = controllerKeysOf(shape).map((key) =>
      Number(isActive(keys, key)),
    );
    const [x, y] = [
      (right - left) * (shape.controllerInvertX ? -1 : 1),
      (up - down) * (shape.controllerInvertY ? -1 : 1),
    ];
    if (x === 0 && y === 0) continue;
    const { body } = parts.get(shape.id) as Part;
    const direction: Vector = shape.controllerSwapXY ? [y, x] : [x, y];
    solver.applyForce(body, ...scale(direction, body.mass * shape.controllerAcceleration), 0, "applied");
  }
}

export function boundKeysOf(roster: Roster): BoundKey[] {
  const bindings = [
    ...roster.keyedHinges.flatMap(({ forwardKey, backKey, brakeKey, autoBrake }) => [
      [forwardKey, "runs a motor"],
      [backKey, "reverses a motor"],
      [brakeKey, autoBrake ? "frees a brake" : "brakes"],
    ]),
    ...roster.thrusters.map(({ key }) => [key, "fires a thruster"]),
    ...roster.lasers.map(({ key }) => [key, "fires a laser"]),
    ...roster.steered.flatMap((shape) =>
      CONTROLLER_EFFECTS.map((effect, index) => [controllerKeysOf(shape)[index] ?? "", effect]),
    ),
  ];
  return bindings.map(([binding, effect]) => [keyOf(binding), effect]);
}
