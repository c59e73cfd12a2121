import type { Hasher } from "../../../base/hash.ts";
import { clamp } from "../../../base/math.ts";
import {
  add,
  cross,
  distance,
  dot,
  ORIGIN,
  perpendicular,
  scale,
  subtract,
  type Vector,
} from "../../../base/vector.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { type SpringModel, springModel } from "../../../scene/kinds/spring-model.ts";
import type { Json } from "../../../scene/property.ts";
import { gravityOf, type Settings, stepSeconds } from "../../../scene/settings.ts";
import { actOnModel } from "../../../scene/spring-model-actions.ts";
import type { Input } from "../../../scene/values.ts";
import { type Disc, type SpringSnapshot, SpringSolver } from "../../../solvers/springs/solver.ts";
import type { Pull } from "../../frame.ts";
import type { Matter, RayHit, StepContext, Totals } from "../matter.ts";
import { DiscRay } from "../rays.ts";
import { type DrawnModel, nearestMass, type SpringModelPicture } from "./picture.ts";

interface Snapshot {
  readonly solvers: readonly SpringSnapshot[];
  readonly stepSeconds: number;
}

export class SpringModelMatter implements Matter<Snapshot, SpringModelPicture> {
  readonly kinds = [springModel.name];
  /** By entity id. */
  readonly solvers = new Map<number, SpringSolver>();
  private stepSeconds = 0;
  private layout: readonly DrawnModel[] = [];

  configure(settings: Settings): void {
    this.stepSeconds = stepSeconds(settings);
  }

  apply(put: readonly Entity[], removed: readonly number[]): void {
    for (const id of removed) this.solvers.delete(id);
    for (const model of put as SpringModel[]) {
      const solver = this.solvers.get(model.id);
      if (solver) solver.replace(model);
      else this.solvers.set(model.id, SpringSolver.of(model));
    }
  }

  /** Moves the models as if nothing were in their way. The coupled solve then corrects the masses that meet something. */
  advance(context: StepContext): void {
    for (const solver of this.solvers.values())
      solver.advance(this.stepSeconds, gravityOf(context.settings), (message) => context.warn(message));
  }

  private solverOf(id: number): SpringSolver {
    return this.solvers.get(id) as SpringSolver;
  }

  read(entity: Entity): SpringModel {
    return this.solverOf(entity.id).read();
  }

  report(entity: Entity): Record<string, Json> {
    const { massIds, positions } = this.read(entity);
    return { masses: Array.from(massIds, (id, mass) => [id, positions[2 * mass], positions[2 * mass + 1]]) };
  }

  act(entity: Entity, action: Input, context: StepContext): number[] {
    context.commit({ put: [actOnModel(this.read(entity), action)], removed: [] });
    return [];
  }

  /** The free masses share the load as a rigid body would: Fᵢ = mᵢ·(F / M + (τ / I)·perpendicular(rᵢ)). */
  applyForce(id: number, force: Vector, torque: number, point?: Vector): void {
    const solver = this.solverOf(id);
    const discs = freeDiscs(solver);
    const total = discs.reduce((sum, { mass }) => sum + mass, 0);
    const center = discs.reduce((sum, { mass, position }) => add(sum, scale(position, mass / total)), ORIGIN);
    const arms = discs.map(({ position }) => subtract(position, center));
    const inertia = arms.reduce((sum, arm, index) => sum + discs[index].mass * dot(arm, arm), 0);
    const moment = torque + (point ? cross(subtract(point, center), force) : 0);
    const turning = inertia > 0 ? moment / inertia : 0;
    for (const [index, mass] of solver.masses.free.entries()) {
      const acceleration = add(scale(force, 1 / total), scale(perpendicular(arms[index]), turning));
      solver.applyForce(mass, scale(acceleration, discs[index].mass), this.stepSeconds);
    }
  }

  addTotals(totals: Totals, settings: Settings): void {
    for (const solver of this.solvers.values()) {
      const gravity = solver.gravity(gravityOf(settings));
      totals.potential += solver.elasticEnergy();
      for (const { mass, position, velocity } of freeDiscs(solver)) {
        totals.momentumX += mass * velocity[0];
        totals.momentumY += mass * velocity[1];
        totals.kinetic += (mass * dot(velocity, velocity)) / 2;
        totals.potential -= mass * dot(gravity, position);
      }
    }
  }

  castRay(from: Vector, to: Vector): RayHit | undefined {
    const ray = new DiscRay(from, to);
    for (const [id, solver] of this.solvers)
      for (const { position, radius } of solver.discs()) ray.consider(id, position[0], position[1], radius);
    return ray.hit;
  }

  pick(point: Vector, tolerance: number): number | undefined {
    const onMass = nearestMass(this.draw(), point, tolerance);
    if (onMass) return onMass.model.id;
    for (const solver of this.solvers.values()) {
      const { id, springs, showSprings } = solver.model;
      for (let end = 0; showSprings && end < springs.length; end += 2) {
        const [from, to] = [solver.position(springs[end]), solver.position(springs[end + 1])];
        if (distanceToSegment(point, from, to) < tolerance) return id;
      }
    }
    return undefined;
  }

  grab(id: number, point: Vector): void {
    const solver = this.solverOf(id);
    const nearest = nearestMass(
      { layout: [solver.masses], positions: [positionsOf(solver)] },
      point,
      Infinity,
    );
    if (nearest && !solver.masses.isFixed[nearest.index])
      solver.mouseJoint = {
        massId: solver.model.massIds[nearest.index],
        target: solver.position(nearest.index),
      };
  }

  get isHolding(): boolean {
    return [...this.solvers.values()].some(({ mouseJoint }) => mouseJoint);
  }

  drag(target: Vector): void {
    for (const solver of this.solvers.values()) solver.mouseJoint &&= { ...solver.mouseJoint, target };
  }

  release(): void {
    for (const solver of this.solvers.values()) solver.mouseJoint = undefined;
  }

  draw(): SpringModelPicture {
    const solvers = [...this.solvers.values()];
    const layout = solvers.map(({ masses }) => masses);
    if (layout.length !== this.layout.length || layout.some((masses, index) => masses !== this.layout[index]))
      this.layout = layout;
    return {
      layout: this.layout,
      positions: solvers.map(positionsOf),
      pull: solvers.map(pullOf).find(Boolean),
    };
  }

  hash(hasher: Hasher): void {
    for (const solver of this.solvers.values()) solver.hash(hasher);
  }

  snapshot(): Snapshot {
    return {
      solvers: [...this.solvers.values()].map((solver) => solver.snapshot()),
      stepSeconds: this.stepSeconds,
    };
  }

  restore(snapshot: Snapshot): void {
    this.stepSeconds = snapshot.stepSeconds;
    this.solvers.clear();
    for (const saved of snapshot.solvers)
      this.solvers.set(saved.masses.model.id, SpringSolver.restore(saved));
  }
}

function freeDiscs(solver: SpringSolver): Disc[] {
  return Array.from(solver.masses.free, (mass) => solver.disc(mass));
}

function positionsOf(solver: SpringSolver): Float32Array {
  const positions = new Float32Array(2 * solver.count);
  for (let mass = 0; mass < solver.count; mass++) positions.set(solver.position(mass), 2 * mass);
  return positions;
}

function pullOf(solver: SpringSolver): Pull | undefined {
  const mass = solver.mouseJoint ? solver.model.massIds.indexOf(solver.mouseJoint.massId) : -1;
  return solver.mouseJoint && mass >= 0 ? [solver.position(mass), solver.mouseJoint.target] : undefined;
}

function distanceToSegment(point: Vector, from: Vector, to: Vector): number {
  const span = subtract(to, from);
  const share = clamp(dot(subtract(point, from), span) / dot(span, span), 0, 1);
  return distance(point, add(from, scale(span, share)));
}

export async function createSpringModelMatter(_threads: number): Promise<SpringModelMatter> {
  return new SpringModelMatter();
}
