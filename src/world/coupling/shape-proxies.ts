// Couples shapes to vertices. Solving the two apart and trading impulses afterwards launches bodies, so each
// body near vertices is copied into the vertex kernel with its true mass, together with the hinges and contacts
// that join it to others. What the vertices do to the copies is then applied to the real bodies as a force.

import { type Bounds, overlap } from "../../base/bounds.ts";
import { cross, length, scale, subtract, toWorld, type Vector } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { geometryOf } from "../../scene/shape-geometry.ts";
import type { Body, BodyMotion, Part } from "../../solvers/rigid/body.ts";
import { ANGLE, COSINE, SINE, X, Y } from "../../solvers/rigid/body-states.ts";
import type { Contact } from "../../solvers/rigid/contacts.ts";
import type { JointEnd } from "../../solvers/rigid/joints.ts";
import type { IsActive } from "../../solvers/rigid/motors.ts";
import type { RigidSolver } from "../../solvers/rigid/solver.ts";
import { builtJointsOf } from "../../solvers/rigid/structure.ts";
import { type PackedPiece, packDisc, packPolygon } from "../../solvers/vertices/pieces.ts";
import type { Proxies } from "../../solvers/vertices/proxies.ts";
import { type ComingContact, comingContacts, comingLandings } from "./coming-contacts.ts";
import { CopiedRows } from "./copied-rows.ts";
import { holdToProxySpeed, reconcile } from "./reconcile.ts";
import { type Impulse, NO_IMPULSE, Relays } from "./relays.ts";
import type { Squeezes } from "./squeezes.ts";

/** Joints are copied for at most this many bodies beyond the touched ones, nearest first. The rest hold still. */
const LARGEST_ISLAND = 256;

/**
 * Neither solver can hold a load on a body that is thousands of times lighter, such as a plank on vertices. So a
 * touched body has its mass scaled up up to this share of the heaviest body pressing on it. That bounds the error in momentum.
 */
export const LIGHTEST_SUPPORT = 0.005;
/**
 * To a joint far outside it, a small body seems thousands of times lighter still. Wedged against a load, it would wind
 * up the force between them. So it then gets the inertia to seem this share of the load, or of itself if that is less.
 */
const LEVERED_SUPPORT = 0.05;
const MOST_LEVERED_MASS = 0.25;

const packedParts = new WeakMap<Part, { readonly shape: Shape; readonly pieces: readonly PackedPiece[] }>();

function piecesOf(part: Part, shape: Shape): readonly PackedPiece[] {
  const packed = packedParts.get(part);
  let pieces = packed?.shape === shape ? packed.pieces : undefined;
  if (!pieces) {
    pieces =
      shape.kind === "circle"
        ? [packDisc(part.pose.position, shape.radius, shape)]
        : packPolygon(geometryOf(shape).pieces, part.pose, shape);
    packedParts.set(part, { shape, pieces });
  }
  return pieces;
}

/** The proxies of one step. */
export class ShapeProxies {
  /** The ids of the shapes that remove the water they touch. */
  readonly killers = new Set<number>();
  private readonly indexOf = new Map<Body, number>();
  /** Bodies whose joints have been copied. */
  private readonly copied = new Set<Body>();
  private readonly starts = new Map<Body, { readonly motion: BodyMotion; readonly angle: number }>();
  /** N/m: of all the springs that tie a body to vertices or masses. */
  private readonly stiffnesses = new Map<Body, number>();
  private readonly addedMasses = new Map<Body, number>();
  /** Metres from a body's centre of mass to the farthest joint that ties it to a vertex. */
  private readonly arms = new Map<Body, number>();
  /** kg·m², where it is more than that of the body with its added mass. */
  private readonly scaledInertias = new Map<Body, number>();
  private readonly copiedRows: CopiedRows;
  private readonly relays: Relays;
  private relayed: ReadonlyMap<number, Impulse> = new Map();

  constructor(
    private readonly rigid: RigidSolver,
    private readonly proxies: Proxies,
    private readonly gravity: Vector,
    private readonly seconds: number,
    isActive: IsActive,
    private readonly squeezes: Squeezes,
  ) {
    this.copiedRows = new CopiedRows(rigid, proxies, seconds, isActive, (body) => this.proxyOf(body));
    this.relays = new Relays(proxies, seconds);
  }

  addBodiesWithin(bounds: Bounds): void {
    const { structure, states } = this.rigid;
    for (const body of structure.bodies.values()) {
      const { position, velocity, spin } = states.motion(body);
      const reach = body.reach + length(velocity) * this.seconds;
      const own: Bounds = [
        position[0] - reach,
        position[1] - reach,
        position[0] + reach,
        position[1] + reach,
      ];
      if (!overlap(bounds, own)) continue;
      const proxy = this.proxyOf(body);
      this.proxies.noteSpeed(own, velocity, Math.abs(spin) * body.reach);
      for (const part of body.parts) {
        const shape = structure.shapes.get(part.id) as Shape;
        if (shape.killer) this.killers.add(shape.id);
        if (shape.killer) this.proxies.at(proxy).isScenery = 0;
        for (const piece of piecesOf(part, shape)) this.proxies.addPiece(proxy, piece);
      }
    }
  }

  /** Notes a spring from a shape to a vertex or a mass. */
  addSpring(shape: number, stiffness: number): void {
    const { body } = this.rigid.structure.parts.get(shape) as Part;
    this.stiffnesses.set(body, (this.stiffnesses.get(body) ?? 0) + stiffness);
  }

  /** The proxy of a shape, and the arm from its centre of mass to a point in the shape's own frame. */
  holdOf(shape: number, anchor: Vector): [proxy: number, arm: Vector] {
    const { body, pose } = this.rigid.structure.parts.get(shape) as Part;
    const arm = this.rigid.states.arm(body, toWorld(pose, anchor));
    this.arms.set(body, Math.max(this.arms.get(body) ?? 0, length(arm)));
    return [this.proxyOf(body), arm];
  }

  /** Copies the hinges, springs and contacts of the touched bodies' islands, so that a light hull carries its cargo. */
  copyIslands(): void {
    const island = new Set<Body>();
    for (const [body, index] of this.indexOf) {
      if (!body.isStatic && !this.copied.has(body) && this.proxies.at(index).isTouched) island.add(body);
    }
    let room = LARGEST_ISLAND;
    for (const body of island) {
      const neighbours = this.copyConstraints(body);
      for (const other of neighbours) {
        if (other.isStatic || this.copied.has(other) || island.has(other)) continue;
        if (room-- > 0) island.add(other);
        else this.holdStill(other);
      }
    }
  }

  /** F = J/Δt, for the sum J of each body's impulses. Added mass has no weight, so that is taken off again. */
  applyImpulses(): void {
    const { rigid, seconds } = this;
    this.relayed = this.relays.impulses();
    for (const [body, index] of this.indexOf) {
      const proxy = this.proxies.at(index);
      const [relayedX, relayedY, relayedAngular] = this.relayed.get(index) ?? NO_IMPULSE;
      const impulseX = proxy.impulseX + relayedX;
      const impulseY = proxy.impulseY + relayedY;
      const angularImpulse = proxy.angularImpulse + relayedAngular;
      const addedMass = this.addedMasses.get(body) ?? 0;
      if (impulseX === 0 && impulseY === 0 && angularImpulse === 0 && addedMass === 0) continue;
      // What ran away is about to be removed, and must not take the body with it.
      if (!Number.isFinite(impulseX + impulseY + angularImpulse)) continue;
      const inertia = this.scaledInertias.get(body);
      if (addedMass > 0 || inertia) rigid.scaleMass(body, 1 + addedMass / body.mass, inertia);
      const [x, y] = subtract(
        [impulseX / seconds, impulseY / seconds],
        scale(this.gravity, addedMass * body.gravityShare),
      );
      rigid.applyForce(body, x, y, angularImpulse / seconds, "matter");
    }
  }

  /** Call it after the solve. */
  noteSqueezes(): void {
    for (const [body, { motion }] of this.starts) {
      const proxy = this.proxies.at(this.proxyOf(body));
      if (proxy.isTouched) this.squeezes.follow(body, proxy, motion.velocity);
    }
  }

  /** Call it after the real bodies have moved. It leaves each proxy where its body is. */
  followBodies(): void {
    const { rigid, seconds, proxies } = this;
    const { states } = rigid;
    for (const [body, { motion, angle }] of this.starts) {
      const proxy = proxies.at(this.proxyOf(body));
      const isCrushed = this.relayed.has(this.proxyOf(body));
      if (!proxy.isTouched && !isCrushed) continue;
      const mass = body.mass + (this.addedMasses.get(body) ?? 0);
      const stiffness = this.stiffnesses.get(body) ?? 0;
      const follower = { body, proxy, start: motion, startAngle: angle, mass, stiffness };
      reconcile(rigid, follower, seconds, proxies.substepsIn(seconds));
      if (isCrushed) holdToProxySpeed(rigid, follower);
      const start = states.start(body);
      proxy.movedX = states.numbers[start + X] - proxy.x;
      proxy.movedY = states.numbers[start + Y] - proxy.y;
      proxy.turned = states.numbers[start + ANGLE] - angle;
    }
  }

  proxyOf(body: Body): number {
    let index = this.indexOf.get(body);
    if (index !== undefined) return index;
    index = this.proxies.add();
    this.indexOf.set(body, index);
    const { states } = this.rigid;
    const motion = states.motion(body);
    const { position, velocity, spin } = motion;
    const proxy = this.proxies.at(index);
    [proxy.x, proxy.y] = position;
    proxy.cosine = states.numbers[states.start(body) + COSINE];
    proxy.sine = states.numbers[states.start(body) + SINE];
    [proxy.velocityX, proxy.velocityY] = velocity;
    proxy.spin = spin;
    proxy.isFixed = Number(body.isStatic);
    proxy.isScenery = Number(body.isStatic && !body.isDriven);
    if (body.isStatic) return index;
    this.starts.set(body, { motion, angle: states.numbers[states.start(body) + ANGLE] });
    const { linear, angular } = this.rigid.accelerationOf(body);
    [proxy.accelerationX, proxy.accelerationY] = linear;
    proxy.spinAcceleration = angular;
    proxy.inverseMass = 1 / body.mass;
    proxy.inverseInertia = 1 / body.inertia;
    return index;
  }

  private holdStill(body: Body): void {
    const still = { inverseMass: 0, inverseInertia: 0, accelerationX: 0, accelerationY: 0 };
    Object.assign(this.proxies.at(this.proxyOf(body)), still);
  }

  /** Copies each of a body's joints that its other end has not, and returns the bodies at those ends. */
  private copyConstraints(body: Body): Body[] {
    const { structure, mouseJoint, box2d } = this.rigid;
    const neighbours: Body[] = [];
    for (const built of builtJointsOf(structure, body)) {
      const [own, other] = built.a.body === body ? [built.a, built.b] : [built.b, built.a];
      if (built.law.type !== "point" && built.law.type !== "weld")
        this.accelerate(own, scale(box2d.joints.force(built.handle), own === built.b ? 1 : -1));
      else if (!this.copied.has(other.body)) {
        this.copiedRows.copyHinge(built);
        neighbours.push(other.body);
      }
    }
    if (mouseJoint?.body === body) this.copiedRows.copyMouseJoint(mouseJoint);
    const contacts = this.rigid.contactsOf(body);
    if (this.proxies.at(this.proxyOf(body)).isTouched) this.scaleMass(body, contacts);
    for (const contact of contacts) {
      const other = contact.a.body === body ? contact.b.body : contact.a.body;
      this.addMass(body, this.squeezes.massUnder(other, contact.normalForce) - body.mass);
      if (this.copied.has(other)) continue;
      const { normalForce, frictionForce, separation } = contact;
      const firstRow = this.proxies.copiedRowCount;
      this.copiedRows.addContact(contact, normalForce, frictionForce).speed =
        -Math.max(separation, 0) / this.seconds;
      this.relays.watch(firstRow);
      neighbours.push(other);
    }
    for (const contact of this.contactsToForesee(body, contacts)) {
      this.copiedRows.addContact(contact, 0, 0).clearance = contact.separation;
      neighbours.push(contact.a.body === body ? contact.b.body : contact.a.body);
    }
    this.copied.add(body);
    return neighbours;
  }

  /**
   * A body on a spring is kept close to its proxy, which must therefore not pass into a wall. Nor may one that a jelly
   * follows, for the real body would bounce back into the jelly, and strain it at no cost.
   */
  private contactsToForesee(body: Body, contacts: readonly Contact[]): ComingContact[] {
    if (this.stiffnesses.has(body)) return comingContacts(this.rigid, body, this.seconds);
    const { meetsLinks } = this.proxies.at(this.proxyOf(body));
    return meetsLinks ? comingLandings(this.rigid, body, contacts, this.seconds) : [];
  }

  private scaleMass(body: Body, contacts: readonly Contact[]): void {
    let load = 0;
    for (const { a, b, normalForce } of contacts) {
      const other = a.body === body ? b.body : a.body;
      if (normalForce > 0 && !other.isStatic) load = Math.max(load, other.mass);
    }
    const mass = Math.max(body.mass, LIGHTEST_SUPPORT * load, this.squeezes.massOf(body));
    this.addMass(body, mass - body.mass);

    // Across an arm r, a joint feels a mass of about I/r².
    const arm = this.arms.get(body) ?? 0;
    const inertia = Math.min(LEVERED_SUPPORT * load, MOST_LEVERED_MASS * mass) * arm * arm;
    const proxy = this.proxies.at(this.proxyOf(body));
    if (inertia * proxy.inverseInertia <= 1) return;
    this.scaledInertias.set(body, inertia);
    proxy.spinAcceleration /= inertia * proxy.inverseInertia;
    proxy.inverseInertia = 1 / inertia;
  }

  /** For this step, a body has the inertia of this many more kilograms, unless it has been given more already. */
  addMass(body: Body, kilograms: number): void {
    const before = this.addedMasses.get(body) ?? 0;
    if (kilograms <= before) return;
    this.addedMasses.set(body, kilograms);
    const proxy = this.proxies.at(this.proxyOf(body));
    const share = (body.mass + before) / (body.mass + kilograms);
    proxy.inverseMass *= share;
    proxy.inverseInertia *= share;
    proxy.accelerationX *= share;
    proxy.accelerationY *= share;
    proxy.spinAcceleration *= share;
  }

  /** The force of a spring, rope or slider changes little in a step, so that of the last step stands for it. */
  private accelerate({ body, anchor }: JointEnd, force: Vector): void {
    const proxy = this.proxies.at(this.proxyOf(body));
    proxy.accelerationX += force[0] * proxy.inverseMass;
    proxy.accelerationY += force[1] * proxy.inverseMass;
    proxy.spinAcceleration += cross(this.rigid.states.arm(body, anchor), force) * proxy.inverseInertia;
  }
}
