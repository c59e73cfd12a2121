import type { Hasher } from "../../base/hash.ts";
import { hypot } from "../../base/math.ts";
import type { PagedCopy } from "../../base/paged-copy.ts";
import { add, cross, ORIGIN, scale, subtract, type Vector } from "../../base/vector.ts";
import type { Hinge, Joint } from "../../scene/kinds/joints.ts";
import { gravityOf, type Settings } from "../../scene/settings.ts";
import type { Body, Part } from "./body.ts";
import {
  BodyStates,
  FORCE_X,
  FORCE_Y,
  REST_SECONDS,
  SPIN,
  TORQUE,
  VELOCITY_X,
  VELOCITY_Y,
} from "./body-states.ts";
import type { Handle } from "./box2d/instance.ts";
import { Box2dWorld, MOVE_NUMBERS } from "./box2d/world.ts";
import { type Burdens, stiffenSupports, weighBurdens, withNewBurdens } from "./burdens.ts";
import { solvesIn } from "./chains.ts";
import { BOUNCE_SPEED, beginFlights, endFlight } from "./flights.ts";
import { closeHinge, type Link, tuneSpring } from "./links.ts";
import { lodgedPairs } from "./lodging.ts";
import { stopAtMeetings } from "./meetings.ts";
import { type IsActive, type Motor, motorOf } from "./motors.ts";
import { type RigidChange, restructure } from "./restructure.ts";
import {
  bodyListOf,
  copyOf,
  emptyStructure,
  linkEnd,
  mayCollide,
  type OwnStructure,
  type Structure,
} from "./structure.ts";

/** A body may sleep once none of its points has moved faster than this many m/s for this many seconds. */
const [REST_SPEED, SECONDS_TO_SLEEP] = [0.003, 0.5];

/** The pointer pulls like a spring of this many rad/s, with at most this many m/s², so that it cannot crush. */
export const [HAND_FREQUENCY, HAND_ACCELERATION] = [40, 1000];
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
  /** m/s at which they neared each other before the last step. */
  readonly approachSpeed: number;
}

export interface RigidSnapshot {
  readonly heap: PagedCopy;
  readonly numbers: Float64Array;
  readonly structure: Structure;
  readonly closing: readonly Link[];
  readonly untried: readonly number[];
  readonly burdens: Burdens;
  readonly hand: Hand | undefined;
  readonly substepSeconds: number;
  readonly settings: Settings;
}

/** Rigid shapes, and their joints, on Box2D. */
export class RigidSolver {
  readonly states = new BodyStates();
  structure: Structure;
  /** The same, unless a snapshot holds it too. */
  private own: OwnStructure | undefined;
  hand: Hand | undefined;
  /** Whether a key binding is on. Set before each step. */
  isActive: IsActive = () => false;
  /** Called after each solve, of which a step may have several, while its new touches can be read. */
  onSolved: (() => void) | undefined;
  /** Set by `configure`, which comes before all else. */
  settings!: Settings;
  /** Hinges that began open and are still being closed. */
  private closing: readonly Link[] = [];
  /** The ids of joints whose links were made since the last step. */
  private untried: readonly number[] = [];
  private burdens: Burdens = new Map();
  private substepSeconds = 1;
  /** The factor on the mass of each body that has been lent some for the next step. */
  private readonly lent = new Map<Body, number>();

  private constructor(readonly box2d: Box2dWorld) {
    this.structure = emptyStructure(box2d, this.states);
    box2d.setFilter((a, b) => mayCollide(this.structure, a, b));
  }

  static async create(): Promise<RigidSolver> {
    return new RigidSolver(await Box2dWorld.create());
  }

  configure(settings: Settings): void {
    this.settings = settings;
    this.box2d.setGravity(gravityOf(settings));
    this.box2d.setBounceThreshold(settings.bounceMinSpeed ?? BOUNCE_SPEED);
    this.box2d.setSweeping(settings.highVelocityCollisions);
    if (settings.collisionOverlap !== this.structure.overlap)
      this.apply({ shapes: [], joints: [], removed: [], overlap: settings.collisionOverlap });
    for (const body of this.structure.bodies.values()) this.wake(body);
  }

  /** The bodies of these shapes, and no others, then ignore all forces and keep the motion that they are given. */
  setDriven(ids: ReadonlySet<number>): void {
    const { driven } = this.structure;
    if (ids.size !== driven.size || [...ids].some((id) => !driven.has(id)))
      this.apply({ shapes: [], joints: [], removed: [], driven: new Set(ids) });
  }

  apply(change: RigidChange): void {
    if (this.box2d.overflow) throw this.box2d.overflow;
    const old = this.structure;
    const held = this.hand && { ...this.hand, point: this.states.toWorld(this.hand.body, this.hand.anchor) };
    this.release();
    this.own = restructure(this.box2d, this.states, this.own ?? copyOf(old), change);
    this.structure = this.own;
    const { links, parts } = this.structure;
    const made =
      links === old.links
        ? []
        : [...links.values()].filter(({ joint, handle }) => old.links.get(joint.id)?.handle !== handle);
    this.closing = [
      ...this.closing.filter((link) => links.get(link.joint.id)?.handle === link.handle),
      ...made.filter((link) => link.opening),
    ];
    this.untried = [...new Set([...this.untried, ...made.map(({ joint }) => joint.id)])];
    if (held && parts.has(held.shape)) {
      this.grab(held.shape, held.point);
      this.drag(held.target);
    }
  }

  step(seconds: number): void {
    const { box2d, structure } = this;
    if (box2d.overflow) throw box2d.overflow;
    if (this.burdens.size > 0) this.burdens = weighBurdens(this, this.burdens);
    const stiffened = stiffenSupports(this, this.burdens, this.lent);
    const solves = solvesIn(structure, seconds);
    const substeps = this.substepsIn(seconds) / solves;
    this.substepSeconds = seconds / (solves * substeps);
    this.closing = this.closing
      .map((link) => closeHinge(box2d, link, seconds))
      .filter((link) => link.opening);
    for (const link of structure.links.values()) this.drive(link);
    for (let done = 1; done <= solves; done++) {
      if (this.states.mayBeLoaded)
        for (const body of structure.bodies.values()) this.handOverLoad(body, done === solves);
      this.solve(seconds / solves, substeps);
      this.onSolved?.();
    }
    this.states.mayBeLoaded = false;
    for (const body of this.lent.keys()) box2d.bodies.setMass(body.handle, body.mass, body.inertia);
    this.lent.clear();
    for (const body of stiffened) box2d.bodies.setGravityShare(body.handle, body.gravityShare);
  }

  /** Call it after a step. */
  freeLodgedShapes(): void {
    if (this.untried.length === 0) return;
    const closing = new Map(this.closing.map((link) => [link.joint.id, link]));
    const links = this.untried.flatMap((id) => closing.get(id) ?? this.structure.links.get(id) ?? []);
    const lodged = lodgedPairs(this, links);
    this.untried = [];
    if (lodged.length > 0) this.apply({ shapes: [], joints: [], removed: [], lodged });
  }

  /** Box2D's substeps in a step of this length. */
  substepsIn(seconds: number): number {
    const solves = solvesIn(this.structure, seconds);
    const asked = this.settings.solverIterations;
    return (
      solves *
      (asked === null ? Box2dWorld.substepsIn(seconds / solves, solves > 1) : Math.ceil(asked / solves))
    );
  }

  private solve(seconds: number, substeps: number): void {
    const { box2d, states, structure } = this;
    const flights = beginFlights(this, seconds);
    const moves = box2d.step(seconds, substeps, structure.partsByHandle.size + structure.links.size);
    const bodies = bodyListOf(structure);
    for (let at = 0; at < moves.length; at += MOVE_NUMBERS) {
      const body = bodies[moves[at]] as Body;
      states.move(body, moves, at + 1, seconds);
      if (!body.isDriven) this.timeRest(body, seconds);
    }
    this.burdens = withNewBurdens(this, this.burdens);
    stopAtMeetings(this, flights);
    for (const flight of flights) endFlight(this, flight, seconds, this.substepSeconds);
  }

  /** What a hinge's motor, keys and brake do in the coming step. */
  motorOf(hinge: Hinge): Motor | undefined {
    return motorOf(hinge, this.isActive);
  }

  private drive(link: Link): void {
    const { joint, handle, a, b } = link;
    let speed = 0;
    if (joint.kind === "spring")
      tuneSpring(this.box2d, this.states, link, joint, this.substepSeconds, this.lent);
    else if (joint.kind === "slider" && joint.motor) {
      speed = joint.motorSpeed;
      this.box2d.joints.setSliderMotor(handle, speed, joint.motorForce);
    } else if (joint.kind === "hinge") {
      const motor = this.motorOf(joint);
      if (motor) this.box2d.joints.setMotor(handle, motor.speed, motor.torque);
      speed = motor?.speed ?? 0;
    }
    // A slow motor must not be mistaken for rest.
    if (speed !== 0) this.wake(a.body.isStatic ? b.body : a.body);
  }

  private handOverLoad(body: Body, isLastTime: boolean): void {
    const { numbers } = this.states;
    const start = this.states.start(body);
    const [x, y, torque] = [numbers[start + FORCE_X], numbers[start + FORCE_Y], numbers[start + TORQUE]];
    if (x === 0 && y === 0 && torque === 0) return;
    if (!body.isStatic)
      this.box2d.bodies.applyForce(body.handle, x, y, torque, numbers[start + REST_SECONDS] === 0);
    if (isLastTime) numbers.fill(0, start + FORCE_X, start + TORQUE + 1);
  }

  private timeRest(body: Body, seconds: number): void {
    const { numbers } = this.states;
    const { sleepMinSpeed, sleepMinSpin } = this.settings;
    const start = this.states.start(body);
    const speed = hypot(numbers[start + VELOCITY_X], numbers[start + VELOCITY_Y]);
    const spin = Math.abs(numbers[start + SPIN]);
    const restSpeed = sleepMinSpeed ?? REST_SPEED;
    const isResting =
      sleepMinSpin === null
        ? speed + spin * body.reach < restSpeed
        : speed < restSpeed && spin < sleepMinSpin;
    if (!isResting) this.keepAwake(body);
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
    this.states.load(body, x, y, torque);
  }

  /** The same, at a point of the world. */
  applyForceAt(body: Body, force: Vector, point: Vector): void {
    this.applyForce(body, ...force, cross(subtract(point, this.states.motion(body).position), force));
  }

  /** What gravity and the forces applied so far will do to a free body in the coming step, in m/s² and rad/s². */
  accelerationOf(body: Body): { linear: Vector; angular: number } {
    const start = this.states.start(body);
    const { numbers } = this.states;
    const pushed = scale([numbers[start + FORCE_X], numbers[start + FORCE_Y]], 1 / body.mass);
    const linear = add(scale(gravityOf(this.settings), body.gravityShare), pushed);
    return { linear, angular: numbers[start + TORQUE] / body.inertia };
  }

  /** Multiplies a body's mass and inertia for the next step only. */
  lendMass(body: Body, factor: number): void {
    this.box2d.bodies.setMass(body.handle, body.mass * factor, body.inertia * factor);
    this.lent.set(body, factor);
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
      approachSpeed: touch.approachSpeed,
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
    const { structure, closing, untried, burdens, hand, substepSeconds, settings } = this;
    this.own = undefined;
    const heap = this.box2d.instance.copyHeap(previous?.heap);
    return {
      heap,
      numbers: this.states.numbers.slice(),
      structure,
      closing,
      untried,
      burdens,
      hand,
      substepSeconds,
      settings,
    };
  }

  restore(snapshot: RigidSnapshot): void {
    this.box2d.instance.restoreHeap(snapshot.heap);
    this.box2d.overflow = undefined;
    this.states.numbers = snapshot.numbers.slice();
    this.states.mayBeLoaded = true;
    this.structure = snapshot.structure;
    this.own = undefined;
    this.closing = snapshot.closing;
    this.untried = snapshot.untried;
    this.burdens = snapshot.burdens;
    this.hand = snapshot.hand;
    this.settings = snapshot.settings;
    this.substepSeconds = snapshot.substepSeconds;
  }
}
