import type { b2WorldId } from "#generated/box2d";
import { constants } from "#generated/rigid-kernel";
import { InputError } from "../../../base/errors.ts";
import { MEGABYTE } from "../../../base/limits.ts";
import type { Vector } from "../../../base/vector.ts";
import { type BreakingImpact, takeImpacts } from "./blows.ts";
import { Box2dBodies } from "./bodies.ts";
import { Box2dInstance, type Handle } from "./instance.ts";
import { Box2dJoints } from "./joints.ts";
import { installKernel, type RigidKernel, UNSET } from "./kernel.ts";
import { Box2dShapes } from "./shapes.ts";
import { ACCELERATION, HUGE, SPEED, TIME } from "./units.ts";

/** Box2D substeps in a second, at least. Fewer let long hinge chains stretch. */
const SUBSTEP_RATE = 960;
/** The same, in a scene where a light chain carries a heavy load. */
const STRAINED_SUBSTEP_RATE = 1920;
/** Of the substep rate. It makes contacts as stiff as Box2D allows. */
const CONTACT_HERTZ_SHARE = 1 / 8;
/** Contacts are heavily damped, so that a pile does not ring. */
const CONTACT_DAMPING_RATIO = 10;
/** m/s. Shapes that were driven into each other are pushed out no faster, so they are not launched. */
const PUSH_OUT_SPEED = 1;
/** m/s. Only a guard against runaway numbers. */
const SPEED_CAP = 10_000;

/** The heap that any step may use. */
const SPARE_BYTES = 256 * MEGABYTE;
/** What it may use for each convex piece or joint. A tight pile needs a third of this. */
const BYTES_PER_PIECE = 12_000;

// A b2ContactBeginTouchEvent, in words: its size, and the place of its second shape.
const BEGIN_WORDS = 7;
const BEGIN_SECOND_SHAPE = 2;

/** A body's index, x, y, cosine and sine, the x and y of its velocity, its spin, and last what holds it. */
export const { MOVE_NUMBERS } = constants;

/** The narrow door to Box2D. Everything that crosses it is in SI units. */
export class Box2dWorld {
  readonly bodies: Box2dBodies;
  readonly shapes: Box2dShapes;
  readonly joints: Box2dJoints;
  /** Set if a step was broken off. Nothing is then safe but to restore the heap. */
  overflow: InputError | undefined;
  private readonly id: b2WorldId;

  private constructor(
    readonly instance: Box2dInstance,
    private readonly kernel: RigidKernel,
  ) {
    const definition = instance.api.b2DefaultWorldDef();
    definition.maximumLinearSpeed = SPEED_CAP * SPEED;
    // The kernel makes every bounce.
    definition.restitutionThreshold = HUGE;
    this.id = instance.api.b2CreateWorld(definition);
    definition.delete();
    this.bodies = new Box2dBodies(instance, kernel, this.id);
    this.shapes = new Box2dShapes(instance, kernel);
    this.joints = new Box2dJoints(instance, kernel, this.id);
  }

  static async create(): Promise<Box2dWorld> {
    const instance = await Box2dInstance.load();
    return new Box2dWorld(instance, await installKernel(instance));
  }

  setGravity([x, y]: Vector): void {
    const gravity = new this.instance.api.b2Vec2(x * ACCELERATION, y * ACCELERATION);
    this.instance.api.b2World_SetGravity(this.id, gravity);
    gravity.delete();
  }

  /** In m/s: slower impacts do not bounce, and slower bodies are not swept. Null is automatic. */
  setCollisions(bounceSpeed: number | null, isSweeping: boolean, sweepSpeed: number | null): void {
    this.kernel.configure((bounceSpeed ?? UNSET) * SPEED, Number(isSweeping), (sweepSpeed ?? UNSET) * SPEED);
  }

  /** The impacts on joints add up from here, over all the solves of a step. */
  beginStep(): void {
    this.kernel.beginStep();
  }

  /** Names the `index1` of each two shapes that began to touch in the last step. */
  forEachNewContact(visit: (a: number, b: number) => void): void {
    const { instance } = this;
    const events = instance.api.b2World_GetContactEvents(this.id);
    const first = instance.words[instance.indexOf(events)] >> 2;
    const end = first + events.beginCount * BEGIN_WORDS;
    events.delete();
    for (let event = first; event < end; event += BEGIN_WORDS)
      visit(instance.words[event], instance.words[event + BEGIN_SECOND_SHAPE]);
  }

  takeImpacts(): BreakingImpact[] {
    return takeImpacts(this.kernel, this.instance.memory);
  }

  /** Asked once when two shapes come near, if either was made with `asksFilter`. */
  setFilter(mayCollide: (a: Handle, b: Handle) => boolean): void {
    this.instance.api.b2World_SetCustomFilterCallback(this.id, mayCollide);
  }

  static substepsIn(seconds: number, isStrained: boolean): number {
    return Math.max(1, Math.ceil(seconds * (isStrained ? STRAINED_SUBSTEP_RATE : SUBSTEP_RATE) - 1e-9));
  }

  /** Advances, and returns `MOVE_NUMBERS` for every body that is awake. */
  step(seconds: number, substeps: number, pieces: number): Float64Array {
    const { instance } = this;
    const contactHertz = (CONTACT_HERTZ_SHARE * substeps) / (seconds * TIME);
    instance.api.b2World_SetContactTuning(
      this.id,
      contactHertz,
      CONTACT_DAMPING_RATIO,
      PUSH_OUT_SPEED * SPEED,
    );
    const hooks = instance.api as { onGrowth?: (bytes: number) => void };
    const mostBytes = SPARE_BYTES + BYTES_PER_PIECE * pieces;
    hooks.onGrowth = (bytes) => {
      if (bytes <= mostBytes) return;
      const megabytes = Math.round(mostBytes / MEGABYTE);
      this.overflow = new InputError(
        `so many shapes touch that their contacts pass the limit of ${megabytes} MB`,
      );
      hooks.onGrowth = undefined;
      throw this.overflow;
    };
    instance.api.b2World_Step(this.id, seconds * TIME, substeps);
    const count = this.kernel.finishSolve();
    hooks.onGrowth = undefined;
    return new Float64Array(instance.floats.buffer, this.kernel.movesAddress(), count * MOVE_NUMBERS).slice();
  }
}
