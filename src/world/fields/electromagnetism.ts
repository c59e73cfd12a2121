// Charged shapes and vertices in the world's uniform fields, and the pull between a charged shape and other charges.
// The vertex solver sums the forces between its own charges.
import type { Hasher } from "../../base/hash.ts";
import { add, dot, ORIGIN, pointAt, scale, subtract, type Vector } from "../../base/vector.ts";
import type { VertexObject } from "../../scene/kinds/vertex-object.ts";
import { type Settings, stepSeconds } from "../../scene/settings.ts";
import type { Part } from "../../solvers/rigid/body.ts";
import { ownerOf } from "../../solvers/vertices/arrangement.ts";
import { chargeEnergy } from "../../solvers/vertices/charge-energy.ts";
import { ChargeTree } from "../../solvers/vertices/charge-tree.ts";
import { Charges } from "../../solvers/vertices/charges.ts";
import type { Matters } from "../matter/matters.ts";
import type { Totals } from "../report.ts";
import type { Stateful } from "../system.ts";

/** A charged shape, at its centre of mass, or a charged vertex. */
interface Carrier {
  /** Of the shape or the vertex. */
  readonly id: number;
  readonly charge: number;
  /** C/kg, of all that moves as one with it. */
  readonly chargePerMass: number;
  /** Carriers of one group do not act on each other here. */
  readonly group: number;
  readonly position: Vector;
  readonly velocity: Vector;
  push(force: Vector): void;
}

/** The group of all vertices. A body's is its index, which starts at 1. */
const VERTICES = 0;

/** By id: the velocity that each carrier would have now, had only the magnetic force acted in the last step. */
type Forecasts = ReadonlyMap<number, Vector>;

/** v × B, for a field of 1 out of the page. */
const acrossField = ([x, y]: Vector): Vector => [y, -x];

/**
 * The magnetic force does no work only if it is taken at the step's mean velocity v̄, as in Boris's method. With d what
 * all other forces add to the velocity in a step, and h = (q/m)·B·Δt/2:
 *   v̄ = u + h·(v̄ × ẑ),   u = v + d/2,   so   v̄ = (u + h·(u × ẑ)) / (1 + h²)
 * d is taken from the last step, so that it also knows of floors and joints.
 */
function meanVelocity(velocity: Vector, forecast: Vector, halfTurn: number): Vector {
  const unturned = add(velocity, scale(subtract(velocity, forecast), 0.5));
  return scale(add(unturned, scale(acrossField(unturned), halfTurn)), 1 / (1 + halfTurn * halfTurn));
}

export class Electromagnetism implements Stateful<Forecasts> {
  private forecasts: Forecasts = new Map();
  private tree: ChargeTree | undefined;

  constructor(private readonly matters: Matters) {}

  private chargedShapes(): Carrier[] {
    const { solver, charged } = this.matters.rigid;
    const partOf = (id: number): Part => solver.structure.parts.get(id) as Part;
    const totals = new Map<number, number>();
    for (const { id, charge } of charged) {
      const { index } = partOf(id).body;
      totals.set(index, (totals.get(index) ?? 0) + charge);
    }
    return charged.map(({ id, charge }) => {
      const { body, center } = partOf(id);
      const position = solver.states.toWorld(body, center);
      return {
        id,
        charge,
        chargePerMass: (totals.get(body.index) as number) / body.mass,
        group: body.index,
        position,
        velocity: solver.states.velocityAt(body, center),
        push: (force) => solver.applyForceAt(body, force, position, "electromagnetic"),
      };
    });
  }

  private chargedVertices(): Carrier[] {
    const { solver } = this.matters.vertices;
    const { positions, velocities, inverseMasses } = solver;
    const { arrangement, rigging } = solver.status;
    const totals = new Map<number, number>();
    for (const [index, vertex] of rigging.charges.vertices.entries())
      totals.set(vertex, (totals.get(vertex) ?? 0) + rigging.charges.amounts[index]);
    return Array.from(totals, ([vertex, charge]) => {
      const { object, firstVertex } = ownerOf(arrangement, vertex);
      return {
        id: (object as VertexObject).vertexIds[vertex - firstVertex],
        charge,
        chargePerMass: charge * inverseMasses[vertex],
        group: VERTICES,
        position: pointAt(positions, vertex),
        velocity: pointAt(velocities, vertex),
        push: (force) => solver.forces.push(vertex, ...force),
      };
    });
  }

  /** None, if nothing here would act on them. */
  private carriers({ electricField, magneticField }: Settings): Carrier[] {
    const hasField = magneticField !== 0 || electricField[0] !== 0 || electricField[1] !== 0;
    if (!hasField && this.matters.rigid.charged.length === 0) return [];
    return [...this.chargedShapes(), ...this.chargedVertices()];
  }

  /** There is none without a charged shape. The last one serves for as long as the charges stay the same. */
  private treeFor(carriers: readonly Carrier[]): ChargeTree | undefined {
    if (carriers.length < 2 || carriers[0].group === VERTICES) return undefined;
    const known = this.tree?.charges;
    const isSame =
      known?.amounts.length === carriers.length &&
      carriers.every(({ charge, group }, at) => charge === known.amounts[at] && group === known.groups[at]);
    if (!isSame)
      this.tree = new ChargeTree(
        new Charges(
          [...carriers.keys()],
          carriers.map(({ charge }) => charge),
          carriers.map(({ group }) => group),
        ),
      );
    return this.tree;
  }

  /** F = q·(E + v̄ × B), and the pull of the other charges in the middle of the step. */
  push(settings: Settings): void {
    const carriers = this.carriers(settings);
    if (carriers.length + this.forecasts.size === 0) return;
    const { electricField, magneticField } = settings;
    const seconds = stepSeconds(settings);
    const pulls = this.treeFor(carriers)?.forcesAt(
      carriers.flatMap(({ position, velocity }) => add(position, scale(velocity, seconds / 2))),
    );
    const forecasts = new Map<number, Vector>();
    for (const [index, { id, charge, chargePerMass, velocity, push }] of carriers.entries()) {
      const halfTurn = (chargePerMass * magneticField * seconds) / 2;
      const across = acrossField(meanVelocity(velocity, this.forecasts.get(id) ?? velocity, halfTurn));
      if (magneticField !== 0) forecasts.set(id, add(velocity, scale(across, 2 * halfTurn)));
      const field = add(electricField, scale(across, magneticField));
      const force = add(scale(field, charge), pulls ? pointAt(pulls, index) : ORIGIN);
      if (force[0] !== 0 || force[1] !== 0) push(force);
    }
    this.forecasts = forecasts;
  }

  /** U = −Σ q·E·x, and the energy between the charges. */
  addTotals(totals: Totals, settings: Settings): void {
    const carriers = this.carriers(settings);
    for (const { charge, position } of carriers)
      totals.potential -= charge * dot(settings.electricField, position);
    const nodes = this.treeFor(carriers)?.nodesAt(carriers.flatMap(({ position }) => position));
    if (nodes) totals.potential += chargeEnergy(nodes);
  }

  hash(hasher: Hasher): void {
    for (const forecast of this.forecasts.values()) for (const part of forecast) hasher.number(part);
  }

  snapshot(): Forecasts {
    return this.forecasts;
  }

  restore(snapshot: Forecasts): void {
    this.forecasts = snapshot;
  }
}
