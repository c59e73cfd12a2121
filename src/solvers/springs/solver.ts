// One spring model in the world. All that goes in or comes out here is in SI units and world coordinates.
import type { Bounds } from "../../base/bounds.ts";
import type { Hasher } from "../../base/hash.ts";
import { clamp, cos, sin } from "../../base/math.ts";
import { ORIGIN, scale, type Vector } from "../../base/vector.ts";
import { modelToWorld, type SpringModel, worldToModel } from "../../scene/kinds/spring-model.ts";
import { differentiate, type Loads, type MouseSpring } from "./forces.ts";
import { type Masses, STRIDE, VX, VY, X, Y } from "./masses.ts";
import { followsXSpringies } from "./stability.ts";
import { Stepper } from "./stepper.ts";

/** Steps owed are rounded by this much, so that a model at the world's own rate takes one step in each of its. */
const ROUNDING = 1e-9;
/** In one world step. A model that needs more falls behind, and does not freeze the world. */
const MOST_STEPS = 10_000;
/** Steps times masses and springs, so that a large model takes fewer. */
const MOST_WORK = 10_000_000;
/** rad/s: the stiffness of the mouse joint, if the step can bear it. */
const MOUSE_FREQUENCY = 200;
/** Radians in one step: the most that a step of fixed length can bear. */
const STABLE_MOUSE_TURN = 0.5;
/** Metres. This limits the pointer's speed to 20 m/s. */
const MOUSE_REACH = 0.2;

/** m/s. A mass that is faster has run away. */
export const RUNAWAY_SPEED = 10_000;
/** Radians in one of the world's steps. A model that can swing by more is stiff. */
const STIFF_TURN = 0.7;
/** So is one whose dampers can act this many times over in a step. */
const STIFF_DAMPING = 3;

/** A spring, as the rest of the world sees it. */
export interface Spring {
  /** The indices of its masses. */
  readonly a: number;
  readonly b: number;
  readonly length: number;
  readonly stiffness: number;
  readonly damping: number;
}

/** A mass, as the rest of the world sees it. */
export interface Disc {
  readonly position: Vector;
  readonly velocity: Vector;
  /** Kilograms; infinite if it is fixed. */
  readonly mass: number;
  readonly radius: number;
}

export interface MouseJoint {
  readonly massId: number;
  readonly target: Vector;
}

export interface SpringSnapshot {
  readonly masses: Masses;
  readonly state: Float64Array;
  readonly stepLength: number;
  readonly owed: number;
  readonly impulses: ReadonlyMap<number, Vector>;
  readonly mouseJoint: MouseJoint | undefined;
}

export class SpringSolver {
  mouseJoint: MouseJoint | undefined;
  private stepper: Stepper;
  /** The part of a step that world time has paid for and that has not been taken. */
  private owed = 0;
  /** N·s by mass id: what forces have given, to be spread over the next steps. */
  private impulses = new Map<number, Vector>();

  private constructor(stepper: Stepper) {
    this.stepper = stepper;
  }

  static of(model: SpringModel): SpringSolver {
    return new SpringSolver(Stepper.of(model));
  }

  /** As last edited: right in all but positions and velocities. */
  get model(): SpringModel {
    return this.stepper.masses.model;
  }

  /** A new object after each edit or loss of a mass, when indices may have changed. `model.massIds` never do. */
  get masses(): Masses {
    return this.stepper.masses;
  }

  get count(): number {
    return this.model.masses.length;
  }

  read(): SpringModel {
    return this.stepper.read();
  }

  replace(model: SpringModel): void {
    this.stepper = Stepper.of(model);
  }

  /** With a set rate of steps, the unit of time follows their length. */
  private get secondsPerUnit(): number {
    const { stepRate, secondsPerUnit } = this.model;
    const { stepLength, divisions } = this.stepper;
    return stepRate === null ? secondsPerUnit : 1 / (stepRate * stepLength * divisions);
  }

  /** Metres a second in the model's unit of speed. */
  private get speedUnit(): number {
    return this.model.metresPerUnit / this.secondsPerUnit;
  }

  position(index: number): Vector {
    const { state } = this.stepper;
    return modelToWorld(this.model, [state[STRIDE * index + X], state[STRIDE * index + Y]]);
  }

  disc(index: number): Disc {
    const { model, isFixed, radii } = this.masses;
    const { state } = this.stepper;
    const velocity = scale([state[STRIDE * index + VX], state[STRIDE * index + VY]], this.speedUnit);
    return {
      position: this.position(index),
      velocity: isFixed[index] ? ORIGIN : velocity,
      mass: isFixed[index] ? Infinity : model.masses[index] * model.kilogramsPerUnit,
      radius: radii[index] * model.metresPerUnit,
    };
  }

  discs(): Disc[] {
    const discs: Disc[] = [];
    for (let index = 0; index < this.count; index++) discs.push(this.disc(index));
    return discs;
  }

  spring(index: number): Spring {
    const { model, stiffnesses, dampings } = this.masses;
    const { secondsPerUnit } = this;
    return {
      a: model.springs[2 * index],
      b: model.springs[2 * index + 1],
      length: model.restLengths[index] * model.metresPerUnit,
      stiffness: (stiffnesses[index] * model.kilogramsPerUnit) / (secondsPerUnit * secondsPerUnit),
      damping: (dampings[index] * model.kilogramsPerUnit) / secondsPerUnit,
    };
  }

  /** Whether the forces of its springs can change much within so many seconds. */
  isStiffOver(seconds: number): boolean {
    const duration = seconds / this.secondsPerUnit;
    return (
      this.masses.frequency * duration > STIFF_TURN || this.masses.dampingRate * duration > STIFF_DAMPING
    );
  }

  /** m/s² on each mass from all but the springs, mild enough to be held for so many seconds. Ask before `advance`. */
  outerAccelerations(seconds: number, worldGravity: Vector): Vector[] {
    const duration = seconds / this.secondsPerUnit;
    const viscosity = Math.min(this.model.viscosity, 1 / duration);
    const model = { ...this.model, restLengths: new Float64Array(), viscosity };
    const loads = this.loads(worldGravity, duration);
    const mouseSpring = loads.mouseSpring && {
      ...loads.mouseSpring,
      frequency: STABLE_MOUSE_TURN / duration,
    };
    const rate = new Float64Array(STRIDE * this.count);
    differentiate({ ...this.masses, model }, { ...loads, mouseSpring }, this.stepper.state, rate);
    const unit = this.speedUnit / this.secondsPerUnit;
    return Array.from(model.masses, (_, mass) => [
      unit * rate[STRIDE * mass + VX],
      unit * rate[STRIDE * mass + VY],
    ]);
  }

  /** Puts a free mass where contacts with other matter have left it. It does not leave the model's box. */
  place(index: number, position: Vector, velocity: Vector): void {
    const { state } = this.stepper;
    const at = STRIDE * index;
    const [left, bottom, right, top] = this.roomOf(index);
    const [x, y] = worldToModel(this.model, position);
    const within = (value: number, before: number, low: number, high: number): number =>
      clamp(value, before >= low ? low : -Infinity, before <= high ? high : Infinity);
    state[at + X] = within(x, state[at + X], left, right);
    state[at + Y] = within(y, state[at + Y], bottom, top);
    state.set(scale(velocity, 1 / this.speedUnit), at + VX);
  }

  /** Where the walls let the centre of a mass be, in the model's units. */
  roomOf(index: number): Bounds {
    const { wallLeft, wallBottom, wallRight, wallTop, boxSize } = this.model;
    const radius = this.masses.radii[index];
    return [
      wallLeft ? radius : -Infinity,
      wallBottom ? radius : -Infinity,
      wallRight ? boxSize[0] - radius : Infinity,
      wallTop ? boxSize[1] - radius : Infinity,
    ];
  }

  /** N·s, at once. */
  applyImpulse(index: number, [x, y]: Vector): void {
    if (this.masses.isFixed[index]) return;
    const unit = this.model.masses[index] * this.model.kilogramsPerUnit * this.speedUnit;
    this.stepper.state[STRIDE * index + VX] += x / unit;
    this.stepper.state[STRIDE * index + VY] += y / unit;
  }

  /** Newtons for so many seconds. The impulse is spread over the steps of the next `advance` that takes any. */
  applyForce(index: number, force: Vector, seconds: number): void {
    const id = this.model.massIds[index];
    const [x, y] = this.impulses.get(id) ?? ORIGIN;
    this.impulses.set(id, [x + force[0] * seconds, y + force[1] * seconds]);
  }

  /** The acceleration of its masses in free fall, in m/s². */
  gravity(worldGravity: Vector): Vector {
    return scale(this.modelGravity(worldGravity), this.speedUnit / this.secondsPerUnit);
  }

  /** Joules in the springs: Σ k·(ℓ − L)² / 2. */
  elasticEnergy(): number {
    const { springs, restLengths, kilogramsPerUnit } = this.model;
    const { stiffnesses } = this.masses;
    const { state } = this.stepper;
    let energy = 0;
    for (const [spring, restLength] of restLengths.entries()) {
      const [a, b] = [STRIDE * springs[2 * spring], STRIDE * springs[2 * spring + 1]];
      const [dx, dy] = [state[a + X] - state[b + X], state[a + Y] - state[b + Y]];
      const stretch = Math.sqrt(dx * dx + dy * dy) - restLength;
      energy += (stiffnesses[spring] * stretch * stretch) / 2;
    }
    return energy * kilogramsPerUnit * this.speedUnit * this.speedUnit;
  }

  /** Takes the steps that so much world time pays for. Steps of fixed length are never split. */
  advance(seconds: number, worldGravity: Vector, warn: (message: string) => void): void {
    const { id, stepRate } = this.model;
    const endsOnTime = this.stepper.isAdaptive && stepRate === null;
    let steps = Infinity;
    let timeLeft = endsOnTime ? seconds / this.secondsPerUnit : Infinity;
    if (!endsOnTime) {
      const owed = this.owed + seconds / (this.secondsPerUnit * this.stepper.stepLength);
      steps = Math.floor(owed + ROUNDING);
      this.owed = owed - steps < ROUNDING ? 0 : owed - steps;
      if (steps === 0) return;
    }
    const duration = endsOnTime ? timeLeft : steps * this.stepper.stepLength;
    const onLoss = (massId: number): void =>
      warn(`springModel ${id}: mass ${massId} blew up and was removed; a shorter timeStep may keep it`);
    let loads = this.loads(worldGravity, duration);
    const fastest = followsXSpringies(this.model) ? Infinity : RUNAWAY_SPEED / this.speedUnit;
    const parts = this.count + this.model.springs.length / 2;
    const mostSteps = Math.min(MOST_STEPS, Math.ceil(MOST_WORK / parts));
    for (let taken = 0; taken < steps && timeLeft > 0; taken++) {
      if (taken === mostSteps) {
        warn(`springModel ${id} runs slow: it needs more than ${mostSteps} steps in each of the world's`);
        break;
      }
      const { stepper } = this;
      timeLeft -= stepper.integrate(loads, timeLeft);
      this.stepper = stepper.settle(fastest, onLoss);
      if (this.stepper !== stepper) loads = this.loads(worldGravity, duration);
      if (this.stepper.isCrowded) {
        warn(`springModel ${id} runs slow, and misses collisions: too many of its masses lie in one place`);
        break;
      }
    }
    this.impulses.clear();
  }

  private modelGravity(worldGravity: Vector): Vector {
    const { gravity, gravityStrength, gravityDirection } = this.model;
    if (gravity === "off") return ORIGIN;
    if (gravity === "world") return scale(worldGravity, this.secondsPerUnit / this.speedUnit);
    const angle = (gravityDirection * Math.PI) / 180;
    return [gravityStrength * sin(angle), -gravityStrength * cos(angle)];
  }

  private loads(worldGravity: Vector, duration: number): Loads {
    const { masses, massIds, kilogramsPerUnit } = this.model;
    const unit = kilogramsPerUnit * this.speedUnit * duration;
    const acceleration = (mass: number, axis: number): number =>
      (this.impulses.get(massIds[mass]) ?? ORIGIN)[axis] / (masses[mass] * unit);
    const accelerations =
      this.impulses.size === 0
        ? undefined
        : new Float64Array(2 * this.count).map((_, index) => acceleration(index >> 1, index & 1));
    return { gravity: this.modelGravity(worldGravity), accelerations, mouseSpring: this.mouseSpring() };
  }

  private mouseSpring(): MouseSpring | undefined {
    const { mouseJoint, model, stepper } = this;
    const mass = mouseJoint ? model.massIds.indexOf(mouseJoint.massId) : -1;
    if (!mouseJoint || mass < 0) return undefined;
    const stable = stepper.isAdaptive ? Infinity : STABLE_MOUSE_TURN / stepper.stepLength;
    const frequency = Math.min(MOUSE_FREQUENCY * model.secondsPerUnit, stable);
    return {
      mass,
      target: worldToModel(model, mouseJoint.target),
      frequency,
      reach: MOUSE_REACH / model.metresPerUnit,
    };
  }

  hash(hasher: Hasher): void {
    hasher.numbers(this.stepper.state);
    hasher.numbers([this.stepper.stepLength, this.owed]);
  }

  snapshot(): SpringSnapshot {
    const { masses, state, stepLength } = this.stepper;
    const { owed, mouseJoint } = this;
    return { masses, state: state.slice(), stepLength, owed, impulses: new Map(this.impulses), mouseJoint };
  }

  static restore({ masses, state, stepLength, owed, impulses, mouseJoint }: SpringSnapshot): SpringSolver {
    const solver = new SpringSolver(new Stepper(masses, state.slice()));
    solver.stepper.stepLength = stepLength;
    solver.owed = owed;
    solver.impulses = new Map(impulses);
    solver.mouseJoint = mouseJoint;
    return solver;
  }
}
