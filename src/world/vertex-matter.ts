import type { Hasher } from "../base/hash.ts";
import { hypot } from "../base/math.ts";
import type { Vector } from "../base/vector.ts";
import type { Entity } from "../scene/kinds/index.ts";
import { VERTEX_DIAMETER, type VertexObject, vertexObject } from "../scene/kinds/vertex-object.ts";
import { rowsOf } from "../scene/packed-property.ts";
import { type Json, saveNumber } from "../scene/property.ts";
import type { Settings } from "../scene/settings.ts";
import type { Arrangement } from "../solvers/vertices/arrangement.ts";
import { meanOf, type VertexSnapshot, VertexSolver } from "../solvers/vertices/solver.ts";
import type { Pull } from "./frame.ts";
import type { Matter, Totals } from "./matter.ts";
import type { VertexPicture } from "./vertex-picture.ts";

export class VertexMatter implements Matter<VertexSnapshot, VertexPicture> {
  readonly kinds = [vertexObject.name];
  private readonly layouts = new WeakMap<Arrangement, VertexPicture["layout"]>();

  constructor(readonly solver: VertexSolver) {}

  apply(put: readonly Entity[], removed: readonly number[]): void {
    this.solver.apply(put as VertexObject[], removed);
  }

  read(entity: Entity): Entity {
    return this.solver.read(entity.id);
  }

  report(entity: Entity): Record<string, Json> {
    const { vertices, velocity, vertexMass } = this.solver.read(entity.id);
    const mass = saveNumber((vertexMass * vertices.length) / 2);
    return { position: meanOf(vertices), velocity, mass, vertices: rowsOf(vertices, 2) };
  }

  addTotals(totals: Totals, { gravity }: Settings): void {
    const { positions, velocities, arrangement } = this.solver;
    for (const { object, firstVertex, vertexCount } of arrangement.placements.values()) {
      const mass = object.vertexMass;
      if (mass === Infinity) continue;
      for (let x = 2 * firstVertex, y = x + 1; x < 2 * (firstVertex + vertexCount); x += 2, y += 2) {
        totals.momentumX += mass * velocities[x];
        totals.momentumY += mass * velocities[y];
        totals.kinetic += (mass * (velocities[x] * velocities[x] + velocities[y] * velocities[y])) / 2;
        totals.potential -= mass * (gravity[0] * positions[x] + gravity[1] * positions[y]);
      }
    }
  }

  pick([x, y]: Vector, tolerance: number): number | undefined {
    const { positions, arrangement } = this.solver;
    // A whole diameter, so that a point in the mesh between four vertices counts.
    let nearest = VERTEX_DIAMETER + tolerance;
    let picked: number | undefined;
    for (const { object, firstVertex, vertexCount } of arrangement.placements.values()) {
      for (let vertex = firstVertex; vertex < firstVertex + vertexCount; vertex++) {
        const distance = hypot(positions[2 * vertex] - x, positions[2 * vertex + 1] - y);
        if (distance < nearest) [nearest, picked] = [distance, object.id];
      }
    }
    return picked;
  }

  grab(id: number, point: Vector): void {
    this.solver.grab(id, point);
  }

  get isHolding(): boolean {
    return this.solver.hand !== undefined;
  }

  drag(target: Vector): void {
    this.solver.hand &&= { ...this.solver.hand, target };
  }

  release(): void {
    this.solver.hand = undefined;
  }

  draw(): VertexPicture {
    const { arrangement, hand } = this.solver;
    let layout = this.layouts.get(arrangement);
    if (!layout) {
      const objects = [...arrangement.placements.values()].map(({ object: { id, color }, ...ranges }) => ({
        id,
        color,
        ...ranges,
      }));
      layout = { objects, rodEnds: arrangement.rodEnds };
      this.layouts.set(arrangement, layout);
    }
    const positions = this.solver.positions.slice();
    const held = hand ? 2 * ((arrangement.placements.get(hand.object)?.firstVertex ?? 0) + hand.held[0]) : 0;
    const pull: Pull | undefined = hand && [[positions[held], positions[held + 1]], hand.target];
    return { layout, positions, pull };
  }

  hash(hasher: Hasher): void {
    this.solver.hash(hasher);
  }

  snapshot(previous?: VertexSnapshot): VertexSnapshot {
    return this.solver.snapshot(previous);
  }

  restore(snapshot: VertexSnapshot): void {
    this.solver.restore(snapshot);
  }

  dispose(): void {
    this.solver.dispose();
  }
}

export async function createVertexMatter(threads: number): Promise<VertexMatter> {
  return new VertexMatter(await VertexSolver.create(threads));
}
