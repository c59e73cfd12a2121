import { type Bounds, NO_BOUNDS } from "../../base/bounds.ts";
import type { ForceQuestion } from "../../base/force-question.ts";
import type { Hasher } from "../../base/hash.ts";
import { copyPages, type PagedCopy, restorePages } from "../../base/paged-copy.ts";
import type { Random } from "../../base/random.ts";
import { ORIGIN, scale, type Vector } from "../../base/vector.ts";
import { AIR_PRESSURE } from "../../scene/air-state.ts";
import type { Census } from "../../scene/census.ts";
import { gravityOf, type Settings, stepSeconds } from "../../scene/settings.ts";
import { withoutLinks } from "../../scene/vertex-parts.ts";
import {
  type Arrangement,
  arrange,
  type Cluster,
  isCluster,
  ownerOf,
  type Placement,
  vertexMassOf,
} from "./arrangement.ts";
import { agedBlasts, type StickBlast } from "./blasts.ts";
import { type Break, breakRods, brokenTest, type RodLoads, rodLoads } from "./breakage.ts";
import { type Cable, findCables, loadsOf, uploadCables } from "./cables.ts";
import { chargeEnergy } from "./charge-energy.ts";
import { findContacts, type VertexContact, waterTouching } from "./contacts.ts";
import { Forces, meanOf, treeOf } from "./forces.ts";
import { addAirOnChambers, amountsOf, burstChambers, pressureIn } from "./gas.ts";
import { VertexKernel } from "./kernel.ts";
import { allStrains, withStrains } from "./materials.ts";
import { type MouseJoint, pull, takeHold } from "./mouse-joint.ts";
import { Proxies } from "./proxies.ts";
import { KernelJoints, NO_VERTEX, type Rigged, type Rigging, rig } from "./rigging.ts";
import { beginStep, finishStep, type Work } from "./step.ts";
import { enforceEdge } from "./universe.ts";
import { DROP_WORDS, EXPOSURE_WORD, upload } from "./upload.ts";

/** m/s². A joint that is loaded no more than by its heavier end at this acceleration closes a gap at full speed. */
const GENTLE_ACCELERATION = 10;

/** All that the solver keeps outside the kernel's memory. It is replaced, never changed. */
export interface VertexStatus {
  readonly arrangement: Arrangement;
  readonly rigging: Rigging;
  readonly cables: readonly Cable[];
  readonly mouseJoint: MouseJoint | undefined;
  /** The objects with rods that have broken, and that still lie in the kernel. */
  readonly damaged: ReadonlySet<number>;
  readonly blasts: readonly StickBlast[];
}

export interface VertexSnapshot {
  readonly status: VertexStatus;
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
  readonly work: Work = { iterations: 0, collisionMs: 0, rodMs: 0 };
  status: VertexStatus;
  // These three last only from the start of a step to its end.
  private gathered: Forces | undefined;
  private reach: Bounds = NO_BOUNDS;
  private readonly scorched = new Set<number>();

  private constructor(private readonly kernel: VertexKernel) {
    this.proxies = new Proxies(kernel);
    this.joints = new KernelJoints(kernel);
    const arrangement = arrange([], 0);
    const rigging = rig(new Map(), arrangement);
    this.status = { arrangement, rigging, cables: [], mouseJoint: undefined, damaged: new Set(), blasts: [] };
    kernel.layOut(arrangement.sizes);
  }

  static async create(threads: number): Promise<VertexSolver> {
    return new VertexSolver(await VertexKernel.load(threads));
  }

  get count(): number {
    return this.status.arrangement.sizes.vertices;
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

  /** The forces of the step that is under way. Nothing may be edited between adding to them and `beginStep`. */
  get forces(): Forces {
    this.gathered ??= new Forces(this.kernel);
    return this.gathered;
  }

  /** Writes how much of each particle of water was open to the air in the last step. Water comes last in `exposures`. */
  readExposures(exposures: Float32Array): void {
    const { vertices, particles } = this.status.arrangement.sizes;
    const drops = this.kernel.floats("drops", DROP_WORDS * particles);
    for (let particle = 0; particle < particles; particle++)
      exposures[vertices - particles + particle] = drops[DROP_WORDS * particle + EXPOSURE_WORD];
  }

  /** The charges' forces in a step of this length, for something else to work out. */
  chargeQuestion(seconds: number): ForceQuestion | undefined {
    const { charges } = this.status.rigging;
    return charges.vertices.length > 0
      ? charges.question(charges.midway(this.positions, this.velocities, seconds))
      : undefined;
  }

  /** Joules between the charges, counted from when they are far apart. */
  get chargeEnergy(): number {
    const { charges } = this.status.rigging;
    return charges.vertices.length > 0
      ? chargeEnergy(treeOf(this.kernel, charges).nodesAt(this.positions))
      : 0;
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
    this.status = { ...this.status, ...changes };
  }

  /** An edit of constraints alone leaves the vertices and rods where they lie. */
  apply(put: readonly (Cluster | Rigged)[], removed: readonly number[]): void {
    const { arrangement: old, rigging: oldRigging } = this.status;
    const constraints = new Map(oldRigging.constraints);
    for (const id of removed) constraints.delete(id);
    for (const entity of put) if (!isCluster(entity)) constraints.set(entity.id, entity);
    const clusters = put.filter(isCluster);
    const cableLoads = loadsOf(this.kernel, this.status.cables);
    const savedJoints = this.joints.save(oldRigging);
    if (
      clusters.length > 0 ||
      removed.some((id) => old.placements.has(id)) ||
      constraints.size > old.sizes.joints
    )
      this.rearrange(clusters, removed, 2 * constraints.size);
    // A pin or anchor whose object has been moved must close its gap gently, as a new one does.
    const edited = new Set<number | null>(clusters.map(({ id }) => id));
    for (const constraint of savedJoints.keys())
      if (edited.has(constraint.a) || ("b" in constraint && edited.has(constraint.b)))
        savedJoints.delete(constraint);
    const rigging = rig(constraints, this.status.arrangement);
    this.joints.upload(rigging, this.status.arrangement, savedJoints);
    const held = new Set(rigging.joints.flatMap(({ a, b, c }) => [a, b, c]));
    held.delete(NO_VERTEX);
    // Gas is a heavy load too. A ring that holds it is a cable from one of its vertices round to the same.
    for (const { edges } of this.status.arrangement.chambers.values()) held.add(edges[0]);
    const cables = findCables(this.status.arrangement, held, this.isBroken);
    uploadCables(this.kernel, cables, cableLoads);
    this.update({ rigging, cables });
  }

  private rearrange(put: readonly Cluster[], removed: readonly number[], joints: number): void {
    const { arrangement: old, damaged, mouseJoint } = this.status;
    const clusters = new Map(
      old.ordered.map((placement) => [placement.object.id, withStrains(this.kernel, old, placement)]),
    );
    for (const id of removed) clusters.delete(id);
    const edited = new Set(put.map(({ id }) => id));
    for (const id of damaged) if (clusters.has(id) && !edited.has(id)) clusters.set(id, this.read(id));
    for (const cluster of put) clusters.set(cluster.id, cluster);
    const arrangement = arrange([...clusters.values()], joints);
    upload(this.kernel, old, arrangement, edited);
    const heldCount = ({ placements }: Arrangement) =>
      mouseJoint && placements.get(mouseJoint.object)?.vertexCount;
    this.update({
      arrangement,
      damaged: new Set(),
      // Blasts age in the steps of the kernel, which takes none when it is empty.
      ...(arrangement.sizes.vertices === 0 && { blasts: [] }),
      mouseJoint: heldCount(arrangement) === heldCount(old) ? mouseJoint : undefined,
    });
  }

  /** The object as it is now. */
  read(id: number): Cluster {
    const { arrangement } = this.status;
    const placement = this.placementOf(id);
    const { firstVertex, vertexCount, firstRod } = placement;
    const object = withStrains(this.kernel, arrangement, placement);
    const own = (all: Float32Array) =>
      new Float64Array(all.subarray(2 * firstVertex, 2 * (firstVertex + vertexCount)));
    const unlessZero = (values: Float64Array) =>
      values.some((value) => value !== 0) ? values : new Float64Array();
    const velocities = own(this.velocities);
    if (object.kind === "water")
      return { ...object, particles: own(this.positions), velocities: unlessZero(velocities) };
    const velocity = meanOf(velocities);
    for (let index = 0; index < velocities.length; index++) velocities[index] -= velocity[index & 1];
    const moved = {
      ...object,
      vertices: own(this.positions),
      velocity,
      velocities: unlessZero(velocities),
      pressure: pressureIn(this.kernel, arrangement, id),
    };
    const { isBroken } = this;
    return this.status.damaged.has(id) ? withoutLinks(moved, (link) => isBroken(firstRod + link)) : moved;
  }

  private placementOf(id: number): Placement {
    return this.status.arrangement.placements.get(id) as Placement;
  }

  /** Starts a step, and returns bounds on where proxies are needed. Add those, then call `finishStep`. */
  beginStep({ settings, random, census }: StepConditions, addForces: (forces: Forces) => void): Bounds {
    const { kernel } = this;
    const { rigging, mouseJoint, blasts } = this.status;
    const [seconds, gravity] = [stepSeconds(settings), gravityOf(settings)];
    if (mouseJoint) pull(kernel, this.placementOf(mouseJoint.object).firstVertex, mouseJoint, seconds);

    const { forces } = this;
    this.gathered = undefined;
    forces.addCharges(rigging, seconds);
    addForces(forces);
    if (settings.air) addAirOnChambers(kernel, this.status.arrangement, forces, settings);
    forces.addHeat(rigging, settings.air ? scale(gravity, -1) : ORIGIN, seconds, random);
    if (blasts.length > 0) this.update({ blasts: agedBlasts(blasts, seconds) });

    kernel.state.airPressure = settings.air || census.atmospheres > 0 ? AIR_PRESSURE : 0;
    kernel.state.viscosity = settings.waterViscosity;
    this.proxies.clear(0);
    this.reach = beginStep(kernel, seconds, gravity);
    return this.reach;
  }

  finishStep(settings: Settings, afterSearch: () => void): void {
    finishStep(
      this.kernel,
      this.status.arrangement,
      stepSeconds(settings),
      settings.multithreading,
      this.proxies.fastest,
      this.work,
      afterSearch,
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
    this.kernel.exports.keepOutside(true);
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
    return enforceEdge(this.kernel, this.reach, settings, stepSeconds(settings));
  }

  contacts(velocitiesBefore: Float32Array): VertexContact[] {
    return findContacts(this.kernel, this.status.arrangement, this.proxies, velocitiesBefore);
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
    for (const amount of amountsOf(this.kernel, this.status.arrangement))
      if (amount > 0) hasher.number(amount);
  }

  snapshot(previous?: VertexSnapshot): VertexSnapshot {
    const { memory, lastingStart, lastingEnd, state } = this.kernel;
    const lasting = copyPages(memory.buffer, lastingStart, lastingEnd - lastingStart, previous?.lasting);
    return { status: this.status, lasting, exemptionCount: state.exemptionCount };
  }

  restore({ status, lasting, exemptionCount }: VertexSnapshot): void {
    const { kernel } = this;
    kernel.layOut(status.arrangement.sizes);
    restorePages(lasting, kernel.memory.buffer, kernel.lastingStart);
    Object.assign(kernel.state, { jointCount: status.rigging.joints.length, exemptionCount });
    kernel.state.cableCount = status.cables.length;
    this.status = status;
  }

  dispose(): void {
    this.kernel.pool.dispose();
  }
}
