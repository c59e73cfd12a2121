import type { Hasher } from "../../../base/hash.ts";
import { distance, dot, normalize, subtract, toLocal, type Vector } from "../../../base/vector.ts";
import { planRemoval } from "../../../scene/edits.ts";
import { readEntity } from "../../../scene/entities.ts";
import { isAttachment } from "../../../scene/kinds/attachments.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { isJoint } from "../../../scene/kinds/joints.ts";
import { rigidKinds } from "../../../scene/kinds/rigid-kinds.ts";
import { isShape, type Shape } from "../../../scene/kinds/shapes.ts";
import { type Json, saveNumber } from "../../../scene/property.ts";
import { gravityOf, type Settings, stepSeconds } from "../../../scene/settings.ts";
import { massOf, shapeContains } from "../../../scene/shape-geometry.ts";
import type { Input } from "../../../scene/values.ts";
import { adhere } from "../../../solvers/rigid/adhesion.ts";
import { displacedAir, loadWithAir } from "../../../solvers/rigid/air.ts";
import { attract, attractionEnergy } from "../../../solvers/rigid/attraction.ts";
import type { Part } from "../../../solvers/rigid/body.ts";
import type { PartState } from "../../../solvers/rigid/body-states.ts";
import { pullCord } from "../../../solvers/rigid/pulleys.ts";
import { firstCrossing } from "../../../solvers/rigid/rays.ts";
import { type RigidSnapshot, RigidSolver } from "../../../solvers/rigid/solver.ts";
import { updated } from "../../../solvers/rigid/structure.ts";
import { extendTrail } from "../../../solvers/rigid/trails.ts";
import { isActive, type Keys, NO_KEYS, wasPressed } from "../../keys.ts";
import { convertShape } from "../conversions.ts";
import type { Matter, RayHit, StepContext, Totals } from "../matter.ts";
import { applyControls, boundKeysOf } from "./controls.ts";
import { cut } from "./cutting.ts";
import { drawRigid } from "./drawing.ts";
import { noticeBreaks, noticeContacts, noticeLaserHits } from "./events.ts";
import { mirror } from "./mirroring.ts";
import type { RigidPicture } from "./picture.ts";
import { type Extras, GROUND_ID, isBusy, poseOfAttachment, Roster } from "./roster.ts";

/** With no bounce of its own, it leaves each shape its own restitution. */
const GROUND = readEntity(
  { kind: "plane", restitution: 0, layers: -1, immortal: true },
  GROUND_ID,
  () => {},
) as Shape;

/** Seconds. Summed steps fall short of a whole time to live by less than this. */
const ROUNDING = 1e-9;

/** What the solver does not hold. */
interface Kept {
  extras: Extras;
  /** Seconds left, for what has a finite time to live. */
  readonly lives: Map<number, number>;
  readonly trails: Map<number, number[]>;
  /** Kept by shape until the step, since an edit in between may give the shape a new body. */
  readonly pushes: {
    readonly id: number;
    readonly force: Vector;
    readonly torque: number;
    readonly point: Vector | undefined;
  }[];
  /** As of the last step. */
  keys: Keys;
  time: number;
}

function copyOf(kept: Kept): Kept {
  const trails = new Map([...kept.trails].map(([id, trail]) => [id, trail.slice()]));
  return { ...kept, lives: new Map(kept.lives), trails, pushes: [...kept.pushes] };
}

interface RigidMatterSnapshot {
  readonly solver: RigidSnapshot;
  readonly kept: Kept;
}

export class RigidMatter implements Matter<RigidMatterSnapshot, RigidPicture> {
  readonly kinds = rigidKinds.map(({ name }) => name);
  private kept: Kept = {
    extras: new Map(),
    lives: new Map(),
    trails: new Map(),
    pushes: [],
    keys: NO_KEYS,
    time: 0,
  };
  /** By killers, in the step that is under way. */
  private readonly killed: number[] = [];
  private known: Roster | undefined;

  constructor(readonly solver: RigidSolver) {}

  private get roster(): Roster {
    const { structure } = this.solver;
    const { extras } = this.kept;
    if (this.known?.structure !== structure || this.known.extras !== extras)
      this.known = new Roster(structure, extras);
    return this.known;
  }

  apply(put: readonly Entity[], removed: readonly number[]): void {
    const { kept } = this;
    this.solver.apply({ shapes: put.filter(isShape), joints: put.filter(isJoint), removed });
    const extras = put.filter((each) => isAttachment(each) || each.kind === "group" || isShape(each));
    const isIdle = (each: Entity): boolean => isShape(each) && !isBusy(each);
    const gone = [...removed, ...extras.filter(isIdle).map(({ id }) => id)];
    kept.extras = updated(
      kept.extras,
      extras.filter((each) => !isIdle(each)),
      gone,
    );
    for (const id of removed) for (const map of [kept.lives, kept.trails]) map.delete(id);
    for (const entity of put) {
      if ("timeToLive" in entity && entity.timeToLive < Infinity)
        kept.lives.set(entity.id, entity.timeToLive);
      else kept.lives.delete(entity.id);
    }
  }

  configure(settings: Settings): void {
    const { groundPlane } = settings;
    this.solver.configure(settings);
    if (groundPlane === this.solver.structure.shapes.has(GROUND_ID)) return;
    this.apply(groundPlane ? [GROUND] : [], groundPlane ? [] : [GROUND_ID]);
  }

  beforeStep(context: StepContext): void {
    const { settings, keys } = context;
    const { solver, roster } = this;
    const seconds = stepSeconds(settings);
    for (const { id, force, torque, point } of this.kept.pushes.splice(0)) {
      const body = solver.structure.parts.get(id)?.body;
      if (!body) continue;
      solver.applyForceAt(body, force, point ?? solver.states.motion(body).position, "applied");
      solver.applyForce(body, 0, 0, torque, "applied");
    }
    applyControls(solver, roster, keys);
    for (const { part, shape } of settings.air ? roster.moving : roster.damped)
      loadWithAir(solver.states, part, shape, settings, seconds);
    attract(solver, roster.attractors, seconds);
    for (const shape of roster.adhesive) adhere(solver, shape);
    for (const pulley of roster.pulleys) pullCord(solver, pulley, seconds);
  }

  solve(context: StepContext): void {
    const { solver, roster } = this;
    solver.step(
      stepSeconds(context.settings),
      (binding) => isActive(context.keys, binding),
      () => {
        for (const id of noticeContacts(solver, roster, context)) this.killed.push(id);
      },
    );
  }

  afterStep(context: StepContext): void {
    const { solver, roster, kept } = this;
    const seconds = stepSeconds(context.settings);
    [kept.keys, kept.time] = [context.keys, context.time + seconds];
    for (const pen of roster.pens) {
      if (!kept.trails.has(pen.id)) kept.trails.set(pen.id, []);
      extendTrail(kept.trails.get(pen.id) ?? [], pen, poseOfAttachment(solver, pen).position, kept.time);
    }
    const pressed = (name: "destroyKey" | "mirrorKey"): number[] =>
      roster.keyed.filter((item) => wasPressed(context.keys, item[name])).map(({ id }) => id);
    const ended = [
      ...this.killed.splice(0),
      ...noticeBreaks(solver, roster, context),
      ...pressed("destroyKey"),
    ];
    for (const [id, left] of kept.lives) {
      kept.lives.set(id, Math.max(0, left - seconds));
      if (left - seconds < ROUNDING) ended.push(id);
    }
    solver.freeLodgedShapes();
    for (const [id, ray] of noticeLaserHits(solver, this.roster, context))
      cut(context.find(id) as Shape, ray, context);
    const mirrored = pressed("mirrorKey");
    if (mirrored.length > 0) mirror(new Set(mirrored), this.roster.layout, context);
    if (ended.length === 0) return;
    const change = planRemoval(ended, context);
    for (const id of change.removed) context.emit({ type: "death", id });
    context.commit(change);
  }

  act(entity: Entity, action: Input, context: StepContext): number[] {
    return convertShape(entity, action, context);
  }

  applyForce(id: number, force: Vector, torque: number, point?: Vector): void {
    this.kept.pushes.push({ id, force, torque, point });
  }

  /** A ray passes out of the shapes that it starts in. The ground is hit as `GROUND_ID`. */
  castRay(from: Vector, to: Vector): RayHit | undefined {
    const ray = { origin: from, direction: normalize(subtract(to, from)) };
    const hit = firstCrossing(this.solver, ray, distance(from, to), (_, isEntering) => isEntering);
    return hit && { id: hit.shape.id, point: hit.point, normal: hit.normal, distance: hit.distance };
  }

  boundKeys(): (readonly [key: string, effect: string])[] {
    return boundKeysOf(this.roster);
  }

  private stateOf(id: number): PartState {
    return this.solver.states.ofPart(this.solver.structure.parts.get(id) as Part);
  }

  read(entity: Entity): Entity {
    const timeToLive = this.kept.lives.get(entity.id);
    const aged = timeToLive === undefined ? entity : ({ ...entity, timeToLive } as Entity);
    return isShape(aged) ? { ...aged, ...this.stateOf(aged.id) } : aged;
  }

  report(entity: Entity): Record<string, Json> {
    if (isShape(entity)) return { ...this.stateOf(entity.id), mass: saveNumber(massOf(entity)) };
    if (isAttachment(entity)) return { ...poseOfAttachment(this.solver, entity) };
    if (!isJoint(entity)) return {};
    const [a, b] = this.solver.anchorsOf(entity);
    if (entity.kind === "pulley") return { length: distance(a, entity.wheelA) + distance(b, entity.wheelB) };
    return entity.kind === "hinge" || entity.kind === "fixjoint"
      ? { gap: distance(a, b) }
      : { length: distance(a, b) };
  }

  /** K = ½·m·|v|² + ½·I·ω²      U = −(m − displaced air)·g·x + ½·k·(|s| − L)² + attraction */
  addTotals(totals: Totals, settings: Settings): void {
    const { states, structure } = this.solver;
    const gravity = gravityOf(settings);
    for (const body of structure.bodies.values()) {
      if (body.isStatic) continue;
      const { position, velocity, spin } = states.motion(body);
      totals.momentumX += body.mass * velocity[0];
      totals.momentumY += body.mass * velocity[1];
      totals.kinetic += (body.mass * dot(velocity, velocity) + body.inertia * spin * spin) / 2;
      totals.potential -= body.gravityShare * body.mass * dot(gravity, position);
    }
    for (const { part, shape } of this.roster.moving)
      totals.potential +=
        displacedAir(shape, settings) * dot(gravity, states.toWorld(part.body, part.center));
    for (const { joint } of structure.builtJoints.values()) {
      if (joint.kind !== "spring" || joint.stiffness === Infinity) continue;
      const stretch = distance(...this.solver.anchorsOf(joint)) - (joint.length ?? 0);
      totals.potential += (joint.stiffness * stretch * stretch) / 2;
    }
    totals.potential += attractionEnergy(this.solver, this.roster.attractors);
  }

  pick(point: Vector, tolerance: number): number | undefined {
    const shapeAt = (probe: Vector) =>
      this.roster.layout.findLast(
        (item) => isShape(item) && shapeContains(item, toLocal(this.stateOf(item.id), probe)),
      );
    const [x, y] = point;
    const probes: Vector[] = [
      point,
      [x, y + tolerance],
      [x - tolerance, y],
      [x + tolerance, y],
      [x, y - tolerance],
    ];
    for (const probe of probes) {
      const shape = shapeAt(probe);
      if (shape) return shape.id;
    }
    return undefined;
  }

  grab(id: number, point: Vector): void {
    this.solver.grab(id, point);
  }

  get isHolding(): boolean {
    return this.solver.mouseJoint !== undefined;
  }

  drag(target: Vector): void {
    this.solver.drag(target);
  }

  release(): void {
    this.solver.release();
  }

  draw(): RigidPicture {
    return drawRigid(this.solver, this.roster, this.kept);
  }

  hash(hasher: Hasher): void {
    this.solver.hash(hasher);
  }

  snapshot(previous?: RigidMatterSnapshot): RigidMatterSnapshot {
    return { solver: this.solver.snapshot(previous?.solver), kept: copyOf(this.kept) };
  }

  restore(snapshot: RigidMatterSnapshot): void {
    this.solver.restore(snapshot.solver);
    this.kept = copyOf(snapshot.kept);
  }
}

export async function createRigidMatter(): Promise<RigidMatter> {
  return new RigidMatter(await RigidSolver.create());
}
