import type { Hasher } from "../../../base/hash.ts";
import type { Vector } from "../../../base/vector.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { isVertexConstraint, type VertexConstraint } from "../../../scene/kinds/vertex-constraints.ts";
import { vertexKinds } from "../../../scene/kinds/vertex-kinds.ts";
import { VERTEX_DIAMETER } from "../../../scene/kinds/vertex-object.ts";
import { rowsOf } from "../../../scene/packed-property.ts";
import { type Json, saveNumber } from "../../../scene/property.ts";
import { gravityOf, type Settings } from "../../../scene/settings.ts";
import type { Input } from "../../../scene/values.ts";
import { type Cluster, ownerOf, vertexMassOf } from "../../../solvers/vertices/arrangement.ts";
import { meanOf } from "../../../solvers/vertices/forces.ts";
import {
  type StepConditions,
  type VertexSnapshot,
  VertexSolver,
  type VertexStatus,
} from "../../../solvers/vertices/solver.ts";
import type { Work } from "../../../solvers/vertices/step.ts";
import type { Pull } from "../../frame.ts";
import { isActive, keyOf } from "../../keys.ts";
import type { Matter, RayHit, StepContext, Totals } from "../matter.ts";
import { DiscRay } from "../rays.ts";
import { GROUND_ID } from "../rigid/roster.ts";
import { planVertexAction } from "./actions.ts";
import { settleStep } from "./breakage.ts";
import { layoutOf, type VertexLayout, type VertexPicture } from "./picture.ts";

const RADIUS = VERTEX_DIAMETER / 2;

/** What the matter keeps beside its solver. It is replaced, never changed. */
interface Ledger {
  /** Objects that have broken, and are still to be split. */
  readonly waiting: ReadonlySet<number>;
  /** The couples of entities that touched in the last step, if anyone was listening. */
  readonly touching: ReadonlySet<string>;
  readonly idleRockets: readonly number[];
}

interface Snapshot {
  readonly solver: VertexSnapshot;
  readonly ledger: Ledger;
}

export class VertexMatter implements Matter<Snapshot, VertexPicture> {
  readonly kinds = vertexKinds.map(({ name }) => name);
  private ledger: Ledger = { waiting: new Set(), touching: new Set(), idleRockets: [] };
  private drawn: { readonly status: VertexStatus; readonly layout: VertexLayout } | undefined;

  constructor(readonly solver: VertexSolver) {}

  /** Given a clock in milliseconds, the solver estimates where its time goes. */
  set clock(clock: (() => number) | undefined) {
    this.solver.work.clock = clock;
  }

  get work(): Omit<Work, "clock"> {
    const { iterations, collisionMs, rodMs } = this.solver.work;
    return { iterations, collisionMs, rodMs };
  }

  apply(put: readonly Entity[], removed: readonly number[]): void {
    this.solver.apply(put as (Cluster | VertexConstraint)[], removed);
  }

  conditions({ settings, time, random, keys }: StepContext): StepConditions {
    const isFiring = (key: string): boolean => key === "" || isActive(keys, key);
    const idle = this.solver.status.rigging.rockets.filter(({ constraint }) => !isFiring(constraint.key));
    this.ledger = { ...this.ledger, idleRockets: idle.map(({ constraint }) => constraint.id) };
    return { settings, time, random, isFiring };
  }

  /** Two ids with a space between, for each couple that touched in the last step in which anyone listened. */
  get touching(): ReadonlySet<string> {
    return this.ledger.touching;
  }

  /** Call it straight after the solve, with the velocities from before it. */
  emitCollisions(context: StepContext, velocities: Float32Array): void {
    const contacts = this.solver.contacts(velocities);
    for (const [key, contact] of contacts)
      if (!this.ledger.touching.has(key))
        context.emit({
          type: "collision",
          ...contact,
          other: contact.other === GROUND_ID >>> 0 ? null : contact.other,
        });
    this.ledger = { ...this.ledger, touching: new Set(contacts.keys()) };
  }

  /** Call it once the other solvers have stepped, and before anything is edited. */
  settle(context: StepContext, killers: ReadonlySet<number>): void {
    this.ledger = { ...this.ledger, waiting: settleStep(this.solver, context, this.ledger.waiting, killers) };
  }

  read(entity: Entity): Entity {
    return isVertexConstraint(entity) ? entity : this.solver.read(entity.id);
  }

  report(entity: Entity): Record<string, Json> {
    if (isVertexConstraint(entity)) {
      const joint = this.solver.status.rigging.jointOfId.get(entity.id);
      return joint === undefined ? {} : { load: this.solver.joints.at(joint).load };
    }
    const cluster = this.solver.read(entity.id);
    if (cluster.kind === "water") return { particles: rowsOf(cluster.particles, 2) };
    const { vertices, velocity, vertexMass } = cluster;
    const mass = saveNumber((vertexMass * vertices.length) / 2);
    return { position: meanOf(vertices), velocity, mass, vertices: rowsOf(vertices, 2) };
  }

  act(entity: Entity, action: Input, context: StepContext): number[] {
    const { nextId } = context;
    const change = planVertexAction(entity, action, context);
    context.commit(change);
    return change.put.map(({ id }) => id).filter((id) => id >= nextId);
  }

  applyForce(id: number, force: Vector, torque: number, point?: Vector): void {
    const { arrangement, loads } = this.solver.status;
    if (arrangement.placements.get(id)?.vertexCount)
      this.solver.update({ loads: [...loads, { id, force, torque, point }] });
  }

  /** Water is clear. */
  castRay(from: Vector, to: Vector): RayHit | undefined {
    const { positions, status } = this.solver;
    const { vertices, particles } = status.arrangement.sizes;
    const ray = new DiscRay(from, to);
    for (let vertex = 0; vertex < vertices - particles; vertex++)
      ray.consider(vertex, positions[2 * vertex], positions[2 * vertex + 1], RADIUS);
    const { hit } = ray;
    return hit && { ...hit, id: ownerOf(status.arrangement, hit.id).object.id };
  }

  boundKeys(): (readonly [string, string])[] {
    const { rockets } = this.solver.status.rigging;
    return rockets.flatMap(({ constraint: { key } }) =>
      key === "" ? [] : [[keyOf(key), "Fires a rocket"] as const],
    );
  }

  addTotals(totals: Totals, settings: Settings): void {
    const { positions, velocities, status } = this.solver;
    const gravity = gravityOf(settings);
    for (const { object, firstVertex, vertexCount } of status.arrangement.ordered) {
      const mass = vertexMassOf(object);
      if (mass === Infinity) continue;
      for (let x = 2 * firstVertex, y = x + 1; x < 2 * (firstVertex + vertexCount); x += 2, y += 2) {
        totals.momentumX += mass * velocities[x];
        totals.momentumY += mass * velocities[y];
        totals.kinetic += (mass * (velocities[x] * velocities[x] + velocities[y] * velocities[y])) / 2;
        totals.potential -= mass * (gravity[0] * positions[x] + gravity[1] * positions[y]);
      }
    }
    status.rigging.joints.forEach(({ constraint }, index) => {
      if (constraint.kind !== "vertexSpring" || constraint.stiffness === Infinity) return;
      const { span, length, stiffness } = this.solver.joints.at(index);
      totals.potential += (stiffness * (span - length) * (span - length)) / 2;
    });
  }

  pick([x, y]: Vector, tolerance: number): number | undefined {
    const { positions, status } = this.solver;
    let [nearest, picked]: [number, number | undefined] = [Infinity, undefined];
    for (const { object, firstVertex, vertexCount } of status.arrangement.ordered) {
      // A whole diameter, so that a point in the mesh between four vertices counts. Water gives way to what is in it.
      if (object.kind === "water" && (tolerance === 0 || picked !== undefined)) break;
      const reach = VERTEX_DIAMETER + tolerance;
      for (let vertex = firstVertex; vertex < firstVertex + vertexCount; vertex++) {
        const dx = positions[2 * vertex] - x;
        const dy = positions[2 * vertex + 1] - y;
        if (dx * dx + dy * dy < Math.min(nearest, reach * reach))
          [nearest, picked] = [dx * dx + dy * dy, object.id];
      }
    }
    return picked;
  }

  grab(id: number, point: Vector): void {
    this.solver.grab(id, point);
  }

  get isHolding(): boolean {
    return this.solver.status.mouseJoint !== undefined;
  }

  drag(target: Vector): void {
    const { mouseJoint } = this.solver.status;
    if (mouseJoint) this.solver.update({ mouseJoint: { ...mouseJoint, target } });
  }

  release(): void {
    this.solver.update({ mouseJoint: undefined });
  }

  draw(): VertexPicture {
    const { status } = this.solver;
    const { arrangement, rigging, damaged, mouseJoint } = status;
    if (this.drawn?.status.rigging !== rigging || this.drawn.status.damaged !== damaged)
      this.drawn = { status, layout: layoutOf(this.solver) };
    const positions = this.solver.positions.slice();
    const held = mouseJoint
      ? 2 * ((arrangement.placements.get(mouseJoint.object)?.firstVertex ?? 0) + mouseJoint.held[0])
      : 0;
    const pull: Pull | undefined = mouseJoint && [[positions[held], positions[held + 1]], mouseJoint.target];
    const blasts = new Float32Array(status.blasts.flatMap(({ x, y }) => [x, y]));
    return { layout: this.drawn.layout, positions, blasts, idleRockets: this.ledger.idleRockets, pull };
  }

  hash(hasher: Hasher): void {
    this.solver.hash(hasher);
  }

  snapshot(previous?: Snapshot): Snapshot {
    return { solver: this.solver.snapshot(previous?.solver), ledger: this.ledger };
  }

  restore({ solver, ledger }: Snapshot): void {
    this.solver.restore(solver);
    this.ledger = ledger;
  }

  dispose(): void {
    this.solver.dispose();
  }
}

export async function createVertexMatter(threads: number): Promise<VertexMatter> {
  return new VertexMatter(await VertexSolver.create(threads));
}
