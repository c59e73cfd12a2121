// All that lies between the other matters: the joints of masses, the forces that contacts start from, and the cover
// that bodies lay on sand.
import type { Hasher } from "../../base/hash.ts";
import { distance } from "../../base/vector.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import { type MassJoint, massJointKinds } from "../../scene/kinds/mass-joints.ts";
import type { Json } from "../../scene/property.ts";
import { stepSeconds } from "../../scene/settings.ts";
import type { Body } from "../../solvers/rigid/body.ts";
import { updated } from "../../solvers/rigid/structure.ts";
import type { SandGrid } from "../../solvers/sand/grid.ts";
import { throwThings } from "../fields/blasts.ts";
import type { Matter, StepContext, Totals } from "../matter/matter.ts";
import type { Matters } from "../subsystems.ts";
import { CellField } from "./cell-field.ts";
import type { CellKernel } from "./cell-kernel.ts";
import { reactAtSurfaces } from "./chemistry.ts";
import { buoyCells, coverGrid } from "./covering.ts";
import { type CouplingPicture, endsOf } from "./mass-joints.ts";
import { type BodyPose, poseOf } from "./outline.ts";
import type { RowForces, Rows } from "./rows.ts";

export type CoupledMatters = Pick<Matters, "rigid" | "vertices" | "springModels" | "sand">;

interface Snapshot {
  readonly joints: ReadonlyMap<number, MassJoint>;
  readonly forces: RowForces;
  readonly touching: ReadonlySet<string>;
}

export class CouplingMatter implements Matter<Snapshot, CouplingPicture> {
  readonly kinds = massJointKinds.map(({ name }) => name);
  joints: ReadonlyMap<number, MassJoint> = new Map();
  forces: RowForces = new Map();
  /** The pairs whose collision has been reported. */
  private touching: ReadonlySet<string> = new Set();
  private readonly fieldOf = new Map<SandGrid, CellField>();
  /** Where the moving bodies were as the step that is under way began. */
  private readonly starts = new Map<Body, BodyPose>();

  /** Whether sand has ever had company. If so, a grid may hold the cover of things that are gone. */
  private hasMet = false;

  constructor(
    private readonly matters: CoupledMatters,
    private readonly kernel: CellKernel,
  ) {}

  apply(put: readonly Entity[], removed: readonly number[]): void {
    this.joints = updated(this.joints, put as MassJoint[], removed);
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
    return Array.from(sand.grids.values(), ({ entity, grid }) => {
      const field = this.fieldOf.get(grid) ?? new CellField(this.kernel, entity, grid);
      this.fieldOf.set(grid, field);
      field.use().survey();
      return field;
    });
  }

  /** Keeps what the next step needs of a step's solved constraint rows, and reports those that have begun to touch. */
  keep(rows: Rows | undefined, context: StepContext): void {
    const collisions = rows?.collisions(this.touching);
    for (const [pair, collision] of collisions ?? []) if (!this.touching.has(pair)) context.emit(collision);
    this.touching = new Set(collisions?.keys());
    this.forces = rows?.forces() ?? new Map();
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
      coverGrid(this.matters, field, this.starts, seconds);
      buoyCells(this.matters, field, seconds, random);
    }
    this.starts.clear();
  }

  afterStep(context: StepContext): void {
    const fields = this.fields();
    throwThings(this.matters, fields, context);
    for (const field of fields) reactAtSurfaces(this.matters, field, context);
  }

  private endsOf(joint: MassJoint) {
    return endsOf(joint, this.matters.springModels.solvers, this.matters.rigid.solver);
  }

  read(entity: Entity): Entity {
    return entity;
  }

  report(entity: Entity): Record<string, Json> {
    const ends = this.endsOf(entity as MassJoint);
    return ends ? { [entity.kind === "massPin" ? "gap" : "length"]: distance(...ends) } : {};
  }

  /** U = ½·k·(|s| − L)² */
  addTotals(totals: Totals): void {
    for (const joint of this.joints.values()) {
      const ends = this.endsOf(joint);
      if (!ends || joint.kind !== "massSpring" || joint.stiffness === Infinity) continue;
      const stretch = distance(...ends) - (joint.length ?? 0);
      totals.potential += (joint.stiffness * stretch * stretch) / 2;
    }
  }

  draw(): CouplingPicture {
    const joints = [...this.joints.values()].flatMap((joint) => {
      const ends = this.endsOf(joint);
      return ends ? { id: joint.id, kind: joint.kind, ends } : [];
    });
    return { joints };
  }

  hash(hasher: Hasher): void {
    for (const forces of this.forces.values()) for (const force of forces.values()) hasher.numbers(force);
  }

  snapshot(): Snapshot {
    return { joints: this.joints, forces: this.forces, touching: this.touching };
  }

  restore({ joints, forces, touching }: Snapshot): void {
    [this.joints, this.forces, this.touching] = [joints, forces, touching];
  }
}
