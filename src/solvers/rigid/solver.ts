import type { Hasher } from "../../base/hash.ts";
import { hypot } from "../../base/math.ts";
import type { PagedCopy } from "../../base/paged-copy.ts";
import { ORIGIN, type Vector } from "../../base/vector.ts";
import type { Joint } from "../../scene/kinds/joints.ts";
import type { Body, Part } from "./body.ts";
import { BodyStates, REST_SECONDS, SPIN, VELOCITY_X, VELOCITY_Y } from "./body-states.ts";
import type { Handle } from "./box2d/instance.ts";
import { Box2dWorld } from "./box2d/world.ts";
import { closeHinge, type Link, tuneSpring } from "./links.ts";
import {
  emptyStructure,
  linkEnd,
  mayCollide,
  type RigidChange,
  restructure,
  type Structure,
} from "./structure.ts";

/** A body may sleep once none of its points has moved faster than this many m/s for this many seconds. */
const [REST_SPEED, SECONDS_TO_SLEEP] = [0.003, 0.5];

/** The pointer pulls like a spring of this many rad/s, with at most this many m/s², so that it cannot crush. */
const [HAND_FREQUENCY, HAND_ACCELERATION] = [40, 1000];
/** rad/s². Friction at the hand, which calms a body that swings from it. */
const HAND_BRAKING = 6;

export interface Hand {
  readonly handle: Handle;
  readonly shape: number;
  readonly body: Body;
  /** In the body's frame. */
  readonly anchor: Vector;
  readonly target: Vector;
}

/** One point at which two shapes touch, with the force on the second in the last step. */
export interface Contact {
  readonly a: Part;
  readonly b: Part;
  readonly point: Vector;
  /** From the first shape to the second. */
  readonly normal: Vector;
  readonly separation: number;
  readonly normalForce: number;
  /** Along the normal turned clockwise. */
  readonly frictionForce: number;
}

export interface RigidSnapshot {
  readonly heap: PagedCopy;
  readonly numbers: Float64Array;
  readonly structure: Structure;
  readonly closing: readonly Link[];
  readonly hand: Hand | undefined;
  readonly substepSeconds: number;
}

/** Rigid shapes, hinges and springs, on Box2D. */
export class RigidSolver {
  readonly states = new BodyStates();
  structure: Structure;
  hand: Hand | undefined;
  /** Hinges that began open and are still being closed. */
  private closing: readonly Link[] = [];
  private substepSeconds = 1;
  private readonly borrowers: Body[] = [];

  private constructor(readonly box2d: Box2dWorld) {
    this.structure = emptyStructure(box2d, this.states);
    box2d.setFilter((a, b) => mayCollide(this.structure, a, b));
  }

  static async create(): Promise<RigidSolver> {
    return new RigidSolver(await Box2dWorld.create());
  }

  setGravity(gravity: Vector): void {
    this.box2d.setGravity(gravity);
    for (const body of this.structure.bodies.values()) this.wake(body);
  }

  apply(change: RigidChange): void {
    const old = this.structure;
    const held = this.hand && { ...this.hand, point: this.states.toWorld(this.hand.body, this.hand.anchor) };
    this.release();
    this.structure = restructure(this.box2d, this.states, old, change);
    const { links, parts } = this.structure;
    this.closing = [
      ...this.closing.filter((link) => links.get(link.joint.id)?.handle === link.handle),
      ...[...links.values()].filter((link) => link.opening && old.links.get(link.joint.id) !== link),
    ];
    if (held && parts.has(held.shape)) {
      this.grab(held.shape, held.point);
      this.drag(held.target);
    }
  }

  step(seconds: number): void {
    const { box2d, states, structure } = this;
    this.substepSeconds = seconds / Box2dWorld.substepsIn(seconds);
    this.closing = this.closing
      .map((link) => closeHinge(box2d, link, seconds))
      .filter((link) => link.opening);
    for (const link of structure.links.values()) {
      const { joint } = link;
      if (joint.kind === "spring") tuneSpring(box2d, states, link, joint, this.substepSeconds);
      // A slow motor must not be mistaken for rest.
      else if (joint.motor && joint.motorSpeed !== 0)
        this.keepAwake(link.a.body.isStatic ? link.b.body : link.a.body);
    }
    box2d.step(seconds, (index, x, y, cosine, sine) => {
      const body = structure.bodies.get(index) as Body;
      box2d.bodies.readMotion(body.handle, states.numbers, states.start(body) + VELOCITY_X);
      states.move(body, x, y, cosine, sine, seconds);
      this.timeRest(body, seconds);
    });
    for (const body of this.borrowers.splice(0)) box2d.bodies.setMass(body.handle, body.mass, body.inertia);
  }

  private timeRest(body: Body, seconds: number): void {
    const { numbers } = this.states;
    const start = this.states.start(body);
    const speed =
      hypot(numbers[start + VELOCITY_X], numbers[start + VELOCITY_Y]) +
      Math.abs(numbers[start + SPIN]) * body.reach;
    if (speed > REST_SPEED) this.keepAwake(body);
    else if (numbers[start + REST_SECONDS] < SECONDS_TO_SLEEP) {
      numbers[start + REST_SECONDS] += seconds;
      if (numbers[start + REST_SECONDS] >= SECONDS_TO_SLEEP) this.box2d.bodies.allowSleep(body.handle, true);
    }
  }

  private keepAwake(body: Body): void {
    const timer = this.states.start(body) + REST_SECONDS;
    if (this.states.numbers[timer] >= SECONDS_TO_SLEEP) this.box2d.bodies.allowSleep(body.handle, false);
    this.states.numbers[timer] = 0;
  }

  wake(body: Body): void {
    if (body.isStatic) return;
    this.keepAwake(body);
    this.box2d.bodies.wake(body.handle);
  }

  /** Acts at the centre of mass throughout the next step, and keeps the body awake. */
  applyForce(body: Body, x: number, y: number, torque: number): void {
    if (body.isStatic) return;
    this.keepAwake(body);
    this.box2d.bodies.applyForce(body.handle, x, y, torque, true);
  }

  /** Multiplies a body's mass and inertia for the next step only. */
  lendMass(body: Body, factor: number): void {
    this.box2d.bodies.setMass(body.handle, body.mass * factor, body.inertia * factor);
    this.borrowers.push(body);
  }

  /** Where a joint's two anchors are in the world. */
  anchorsOf(joint: Joint): [Vector, Vector] {
    const [a, b] = [
      linkEnd(this.structure, joint.a, joint.anchorA),
      linkEnd(this.structure, joint.b, joint.anchorB),
    ];
    return [this.states.toWorld(a.body, a.anchor), this.states.toWorld(b.body, b.anchor)];
  }

  contactsOf(body: Body): Contact[] {
    const { partsByHandle } = this.structure;
    return this.box2d.bodies.touches(body.handle).map((touch) => ({
      a: partsByHandle.get(touch.shapeA) as Part,
      b: partsByHandle.get(touch.shapeB) as Part,
      point: touch.point,
      normal: touch.normal,
      separation: touch.separation,
      normalForce: touch.normalImpulse / this.substepSeconds,
      frictionForce: touch.tangentImpulse / this.substepSeconds,
    }));
  }

  /** Takes hold of a shape at a point of the world. A static shape cannot be held. */
  grab(shape: number, point: Vector): void {
    this.release();
    const body = this.structure.parts.get(shape)?.body;
    if (!body || body.isStatic) return;
    const anchor = this.states.toLocal(body, point);
    const handle = this.box2d.joints.createHand(
      { body: this.structure.background.handle, anchor: point },
      { body: body.handle, anchor },
      HAND_FREQUENCY,
      body.mass * HAND_ACCELERATION,
      body.inertia * HAND_BRAKING,
    );
    this.hand = { handle, shape, body, anchor, target: ORIGIN };
    this.drag(point);
  }

  drag(target: Vector): void {
    if (!this.hand) return;
    this.hand = { ...this.hand, target };
    this.box2d.joints.moveFirstAnchor(this.hand.handle, target);
    this.wake(this.hand.body);
  }

  release(): void {
    if (!this.hand) return;
    this.box2d.joints.destroy(this.hand.handle);
    this.wake(this.hand.body);
    this.hand = undefined;
  }

  hash(hasher: Hasher): void {
    for (const body of this.structure.bodies.values()) {
      const start = this.states.start(body);
      hasher.numbers(this.states.numbers.subarray(start, start + REST_SECONDS));
    }
  }

  snapshot(previous?: RigidSnapshot): RigidSnapshot {
    const { structure, closing, hand, substepSeconds } = this;
    const heap = this.box2d.instance.copyHeap(previous?.heap);
    return { heap, numbers: this.states.numbers.slice(), structure, closing, hand, substepSeconds };
  }

  restore(snapshot: RigidSnapshot): void {
    this.box2d.instance.restoreHeap(snapshot.heap);
    this.states.numbers = snapshot.numbers.slice();
    this.structure = snapshot.structure;
    this.closing = snapshot.closing;
    this.hand = snapshot.hand;
    this.substepSeconds = snapshot.substepSeconds;
  }
}
