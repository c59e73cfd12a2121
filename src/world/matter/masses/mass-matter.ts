import type { Hasher } from "../../../base/hash.ts";
import {
  add,
  cross,
  distanceToSegment,
  dot,
  ORIGIN,
  perpendicular,
  pointAt,
  scale,
  subtract,
  type Vector,
} from "../../../base/vector.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { type SpringModel, springModel } from "../../../scene/kinds/spring-model.ts";
import type { Json } from "../../../scene/property.ts";
import { gravityOf, type Settings, stepSeconds } from "../../../scene/settings.ts";
import type { Site } from "../../../scene/site.ts";
import { placeOfPart } from "../../../scene/site.ts";
import { actOnModel } from "../../../scene/spring-model-actions.ts";
import { planReplace, withoutLooseEnds } from "../../../scene/topology.ts";
import type { Input } from "../../../scene/values.ts";
import { type Disc, type SpringSnapshot, SpringSolver } from "../../../solvers/springs/solver.ts";
import type { StepContext } from "../../context.ts";
import { commitWithEvents } from "../../context.ts";
import type { Totals } from "../../report.ts";
import type { Draggable, Load, Matter, Pull, RayHit } from "../matter.ts";
import type { Influence, Points } from "../points.ts";
import { emptyDiscs } from "../points.ts";
import { DiscRay } from "../rays.ts";
import { type DrawnModel, nearestMass, type SpringModelPicture } from "./picture.ts";

type Snapshot = readonly SpringSnapshot[];

export class MassMatter implements Matter<Snapshot, SpringModelPicture>, Draggable {
  readonly kinds = [springModel.name];
  /** By entity id. */
  readonly solvers = new Map<number, SpringSolver>();
  private sampled = emptyDiscs(0);
  private layout: readonly DrawnModel[] = [];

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
      solver.advance(stepSeconds(context.settings), gravityOf(context.settings), (message) =>
        context.warn(message),
      );
  }

  /** Removes what was joined to masses that have blown up. */
  dropLooseJoints(context: StepContext): void {
    for (const [id, solver] of this.solvers) {
      if (solver.count === (context.entities.get(id) as SpringModel).massIds.length) continue;
      const change = withoutLooseEnds({ put: [solver.read()], removed: [] }, context);
      commitWithEvents(change, context);
    }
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
    const old = this.read(entity);
    context.commit(planReplace([{ old, pieces: [actOnModel(old, action)] }], context));
    return [];
  }

  /** The free masses share the load as a rigid body would: Fᵢ = mᵢ·(F / M + (τ / I)·perpendicular(rᵢ)). */
  pushWhole({ id, force, torque, point }: Load, { settings }: StepContext): void {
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
      solver.applyForce(mass, scale(acceleration, discs[index].mass), stepSeconds(settings));
    }
  }

  push({ on, part }: Site, force: Vector, { settings }: StepContext): void {
    const solver = this.solverOf(on as number);
    solver.applyForce(placeOfPart(solver.model.massIds, part), force, stepSeconds(settings));
  }

  sample(): Points {
    const solvers = [...this.solvers.values()];
    this.sampled = emptyDiscs(solvers.reduce((count, { masses }) => count + masses.free.length, 0));
    const { positions, velocities, inverseMasses, widths, layers } = this.sampled;
    let index = 0;
    for (const solver of solvers) {
      for (const { position, velocity, mass, radius } of freeDiscs(solver)) {
        positions.set(position, 2 * index);
        velocities.set(velocity, 2 * index);
        inverseMasses[index] = 1 / mass;
        widths[index] = 2 * radius;
        layers[index++] = solver.model.layers;
      }
    }
    return this.sampled;
  }

  pushSample(_influence: Influence, { settings }: StepContext): void {
    let index = 0;
    for (const solver of this.solvers.values()) {
      for (const mass of solver.masses.free) {
        const force = pointAt(this.sampled.forces, index++);
        if (force[0] !== 0 || force[1] !== 0) solver.applyForce(mass, force, stepSeconds(settings));
      }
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

  /** A point on a spring stands for the mass at its first end. */
  siteAt(point: Vector, reach: number): Site | undefined {
    const onMass = nearestMass(this.draw(), point, reach);
    if (onMass) return { on: onMass.model.id, part: onMass.model.massIds[onMass.index] };
    for (const solver of this.solvers.values()) {
      const { id, springs, showSprings, massIds } = solver.model;
      for (let end = 0; showSprings && end < springs.length; end += 2) {
        if (
          distanceToSegment(point, solver.position(springs[end]), solver.position(springs[end + 1])) < reach
        )
          return { on: id, part: massIds[springs[end]] };
      }
    }
    return undefined;
  }

  positionOf({ on, part }: Site): Vector | undefined {
    const solver = this.solverOf(on as number);
    const place = placeOfPart(solver.model.massIds, part);
    return place < 0 ? undefined : solver.position(place);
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
    return [...this.solvers.values()].map((solver) => solver.snapshot());
  }

  restore(snapshot: Snapshot): void {
    this.solvers.clear();
    for (const saved of snapshot) this.solvers.set(saved.masses.model.id, SpringSolver.restore(saved));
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
