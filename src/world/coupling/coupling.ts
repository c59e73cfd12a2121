// What the contacts between matters keep from step to step: the forces that they start from, what is squeezed or
// tangled, who touches whom, and the cover that bodies lay on sand.

import type { Hasher } from "../../base/hash.ts";
import type { Vector } from "../../base/vector.ts";
import { add, ORIGIN } from "../../base/vector.ts";
import { stepSeconds } from "../../scene/settings.ts";
import type { Body } from "../../solvers/rigid/body.ts";
import type { SandGrid } from "../../solvers/sand/grid.ts";
import type { StepContext } from "../context.ts";
import type { Matters } from "../matter/matters.ts";
import type { Stateful } from "../system.ts";
import { CellField } from "./cell-field.ts";
import type { CellKernel } from "./cell-kernel.ts";
import { reactAtSurfaces, type SurfaceAir } from "./chemistry.ts";
import type { Ledger } from "./contact-ledger.ts";
import { EMPTY_LEDGER } from "./contact-ledger.ts";
import { buoyCells, coverGrid } from "./covering.ts";
import { type BodyPose, poseOf } from "./outline.ts";
import type { Embeddings, RowForces } from "./rows.ts";
import type { SqueezedMasses } from "./squeezes.ts";
import { Tangles } from "./tangles/tangles.ts";
import { VertexCopies } from "./vertex-copies.ts";

interface Snapshot {
  readonly forces: RowForces;
  readonly embeddings: Embeddings;
  readonly squeezedMasses: SqueezedMasses;
  readonly ledger: Ledger;
}

export class Coupling implements Stateful<Snapshot> {
  forces: RowForces = new Map();
  embeddings: Embeddings = new Set();
  squeezedMasses: SqueezedMasses = new Map();
  ledger = EMPTY_LEDGER;
  readonly vertexCopies: VertexCopies;
  readonly tangles: Tangles;
  private readonly fieldOf = new Map<SandGrid, CellField>();
  /** Where the moving bodies were as the step that is under way began. */
  private readonly starts = new Map<Body, BodyPose>();

  /** Whether sand has ever had company. If so, a grid may hold the cover of things that are gone. */
  private hasMet = false;

  constructor(
    private readonly matters: Matters,
    private readonly kernel: CellKernel,
  ) {
    this.vertexCopies = new VertexCopies(kernel, matters.vertices.solver);
    this.tangles = new Tangles(matters);
  }

  /** Every sand grid, as it is now; or none, if there is nothing else for sand to meet. */
  fields(): CellField[] {
    const { rigid, vertices, springModels, sand } = this.matters;
    for (const [grid, field] of this.fieldOf) {
      if (sand.grids.get(field.entity.id)?.grid === grid) continue;
      field.dispose();
      this.fieldOf.delete(grid);
    }
    if (sand.grids.size === 0) return [];
    this.hasMet ||= rigid.solver.structure.parts.size + vertices.solver.count + springModels.solvers.size > 0;
    if (!this.hasMet) return [];
    return Array.from(sand.grids.values(), ({ entity, grid, flow }) => {
      const field = this.fieldOf.get(grid) ?? new CellField(this.kernel, entity, grid, flow);
      this.fieldOf.set(grid, field);
      field.use().survey();
      return field;
    });
  }

  /** Newtons that the rows of a joint gave its second end in the last step. */
  forceOn(id: number): Vector {
    return [...(this.forces.get(id)?.values() ?? [])].reduce(add, ORIGIN);
  }

  /** Call it before the shapes move. */
  notePoses(): void {
    if (this.matters.sand.grids.size === 0) return;
    const { solver } = this.matters.rigid;
    for (const body of solver.structure.bodies.values())
      if (!body.isStatic || body.isDriven) this.starts.set(body, poseOf(solver, body));
  }

  /** Call it once all else has moved, and before the grids tick. */
  coverCells({ settings, random }: StepContext): void {
    const seconds = stepSeconds(settings);
    for (const field of this.fields()) {
      coverGrid(this.matters, this.vertexCopies, field, this.starts, seconds);
      buoyCells(this.matters, this.vertexCopies, field, seconds, random);
    }
    if (this.starts.size > 0) this.starts.clear();
  }

  /** Lets the surfaces of things obey the rules of the elements that they are made of. */
  react(airOver: (grid: number) => SurfaceAir | undefined, context: StepContext): void {
    for (const field of this.fields())
      reactAtSurfaces(this.matters, this.vertexCopies, field, airOver(field.entity.id), context);
  }

  hash(hasher: Hasher): void {
    for (const forces of this.forces.values()) for (const force of forces.values()) hasher.numbers(force);
  }

  snapshot(): Snapshot {
    const { forces, embeddings, squeezedMasses, ledger } = this;
    return { forces, embeddings, squeezedMasses, ledger };
  }

  restore({ forces, embeddings, squeezedMasses, ledger }: Snapshot): void {
    this.forces = forces;
    this.embeddings = embeddings;
    this.squeezedMasses = squeezedMasses;
    this.ledger = ledger;
  }
}
