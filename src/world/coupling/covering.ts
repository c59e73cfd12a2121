// Lays everything that has moved in a step onto a sand grid.
import { distance, length } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import type { Body, Part } from "../../solvers/rigid/body.ts";
import type { RigidSolver } from "../../solvers/rigid/solver.ts";
import type { CellField } from "./cell-field.ts";
import type { CoupledMatters } from "./coupling-matter.ts";
import type { Cover, Footprint } from "./cover.ts";
import { footprintOfModel, footprintOfObject } from "./disc-footprints.ts";
import { footprintOfShape } from "./footprints.ts";
import { type BodyPose, poseOf, sortsNear } from "./outline.ts";
import { carryPowder } from "./riding.ts";
import { meetsCells } from "./sand-on-discs.ts";

/** A shape that moves more than a cell in a step sweeps the cells aside in up to this many moves. */
const MOST_SWEEPS = 16;

interface Move {
  readonly part: Part;
  readonly shape: Shape;
  readonly from: BodyPose;
  readonly to: BodyPose;
  /** Cells that its outline has moved, if it is near any. */
  readonly travel: number;
  /** Whether powder stays on it: it has grip, and slides more than it turns. */
  readonly carries: boolean;
}

/** `starts` holds the poses of the moving bodies as the step began. */
export function coverGrid(
  matters: CoupledMatters,
  field: CellField,
  cover: Cover,
  starts: ReadonlyMap<Body, BodyPose>,
  seconds: number,
): void {
  const discs = footprintsOfDiscs(matters, field, seconds);
  const moves = movesOfShapes(matters.rigid.solver, field, starts);
  const sweeps = Math.min(
    Math.ceil(moves.reduce((most, { travel }) => Math.max(most, travel), 1)),
    MOST_SWEEPS,
  );
  for (let sweep = 1; sweep <= sweeps; sweep++) {
    const footprints = new Map(discs);
    for (const { part, shape, from, to, travel, carries } of moves) {
      const at = (done: number): BodyPose =>
        done === 0 ? from : between(from, to, travel > 1 ? done / sweeps : 1);
      const [before, after] = [at(sweep - 1), at(sweep)];
      const side = carries
        ? Math.sign(Math.round(field.columnOf(after.x)) - Math.round(field.columnOf(before.x)))
        : 0;
      if (side !== 0) carryPowder(field, footprintOfShape(field, part, shape, before, before).runs, side);
      footprints.set(part.id, footprintOfShape(field, part, shape, before, after));
    }
    cover.update(footprints);
  }
}

/** In the order of their ids, since that of the parts depends on the edits that made them. */
function movesOfShapes(rigid: RigidSolver, field: CellField, starts: ReadonlyMap<Body, BodyPose>): Move[] {
  const moves: Move[] = [];
  for (const part of rigid.structure.parts.values()) {
    const shape = rigid.structure.shapes.get(part.id) as Shape;
    if ((shape.layers & field.entity.layers) === 0) continue;
    const to = poseOf(rigid, part);
    const from = starts.get(part.body) ?? to;
    const slide = distance([from.x, from.y], [to.x, to.y]);
    const turn = from === to ? 0 : part.body.reach * distance([from.cosine, from.sine], [to.cosine, to.sine]);
    const isNear = slide + turn > 0 && sortsNear(field, rigid, part, shape, slide + turn) !== 0;
    const travel = isNear ? (slide + turn) / field.entity.cellSize : 0;
    moves.push({ part, shape, from, to, travel, carries: isNear && shape.friction > 0 && slide > turn });
  }
  return moves.sort((a, b) => a.part.id - b.part.id);
}

function footprintsOfDiscs(
  { vertices, springModels }: CoupledMatters,
  field: CellField,
  seconds: number,
): Map<number, Footprint> {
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

function between(from: BodyPose, to: BodyPose, share: number): BodyPose {
  if (share === 1) return to;
  const mix = (name: keyof BodyPose): number => from[name] + (to[name] - from[name]) * share;
  const size = length([mix("cosine"), mix("sine")]) || 1;
  return { x: mix("x"), y: mix("y"), cosine: mix("cosine") / size, sine: mix("sine") / size };
}
