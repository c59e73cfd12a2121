// What a grid with `flow` needs of the world in each step: gravity, the air, and shapes for the solids that fall.

import { constants } from "#generated/flow-kernel";
import type { Run } from "../../../base/cell-outline.ts";
import { InputError } from "../../../base/errors.ts";
import { elementIn } from "../../../sand-rules/cell.ts";
import { crumbles, VACUUM } from "../../../sand-rules/physics.ts";
import { AIR_PRESSURE } from "../../../scene/air-state.ts";
import { planEdit } from "../../../scene/edits.ts";
import { boundsOfSand, type Sand } from "../../../scene/kinds/sand.ts";
import { gravityOf, type Settings, stepSeconds } from "../../../scene/settings.ts";
import type { CellAir, SandFlow } from "../../../solvers/sand/flow.ts";
import type { SandGrid } from "../../../solvers/sand/grid.ts";
import { cellsIn, partsByElement } from "../../../solvers/sand/regions.ts";
import { commitWithEvents, type StepContext } from "../../context.ts";
import { shapeOfPatch } from "../conversions.ts";
import type { Ambient, AmbientOver } from "./ambient.ts";

/** Whether a grid's cells have pressure and momentum. Where they neither fall nor tick, they stay as they are. */
export const flows = ({ flow, gravity, tickRate }: Sand): boolean => flow === true && gravity && tickRate > 0;

/** m/s². Cells always fall toward the bottom of their grid, and weigh by the part of gravity that points there. */
export const weightIn = (entity: Sand, settings: Settings): number =>
  entity.gravity ? Math.max(0, -gravityOf(settings)[1]) : 0;

function airOver({ origin, cellSize }: Sand, { stride }: SandGrid, ambient: Ambient): CellAir {
  return {
    suction: AIR_PRESSURE,
    pressuresAt(indices) {
      const points = new Float64Array(2 * indices.length);
      for (let place = 0; place < indices.length; place++) {
        points[2 * place] = origin[0] + ((indices[place] % stride) - 0.5) * cellSize;
        points[2 * place + 1] = origin[1] + (Math.floor(indices[place] / stride) - 0.5) * cellSize;
      }
      const pressures = new Float32Array(indices.length);
      ambient.sample(points, pressures);
      return pressures;
    },
  };
}

/** A shape is of one element, so a patch of several comes apart. Slivers, and embers and their like, are left to crumble. */
function dropPatch(entity: Sand, grid: SandGrid, patch: readonly Run[], context: StepContext): void {
  for (const runs of partsByElement(grid, patch)) {
    const [[row, column]] = runs;
    const element = grid.physics.elements[elementIn(grid.get(column, row))];
    if (cellsIn(runs) < constants.FEWEST_IN_SHAPE || crumbles(element)) continue;
    try {
      const shape = { ...shapeOfPatch(entity, element, runs), layers: entity.layers };
      commitWithEvents(planEdit({ type: "add", entities: [shape] }, context), context);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      context.warn(`cells of sand ${entity.id} crumble, and do not become a shape: ${error.message}`);
      continue;
    }
    for (const [y, first, end] of runs) grid.fillRow(y, first, end, VACUUM);
  }
}

export function advanceFlow(
  entity: Sand,
  grid: SandGrid,
  flow: SandFlow,
  ambientOver: AmbientOver,
  context: StepContext,
): void {
  const ambient = ambientOver(boundsOfSand(entity));
  flow.advance(
    stepSeconds(context.settings),
    weightIn(entity, context.settings),
    ambient && airOver(entity, grid, ambient),
    (patch) => dropPatch(entity, grid, patch, context),
  );
}
