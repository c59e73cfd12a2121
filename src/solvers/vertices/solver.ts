import { constants } from "#generated/vertices-kernel";
import { type Bounds, NO_BOUNDS } from "../../base/bounds.ts";
import type { Hasher } from "../../base/hash.ts";
import { copyPages, type PagedCopy, restorePages } from "../../base/paged-copy.ts";
import type { Random } from "../../base/random.ts";
import { ORIGIN, scale, type Vector } from "../../base/vector.ts";
import { AIR_PRESSURE } from "../../scene/air-state.ts";
import type { Census } from "../../scene/census.ts";
import { gravityOf, type Settings, stepSeconds } from "../../scene/settings.ts";
import { type Cluster, ownerOf, type Placement, vertexMassOf } from "./arrangement.ts";
import { agedBlasts } from "./blasts.ts";
import { type Break, breakRods, brokenTest, type RodLoads, rodLoads } from "./breakage.ts";
import { findContacts, type VertexContact, waterTouching } from "./contacts.ts";
import { Contents, type VertexStatus } from "./contents.ts";
import { Forces } from "./forces.ts";
import { addAirOnChambers, amountsOf, burstChambers } from "./gas.ts";
import { VertexKernel } from "./kernel.ts";
import { allStrains } from "./materials.ts";
import { pull, takeHold } from "./mouse-joint.ts";
import { type FaceContact, Proxies } from "./proxies.ts";
import { KernelJoints, type Rigged } from "./rigging.ts";
import { Sleep, type SleepSnapshot } from "./sleep.ts";
import { DROP_WORDS, EXPOSURE_WORD } from "./staging.ts";
import { beginStep, finishStep, type Work } from "./step.ts";
import { TangleTable } from "./tangle-table.ts";
import { enforceEdge } from "./universe.ts";

/** m/s². A joint that is loaded no more than by its heavier end at this acceleration closes a gap at full speed. */
const GENTLE_ACCELERATION = 10;

export type { VertexStatus };

/** For each object: the left, bottom, right and top of its vertices, and a bound on their speed. */
export const EXTENT_NUMBERS = 5;

export interface VertexSnapshot {
  readonly status: VertexStatus;
  readonly sleep: SleepSnapshot;
  readonly lasting: PagedCopy;
  readonly exemptionCount: number;
}

export interface StepConditions {
  readonly settings: Settings;
  readonly random: Random;
  readonly census: Census;
}

/** Vertices and water, what holds and drives them, and their contacts with each other and with proxies. */
export class VertexSolver {
  readonly proxies: Proxies;
  readonly joints: KernelJoints;
  readonly tangles: TangleTable;
  readonly work: Work = { iterations: 0, collisionMs: 0, rodMs: 0 };
  readonly sleep: Sleep;
  /** It rises whenever a position or a velocity may have changed. */
  revision = 0;
  private readonly contents: Contents;
  // These three last only from the start of a step to its end.
  private gathered: Forces | undefined;
  private reach: Bounds = NO_BOUNDS;
  private readonly scorched = new Set<number>();

  private constructor(private readonly kernel: VertexKernel) {
    this.proxies = new Proxies(kernel);
    this.joints = new KernelJoints(kernel);
    this.tangles = new TangleTable(kernel);
    this.sleep = new Sleep(kernel);
    this.contents = new Contents(kernel, this.joints, this.sleep);
  }

  static async create(threads: number): Promise<VertexSolver> {
    return new VertexSolver(await VertexKernel.load(threads));
  }

  get status(): VertexStatus {
    return this.contents.status;
  }

  get count(): number {
    return this.status.arrangement.sizes.vertices;
  }

  /** How many of them are awake. */
  get awakeCount(): number {
    if (this.count === 0) return 0;
    this.kernel.listWork();
    return this.kernel.state.awakeCount;
  }

  /** About how many searches for contacts the last step took. */
  get passes(): number {
    return Math.round(this.kernel.state.stepSeconds / this.kernel.state.passSeconds);
  }

  /** x, y of every vertex: a view that is valid until the next step or edit. */
  get positions(): Float32Array {
    return this.kernel.floats("positions", 2 * this.count);
  }

  get velocities(): Float32Array {
    return this.kernel.floats("velocities", 2 * this.count);
  }

  get inverseMasses(): Float32Array {
    return this.kernel.floats("inverseMasses", this.count);
  }

  get layers(): Int32Array {
    return this.kernel.integers("layers", this.count);
  }

  /** For each vertex, the first of all that rods and sticks connect it to. */
  get components(): Int32Array {
    return this.kernel.integers("components", this.count);
  }

  /** Whether a vertex has a rod or a stick. */
  isLinked(vertex: number): boolean {
    return this.kernel.integers("groups", this.count)[vertex] >= constants.FIRST_STICK_GROUP;
  }

  extents(): Float32Array {
    const { ordered } = this.status.arrangement;
    const extents = new Float32Array(EXTENT_NUMBERS * ordered.length);
    const found = this.kernel.floats("extent", EXTENT_NUMBERS);
    for (const [index, { firstVertex, vertexCount }] of ordered.entries()) {
      this.kernel.exports.measureRun(firstVertex, firstVertex + vertexCount);
      for (let number = 0; number < EXTENT_NUMBERS; number++)
        extents[EXTENT_NUMBERS * index + number] = found[number];
    }
    return extents;
  }

  /** The forces of the step that is under way. Nothing may be edited between adding to them and `beginStep`. */
  get forces(): Forces {
    this.gathered ??= new Forces(this.kernel, this.count);
    return this.gathered;
  }

  /** Writes how much of each particle of water was open to the air in the last step. Water comes last in `exposures`. */
  readExposures(exposures: Float32Array): void {
    const { vertices, particles } = this.status.arrangement.sizes;
    const drops = this.kernel.floats("drops", DROP_WORDS * particles);
    for (let particle = 0; particle < particles; particle++)
      exposures[vertices - particles + particle] = drops[DROP_WORDS * particle + EXPOSURE_WORD];
  }

  /** N/m with which a spring is solved, if it is on a vertex. */
  stiffnessOf(spring: number): number | undefined {
    const joint = this.status.rigging.jointOfId.get(spring);
    return joint === undefined ? undefined : this.joints.at(joint).solvedStiffness;
  }

  /** Sets off the explosive sticks at a vertex, at the end of the step. */
  scorch(vertex: number): void {
    this.scorched.add(vertex);
  }

  /** Tells whether a rod, counted through all objects, has broken. */
  get isBroken(): (rod: number) => boolean {
    return brokenTest(this.kernel, this.status.arrangement);
  }

  rodLoads(settings: Settings): RodLoads {
    return rodLoads(this.kernel, this.status.arrangement, this.status.cables, settings);
  }

  update(changes: Partial<VertexStatus>): void {
    this.contents.update(changes);
  }

  apply(put: readonly (Cluster | Rigged)[], removed: readonly number[]): void {
    this.revision++;
    this.contents.apply(put, removed);
  }

  /** The object as it is now. */
  read(id: number): Cluster {
    return this.contents.read(id);
  }

  private placementOf(id: number): Placement {
    return this.status.arrangement.placements.get(id) as Placement;
  }

  /** Starts a step, and returns bounds on where proxies are needed. Add those, then call `finishStep`. */
  beginStep({ settings, random, census }: StepConditions, addForces: (forces: Forces) => void): Bounds {
    const { kernel } = this;
    const { rigging, mouseJoint, blasts } = this.status;
    const [seconds, gravity] = [stepSeconds(settings), gravityOf(settings)];
    if (mouseJoint) {
      pull(kernel, this.placementOf(mouseJoint.object).firstVertex, mouseJoint, seconds);
      this.revision++;
    }

    const { forces } = this;
    this.gathered = undefined;
    addForces(forces);
    if (settings.air) addAirOnChambers(kernel, this.status.arrangement, forces, settings);
    forces.addHeat(rigging, settings.air ? scale(gravity, -1) : ORIGIN, seconds, random);
    this.update({ blasts: agedBlasts(blasts, seconds), cableLoads: undefined });

    kernel.state.airPressure = settings.air || census.atmospheres > 0 ? AIR_PRESSURE : 0;
    kernel.state.viscosity = settings.waterViscosity;
    this.proxies.clear(0);
    this.reach = beginStep(kernel, seconds, gravity);
    return this.reach;
  }

  /** `faces` are the contacts with cells. */
  finishStep(settings: Settings, faces: readonly FaceContact[], afterSearch: () => void): void {
    this.revision++;
    this.sleep.beginStep(this.status.arrangement, this.status.rigging, settings, faces, this.proxies);
    finishStep(
      this.kernel,
      this.status.arrangement,
      stepSeconds(settings),
      settings.multithreading,
      this.proxies.fastest,
      this.work,
      () => {
        for (const face of faces) this.proxies.addContact(face);
        afterSearch();
      },
    );
  }

  /** Ends a joint on a proxy for this step, at `arm` from its centre of mass. */
  endOnProxy(index: number, proxy: number, arm: Vector): void {
    const joint = this.joints.at(index);
    [joint.proxy, joint.x, joint.y] = [proxy, ...arm];
    const record = this.proxies.at(proxy);
    record.isTouched = 1;
    const { object, vertexCount } = ownerOf(this.status.arrangement, joint.a);
    const masses = [vertexCount * vertexMassOf(object), 1 / record.inverseMass].filter(Number.isFinite);
    joint.gentleLoad = GENTLE_ACCELERATION * Math.max(0, ...masses);
  }

  // What follows is for the end of a step, before any edit.

  /** Call it once the proxies have been moved to where their real bodies went. */
  keepOutsideProxies(): void {
    this.revision++;
    this.kernel.exports.keepOutside(true);
  }

  /** Lets what has come to rest fall asleep. */
  rest(settings: Settings): void {
    const { kernel, proxies } = this;
    this.revision++;
    this.sleep.endStep(settings, () =>
      findContacts(kernel, this.status.arrangement, proxies, this.velocities),
    );
  }

  breakRods(settings: Settings): Break[] {
    const { arrangement, cables, damaged, blasts } = this.status;
    const breaks = breakRods(this.kernel, arrangement, cables, settings, this.scorched);
    this.scorched.clear();
    if (breaks.length > 0) {
      burstChambers(this.kernel, arrangement, this.isBroken);
      this.update({
        damaged: new Set([...damaged, ...breaks.map(({ object }) => object)]),
        blasts: [...blasts, ...breaks.flatMap(({ blast }) => blast ?? [])],
      });
    }
    return breaks;
  }

  /** The springs, pins, anchors and slots that are loaded past a force, each with its first vertex's place. */
  overloadedJoints(force: number): { readonly id: number; readonly point: Vector }[] {
    const { positions } = this;
    return this.status.rigging.joints
      .filter((_, index) => this.joints.at(index).load > force)
      .map(({ constraint, a }) => ({ id: constraint.id, point: [positions[2 * a], positions[2 * a + 1]] }));
  }

  /** The vertices that are impossibly fast or far away, or whose numbers are not finite. */
  runaways(): number[] {
    const { findRunaway } = this.kernel.exports;
    const vertices: number[] = [];
    for (let vertex = findRunaway(0); vertex >= 0; vertex = findRunaway(vertex + 1)) vertices.push(vertex);
    return vertices;
  }

  /** Returns the vertices that have left the universe and are to be removed. */
  enforceEdge(settings: Settings): number[] {
    this.revision++;
    return enforceEdge(this.kernel, this.reach, settings, stepSeconds(settings));
  }

  contacts(velocitiesBefore: Float32Array): VertexContact[] {
    const awake = findContacts(this.kernel, this.status.arrangement, this.proxies, velocitiesBefore);
    return awake.concat(this.sleep.contacts());
  }

  waterTouching(owners: ReadonlySet<number>): number[] {
    return owners.size > 0 ? waterTouching(this.kernel, owners) : [];
  }

  grab(id: number, point: Vector): void {
    const placement = this.status.arrangement.placements.get(id);
    if (!placement?.vertexCount || vertexMassOf(placement.object) === Infinity) return;
    const held = takeHold(this.kernel, placement.firstVertex, placement.vertexCount, point);
    this.update({ mouseJoint: { object: id, held, target: point } });
  }

  hash(hasher: Hasher): void {
    hasher.words(this.kernel.integers("positions", 2 * this.count));
    hasher.words(this.kernel.integers("velocities", 2 * this.count));
    hasher.words(new Int32Array(allStrains(this.kernel, this.status.arrangement).buffer));
    for (const amount of amountsOf(this.kernel, this.status.arrangement).values())
      if (amount > 0) hasher.number(amount);
  }

  snapshot(previous?: VertexSnapshot): VertexSnapshot {
    const { status } = this;
    const { memory, lastingStart, lastingEnd, state } = this.kernel;
    const lasting = copyPages(memory.buffer, lastingStart, lastingEnd - lastingStart, previous?.lasting);
    return { status, sleep: this.sleep.snapshot(), lasting, exemptionCount: state.exemptionCount };
  }

  restore({ status, sleep, lasting, exemptionCount }: VertexSnapshot): void {
    const { kernel } = this;
    this.sleep.restore(sleep);
    // A world of shapes alone may be reset thousands of times a second.
    if (status.arrangement.sizes.vertices === 0 && this.contents.isAt(status)) return;
    kernel.layOut(status.arrangement.sizes, status.arrangement.room);
    kernel.relist();
    restorePages(lasting, kernel.memory.buffer, kernel.lastingStart);
    Object.assign(kernel.state, { jointCount: status.rigging.joints.length, exemptionCount });
    kernel.state.cableCount = status.cables.length;
    this.revision++;
    this.contents.restore(status);
  }

  dispose(): void {
    this.kernel.pool.dispose();
  }
}
