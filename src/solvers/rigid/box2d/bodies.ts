import type { b2BodyDef, b2ContactData, b2MassData, b2Transform, b2WorldId } from "#generated/box2d";
import type { Vector } from "../../../base/vector.ts";
import type { Box2dInstance, Handle } from "./instance.ts";
import type { RigidKernel } from "./kernel.ts";
import { FORCE, HUGE, INERTIA, LENGTH, SPEED, SPIN, TORQUE } from "./units.ts";

/** Places in a b2ContactData, in words, and in each of its two points. */
const CONTACT = { shapeA: 3, shapeB: 5, normal: 7, points: 10, pointWords: 12, pointCount: 34 };
const POINT = { position: 0, separation: 6, normalImpulse: 7, tangentImpulse: 8, normalVelocity: 10 };
/** Places in a b2MassData. */
const MASS_DATA = { mass: 0, inertia: 3 };

export interface ContactPoint {
  /** The `index1` of each shape's handle. */
  readonly shapeA: number;
  readonly shapeB: number;
  readonly point: Vector;
  /** From the first shape to the second. */
  readonly normal: Vector;
  /** Metres; negative when they overlap. */
  readonly separation: number;
  /** N·s given to the second shape in the last substep: along the normal, and along the normal turned clockwise. */
  readonly normalImpulse: number;
  readonly tangentImpulse: number;
  /** m/s at which they neared each other before the last step. */
  readonly approachSpeed: number;
}

export interface Extent {
  /** Metres: that of its thinnest shape, or 0 if its path is never swept. */
  readonly sweptThickness: number;
  /** Metres from its centre of mass to its farthest corner, or centre of a circle. */
  readonly lever: number;
}

/** A body's origin is its centre of mass, and it is made with an angle of zero. */
export class Box2dBodies {
  private readonly definition: b2BodyDef;
  private readonly massData: b2MassData;
  private readonly transform: b2Transform;
  private readonly direct;

  constructor(
    private readonly instance: Box2dInstance,
    private readonly kernel: RigidKernel,
    private readonly world: b2WorldId,
  ) {
    this.definition = instance.api.b2DefaultBodyDef();
    this.definition.allowFastRotation = true;
    this.definition.sleepThreshold = -1;
    this.massData = new instance.api.b2MassData();
    this.massData.center.Set(0, 0);
    this.transform = new instance.api.b2Transform();
    this.direct = {
      force: instance.cFunction("b2Body_ApplyForceToCenter"),
      torque: instance.cFunction("b2Body_ApplyTorque"),
      setMass: instance.cFunction("b2Body_SetMassData"),
      contactCapacity: instance.cFunction("b2Body_GetContactCapacity"),
    };
  }

  create(
    type: "static" | "kinematic" | "dynamic",
    position: Vector,
    velocity: Vector,
    spin: number,
    extent: Extent,
  ): Handle {
    const { api } = this.instance;
    const { definition } = this;
    definition.type = api.b2BodyType[`b2_${type}Body`];
    definition.position.Set(position[0] * LENGTH, position[1] * LENGTH);
    definition.linearVelocity.Set(velocity[0] * SPEED, velocity[1] * SPEED);
    definition.angularVelocity = spin * SPIN;
    const body = api.b2CreateBody(this.world, definition);
    this.kernel.describeBody(body.index1 - 1, extent.sweptThickness * LENGTH, extent.lever * LENGTH);
    this.kernel.placeBody(body.index1 - 1, position[0] * LENGTH, position[1] * LENGTH);
    return body;
  }

  /** Also destroys its shapes and joints. */
  destroy(body: Handle): void {
    this.instance.api.b2DestroyBody(body);
  }

  setMass(body: Handle, mass: number, inertia: number): void {
    const { instance } = this;
    const start = instance.indexOf(this.massData);
    instance.floats[start + MASS_DATA.mass] = Math.min(mass, HUGE);
    instance.floats[start + MASS_DATA.inertia] = Math.min(inertia * INERTIA, HUGE);
    this.direct.setMass(instance.passHandle(body), 4 * start);
  }

  setGravityShare(body: Handle, share: number): void {
    this.instance.api.b2Body_SetGravityScale(body, share);
  }

  setPose(body: Handle, [x, y]: Vector, cosine: number, sine: number): void {
    const { transform } = this;
    transform.p.Set(x * LENGTH, y * LENGTH);
    transform.q.c = cosine;
    transform.q.s = sine;
    this.instance.api.b2Body_SetTransform(body, transform.p, transform.q);
    this.kernel.placeBody(body.index1 - 1, x * LENGTH, y * LENGTH);
  }

  /** For a body that has been put back by `back`, to a share of its way in the last solve. Returns its velocity there. */
  stopShort(body: Handle, share: number, back: Vector): Vector {
    this.kernel.stopShort(body.index1 - 1, share, back[0] * LENGTH, back[1] * LENGTH);
    const scaled = this.instance.api.b2Body_GetLinearVelocity(body);
    const velocity: Vector = [scaled.x / SPEED, scaled.y / SPEED];
    scaled.delete();
    return velocity;
  }

  /** Metres that are added to its way in the next solve. */
  nudge(body: Handle, x: number, y: number): void {
    this.kernel.nudgeBody(body.index1 - 1, x * LENGTH, y * LENGTH);
  }

  /** Bodies of one linkage are not moved out of each other, since their joints may hold them there. */
  link(body: Handle, linkage: number): void {
    this.kernel.linkBody(body.index1 - 1, linkage);
  }

  /** Its force in the next solve comes from a solver that has moved a copy of it, by substeps like Box2D's. */
  couple(body: Handle): void {
    this.kernel.coupleBody(body.index1 - 1);
  }

  setMotion(body: Handle, [x, y]: Vector, spin: number): void {
    this.transform.p.Set(x * SPEED, y * SPEED);
    this.instance.api.b2Body_SetLinearVelocity(body, this.transform.p);
    this.instance.api.b2Body_SetAngularVelocity(body, spin * SPIN);
  }

  /** Acts throughout the next step. A sleeping body ignores it unless `wakes`. */
  applyForce(body: Handle, x: number, y: number, torque: number, wakes: boolean): void {
    const { instance, direct } = this;
    const address = instance.passHandle(body);
    direct.force(address, instance.passVector(x * FORCE, y * FORCE), Number(wakes));
    direct.torque(address, torque * TORQUE, Number(wakes));
  }

  wake(body: Handle): void {
    this.instance.api.b2Body_SetAwake(body, true);
  }

  /** Box2D's sleep timer runs in scaled time, so the caller keeps one. An island sleeps once all its bodies may. */
  allowSleep(body: Handle, isAllowed: boolean): void {
    this.instance.api.b2Body_SetSleepThreshold(body, isAllowed ? HUGE : -1);
  }

  contactPoints(body: Handle): ContactPoint[] {
    const { instance } = this;
    const capacity = this.direct.contactCapacity(instance.passHandle(body));
    const contacts: b2ContactData[] = capacity > 0 ? instance.api.b2Body_GetContactData(body, capacity) : [];
    const points: ContactPoint[] = [];
    for (const contact of contacts) {
      const { floats, words } = instance;
      const start = instance.indexOf(contact);
      for (let index = 0; index < words[start + CONTACT.pointCount]; index++) {
        const point = start + CONTACT.points + index * CONTACT.pointWords;
        points.push({
          shapeA: words[start + CONTACT.shapeA],
          shapeB: words[start + CONTACT.shapeB],
          point: [floats[point + POINT.position] / LENGTH, floats[point + POINT.position + 1] / LENGTH],
          normal: [floats[start + CONTACT.normal], floats[start + CONTACT.normal + 1]],
          separation: floats[point + POINT.separation] / LENGTH,
          normalImpulse: floats[point + POINT.normalImpulse] / SPEED,
          tangentImpulse: floats[point + POINT.tangentImpulse] / SPEED,
          approachSpeed: -floats[point + POINT.normalVelocity] / SPEED,
        });
      }
      contact.delete();
    }
    return points;
  }
}
