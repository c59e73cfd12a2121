// Writes Box2D's hinges, mouse joint and contacts as rows between proxies, so that proxies are held as their bodies are.

import { dot, length, normalize, perpendicular, scale, subtract, type Vector } from "../../base/vector.ts";
import { frictionOfShapes } from "../../scene/friction.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { bendErrorOf, isTorsionSpring, servoOf } from "../../solvers/rigid/bend.ts";
import type { Body, Part } from "../../solvers/rigid/body.ts";
import { X, Y } from "../../solvers/rigid/body-states.ts";
import { type BuiltJoint, inverseMassAlong } from "../../solvers/rigid/joints.ts";
import { type IsActive, motorOf } from "../../solvers/rigid/motors.ts";
import {
  MOUSE_ACCELERATION,
  MOUSE_FREQUENCY,
  type MouseJoint,
  type RigidSolver,
} from "../../solvers/rigid/solver.ts";
import type { CopiedRowRecord, Proxies } from "../../solvers/vertices/proxies.ts";
import type { ComingContact } from "./coming-contacts.ts";

export class CopiedRows {
  constructor(
    private readonly rigid: RigidSolver,
    private readonly proxies: Proxies,
    private readonly seconds: number,
    private readonly isActive: IsActive,
    private readonly proxyOf: (body: Body) => number,
  ) {}

  /** Holds the bodies' speeds equal at a point and along a direction, starting from Box2D's last force on `b`. */
  private addCopiedRow(a: Body, b: Body, point: Vector, direction: Vector, force: number): CopiedRowRecord {
    const row = this.proxies.addCopiedRow(this.proxyOf(a), this.proxyOf(b));
    row.normalX = direction[0];
    row.normalY = direction[1];
    row.leverA = this.leverOf(a, point, direction);
    row.leverB = this.leverOf(b, point, direction);
    row.force = force;
    return row;
  }

  /** r × n, for r from the body's centre of mass to the point. */
  private leverOf(body: Body, point: Vector, direction: Vector): number {
    const { states } = this.rigid;
    const start = states.start(body);
    return (
      (point[0] - states.numbers[start + X]) * direction[1] -
      (point[1] - states.numbers[start + Y]) * direction[0]
    );
  }

  copyHinge(built: BuiltJoint): void {
    const { joint, law, handle, a, b } = built;
    const { box2d, states } = this.rigid;
    const point = states.toWorld(b.body, b.anchor);
    const [forceX, forceY] = box2d.joints.force(handle);
    const unlimited = { leastForce: -Infinity, mostForce: Infinity };
    Object.assign(this.addCopiedRow(a.body, b.body, point, [1, 0], forceX), unlimited);
    Object.assign(this.addCopiedRow(a.body, b.body, point, [0, 1], forceY), unlimited);
    if (law.type === "weld") {
      const turning = { ...unlimited, leverA: 1, leverB: 1 };
      Object.assign(this.addCopiedRow(a.body, b.body, point, [0, 0], box2d.joints.torque(handle)), turning);
    }
    if (joint.kind !== "hinge") return;
    const error = joint.bend ? bendErrorOf(states, joint, built) : 0;
    if (isTorsionSpring(joint) && joint.bendStiffness > 0) {
      // Over a step, a torsion spring with the error e gives  τ = k·(e − ω·Δt/2).
      const spring = {
        speed: (-2 * error) / this.seconds,
        compliance: 2 / (joint.bendStiffness * this.seconds),
      };
      const row = this.addCopiedRow(a.body, b.body, point, [0, 0], -joint.bendStiffness * error);
      Object.assign(row, { ...unlimited, ...spring, leverA: 1, leverB: 1 });
    }
    const drive = servoOf(joint, this.isActive, error, this.seconds) ?? motorOf(joint, this.isActive);
    if (!drive) return;
    const motor = {
      leverA: 1,
      leverB: 1,
      speed: -drive.speed,
      leastForce: -drive.torque,
      mostForce: drive.torque,
    };
    Object.assign(this.addCopiedRow(a.body, b.body, point, [0, 0], box2d.joints.motorTorque(handle)), motor);
  }

  /**
   * The mouse joint is too stiff for its last force to stand for it: a shaken cup would outrun its proxy, and leak. Over a
   * step, a critically damped spring with the error e gives  F = m·(ω²·e − (2ω + ω²·Δt/2)·v).
   */
  copyMouseJoint(mouseJoint: MouseJoint): void {
    const { box2d, states, structure } = this.rigid;
    const { body } = mouseJoint;
    const point = states.toWorld(body, mouseJoint.anchor);
    const error = subtract(mouseJoint.target, point);
    const resistance = MOUSE_FREQUENCY * (2 + (MOUSE_FREQUENCY * this.seconds) / 2);
    const wanted = scale(error, (MOUSE_FREQUENCY * MOUSE_FREQUENCY) / resistance);
    const { position, velocity, spin } = states.motion(body);
    const lag = subtract(subtract(wanted, velocity), scale(perpendicular(subtract(point, position)), spin));
    const along: Vector = length(lag) > 0 ? normalize(lag) : [1, 0];
    for (const direction of [along, perpendicular(along)]) {
      const force = dot(box2d.joints.force(mouseJoint.handle), direction);
      const row = this.addCopiedRow(structure.background, body, point, direction, force);
      row.speed = dot(wanted, direction);
      row.compliance = inverseMassAlong(states, mouseJoint, direction) / resistance;
      row.mostForce = body.mass * MOUSE_ACCELERATION;
      row.leastForce = -row.mostForce;
    }
  }

  /** Returns the row that pushes. That of its friction comes after it. */
  addContact(
    { a, b, point, normal }: ComingContact,
    normalForce: number,
    frictionForce: number,
  ): CopiedRowRecord {
    const push = this.addCopiedRow(a.body, b.body, point, normal, normalForce);
    const { address } = push;
    push.mostForce = Infinity;
    const shapeOf = ({ id }: Part): Shape => this.rigid.structure.shapes.get(id) as Shape;
    const friction = frictionOfShapes(shapeOf(a), shapeOf(b));
    if (friction > 0)
      this.addCopiedRow(a.body, b.body, point, [normal[1], -normal[0]], frictionForce).friction = friction;
    push.address = address;
    return push;
  }
}
