// All that lies between the other matters: the joints of masses, the forces that contacts start from, and the cover
// that bodies lay on sand.
import type { Hasher } from "../../base/hash.ts";
import { distance, length } from "../../base/vector.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import { type MassJoint, massJointKinds } from "../../scene/kinds/mass-joints.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import type { Json } from "../../scene/property.ts";
import { stepSeconds } from "../../scene/settings.ts";
import type { Body } from "../../solvers/rigid/body.ts";
import { updated } from "../../solvers/rigid/structure.ts";
import type { SandGrid } from "../../solvers/sand/grid.ts";
import type { Matter, StepContext, Totals } from "../matter.ts";
import type { Matters } from "../matters.ts";
import type { BondForces } from "./bonds.ts";
import { CellField } from "./cell-field.ts";
import { reactAtSurfaces } from "./chemistry.ts";
import { Cover, type Footprint } from "./cover.ts";
import { throwThings } from "./explosions.ts";
import { buoyCells } from "./flotsam.ts";
import { footprintOfModel, footprintOfObject, footprintOfShape } from "./footprints.ts";
import { type CouplingPicture, endsOf } from "./mass-joints.ts";
import { type BodyPose, isNearCells, poseOf } from "./outline.ts";
import { meetsCells } from "./sand-on-discs.ts";

export type CoupledMatters = Pick<Matters, "rigid" | "vertices" | "springModels" | "sand">;

/** A shape that moves more than a cell in a step sweeps the cells aside in up to this many moves. */
const MOST_SWEEPS = 16;

interface Snapshot {
  readonly joints: ReadonlyMap<number, MassJoint>;
  readonly forces: BondForces;
}

export class CouplingMatter implements Matter<Snapshot, CouplingPicture> {
  readonly kinds = massJointKinds.map(({ name }) => name);
  joints: ReadonlyMap<number, MassJoint> = new Map();
  forces: BondForces = new Map();
  private views = new WeakMap<SandGrid, { readonly field: CellField; cover?: Cover }>();
  /** Where the moving bodies were as the step that is under way began. */
  private readonly starts = new Map<Body, BodyPose>();

  /** If so, a grid may hold the cover of things that are gone. */
  private hasBeenRestored = false;

  constructor(private readonly matters: CoupledMatters) {}

  apply(put: readonly Entity[], removed: readonly number[]): void {
    this.joints = updated(this.joints, put as MassJoint[], removed);
  }

  /** Every sand grid, as it is now. */
  fields(): CellField[] {
    return [...this.matters.sand.grids.values()].map(({ entity, grid }) => {
      const view = this.views.get(grid) ?? { field: new CellField(entity, grid) };
      this.views.set(grid, view);
      return view.field.refresh();
    });
  }

  /** Call it before the shapes move. */
  notePoses(): void {
    if (this.matters.sand.grids.size === 0) return;
    const { solver } = this.matters.rigid;
    for (const body of solver.structure.bodies.values())
      if (!body.isStatic || body.isDriven) this.starts.set(body, poseOf(solver, { body }));
  }

  /** Call it once all else has moved, and before the grids tick. */
  coverCells({ settings }: StepContext): void {
    const rigid = this.matters.rigid.solver;
    for (const field of this.fields()) {
      const view = this.views.get(field.grid) as { cover?: Cover };
      buoyCells(field, this.matters.vertices.solver);
      const discs = this.footprintsOfDiscs(field, stepSeconds(settings));
      if (!view.cover && discs.size + rigid.structure.parts.size === 0 && !this.hasBeenRestored) continue;
      view.cover ??= new Cover(field);
      const moves = [...rigid.structure.parts.values()].flatMap((part) => {
        const shape = rigid.structure.shapes.get(part.id) as Shape;
        const to = poseOf(rigid, part);
        return (shape.layers & field.entity.layers) === 0
          ? []
          : { part, shape, from: this.starts.get(part.body) ?? to, to };
      });
      // By id, since the order of parts depends on the edits that made them.
      moves.sort((a, b) => a.part.id - b.part.id);
      const travels = moves.map(({ part, shape, from, to }) => {
        const turn = shape.kind === "circle" ? length(part.pose.position) : part.body.reach;
        const metres =
          distance([from.x, from.y], [to.x, to.y]) +
          turn * distance([from.cosine, from.sine], [to.cosine, to.sine]);
        const isFast = metres > field.entity.cellSize && isNearCells(field, rigid, part, shape, metres);
        return isFast ? metres / field.entity.cellSize : 0;
      });
      const sweeps = Math.min(
        Math.ceil(travels.reduce((most, cells) => Math.max(most, cells), 1)),
        MOST_SWEEPS,
      );
      for (let sweep = 1; sweep <= sweeps; sweep++) {
        const footprints = new Map(discs);
        for (const [index, { part, shape, from, to }] of moves.entries()) {
          const at = (done: number): BodyPose =>
            travels[index] > 0 ? between(from, to, done / sweeps) : done > 0 ? to : from;
          footprints.set(part.id, footprintOfShape(field, part, shape, at(sweep - 1), at(sweep)));
        }
        view.cover.update(footprints);
      }
    }
    this.starts.clear();
  }

  private footprintsOfDiscs(field: CellField, seconds: number): Map<number, Footprint> {
    const { vertices, springModels } = this.matters;
    const footprints = new Map<number, Footprint>();
    for (const placement of vertices.solver.status.arrangement.ordered) {
      if (placement.object.kind !== "water" && meetsCells(placement, field))
        footprints.set(placement.object.id, footprintOfObject(field, vertices.solver, placement, seconds));
    }
    for (const [id, solver] of springModels.solvers)
      if (solver.model.layers & field.entity.layers)
        footprints.set(id, footprintOfModel(field, solver, seconds));
    return footprints;
  }

  afterStep(context: StepContext): void {
    const fields = this.fields();
    throwThings(this.matters, fields, context);
    for (const field of fields)
      if (reactAtSurfaces(this.matters, field, context)) this.views.get(field.grid)?.cover?.doubt();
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
      return ends ? { kind: joint.kind, ends } : [];
    });
    return { joints };
  }

  hash(hasher: Hasher): void {
    for (const forces of this.forces.values()) for (const force of forces.values()) hasher.numbers(force);
  }

  snapshot(): Snapshot {
    return { joints: this.joints, forces: this.forces };
  }

  restore({ joints, forces }: Snapshot): void {
    [this.joints, this.forces, this.views] = [joints, forces, new WeakMap()];
    this.hasBeenRestored = true;
  }
}

function between(from: BodyPose, to: BodyPose, share: number): BodyPose {
  if (share === 1) return to;
  const mix = (name: keyof BodyPose): number => from[name] + (to[name] - from[name]) * share;
  const size = length([mix("cosine"), mix("sine")]) || 1;
  return { x: mix("x"), y: mix("y"), cosine: mix("cosine") / size, sine: mix("sine") / size };
}
