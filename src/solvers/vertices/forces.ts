import type { Random } from "../../base/random.ts";
import { cross, ORIGIN, subtract, type Vector } from "../../base/vector.ts";
import { type Placement, vertexMassOf } from "./arrangement.ts";
import { ChargeTree } from "./charge-tree.ts";
import type { Charges } from "./charges.ts";
import type { VertexKernel } from "./kernel.ts";
import type { Rigging } from "./rigging.ts";

/** m²/s³. Each unit of heat adds this to the variance of each part of a free vertex's velocity, each second. */
export const HEAT_DIFFUSION = 1;

/** A tree is scratch space, so it stays out of the rigging, which snapshots keep. */
const trees = new WeakMap<VertexKernel, ChargeTree>();

export function treeOf(kernel: VertexKernel, charges: Charges): ChargeTree {
  const kept = trees.get(kernel);
  const tree = kept?.charges === charges ? kept : new ChargeTree(charges);
  trees.set(kernel, tree);
  return tree;
}

/** The forces of one step. */
export class Forces {
  readonly positions: Float32Array;
  private readonly inverseMasses: Float32Array;
  private readonly accelerations: Float32Array;
  private isUsed = false;

  constructor(private readonly kernel: VertexKernel) {
    const { count } = kernel.state;
    this.positions = kernel.floats("positions", 2 * count);
    this.inverseMasses = kernel.floats("inverseMasses", count);
    this.accelerations = kernel.floats("accelerations", 2 * count);
    kernel.state.hasForces = 0;
  }

  push(vertex: number, x: number, y: number): void {
    this.accelerate(vertex, x * this.inverseMasses[vertex], y * this.inverseMasses[vertex]);
  }

  /** `forces` holds x, y for every vertex. */
  pushAll(forces: Float32Array | Float64Array): void {
    const { inverseMasses, accelerations } = this;
    this.use();
    for (let vertex = 0; vertex < inverseMasses.length; vertex++) {
      accelerations[2 * vertex] += forces[2 * vertex] * inverseMasses[vertex];
      accelerations[2 * vertex + 1] += forces[2 * vertex + 1] * inverseMasses[vertex];
    }
  }

  private use(): void {
    if (this.isUsed) return;
    this.accelerations.fill(0);
    this.kernel.state.hasForces = 1;
    this.isUsed = true;
  }

  private accelerate(vertex: number, x: number, y: number): void {
    if (this.inverseMasses[vertex] === 0) return;
    this.use();
    this.accelerations[2 * vertex] += x;
    this.accelerations[2 * vertex + 1] += y;
  }

  addCharges({ charges }: Rigging, seconds: number): void {
    if (charges.vertices.length === 0) return;
    const tree = treeOf(this.kernel, charges);
    const points = charges.midway(
      this.positions,
      this.kernel.floats("velocities", this.positions.length),
      seconds,
    );
    const full = charges.takeAnswer() ?? tree.forcesAt(points);
    const forces = charges.bearable(full, this.inverseMasses, (shares) => tree.forcesAt(points, shares));
    for (let index = 0; index < charges.vertices.length; index++)
      this.push(charges.vertices[index], forces[2 * index], forces[2 * index + 1]);
  }

  /** A kick that is uniform in ±√(3·D·heat·Δt) has the variance D·heat·Δt. `lift` is what one unit of heat gives. */
  addHeat({ heats: { vertices, amounts } }: Rigging, lift: Vector, seconds: number, random: Random): void {
    for (let index = 0; index < vertices.length; index++) {
      const heat = amounts[index];
      const most = Math.sqrt((3 * HEAT_DIFFUSION * heat) / seconds);
      this.accelerate(
        vertices[index],
        heat * lift[0] + random.between(-most, most),
        heat * lift[1] + random.between(-most, most),
      );
    }
  }

  /** Spread as a rigid body would take it, so that it strains nothing:  aᵢ = F/M + (τ/I) × rᵢ. */
  addLoad(
    { object, firstVertex, vertexCount }: Placement,
    force: Vector,
    torque: number,
    point: Vector | undefined,
  ): void {
    const own = this.positions.subarray(2 * firstVertex, 2 * (firstVertex + vertexCount));
    const center = meanOf(own);
    const mass = vertexMassOf(object);
    const inertia =
      mass *
      own.reduce((sum, value, index) => {
        const offset = value - center[index & 1];
        return sum + offset * offset;
      }, 0);
    const turning =
      inertia > 0 ? (torque + cross(point ? subtract(point, center) : ORIGIN, force)) / inertia : 0;
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      this.accelerate(
        firstVertex + vertex,
        force[0] / (mass * vertexCount) - turning * (own[2 * vertex + 1] - center[1]),
        force[1] / (mass * vertexCount) + turning * (own[2 * vertex] - center[0]),
      );
    }
  }
}

/** Of x, y, x, y, … */
export function meanOf(points: Float32Array | Float64Array): Vector {
  let [x, y] = [0, 0];
  for (let index = 0; index < points.length; index += 2) {
    x += points[index];
    y += points[index + 1];
  }
  return [(2 * x) / points.length, (2 * y) / points.length];
}
