// What the world's work costs a script, in operations. Each is about as long as the evaluator would take for so many.
import { bytesOf } from "../scene/census.ts";
import type { Edit } from "../scene/edits.ts";
import type { Entity } from "../scene/kinds/index.ts";
import { asInput, type Input } from "../scene/values.ts";
import { cellsPaintedBy } from "../world/matter/sand/actions.ts";

/** Bytes of an entity that one operation pays for copying, for checking, and for building into a solver. */
const [COPIED_BYTES, CHECKED_BYTES, BUILT_BYTES] = [128, 128, 8];
const REPORTED_BYTES = 2;
const PAINTED_CELLS = 8;
/** Operations for each corner, beside one for each other corner, whose edge it may meet. */
const COST_OF_CORNER = 100;
/** Operations for a rectangle, which may be as large as a grid, and for the tables of a sand physics. */
const [COST_OF_FILL, COST_OF_RULES] = [10_000, 100_000];

/** A shape's lists are never copied. */
export const costOfReading = (entity: Entity): number =>
  entity.kind === "polygon" ? 0 : Math.floor(bytesOf(entity) / COPIED_BYTES);

export const costOfChecking = (entity: Entity): number => 1 + Math.floor(bytesOf(entity) / CHECKED_BYTES);

/** A grid is only copied into its solver. */
export const costOfBuilding = (entity: Entity): number =>
  entity.kind === "sand" ? 2 * costOfReading(entity) : Math.floor(bytesOf(entity) / BUILT_BYTES);

/** What `jostle run --json` prints of it. A grid's cells are only counted, and other lists are written out. */
export const costOfReporting = (entity: Entity): number =>
  entity.kind === "sand" || entity.kind === "polygon"
    ? costOfReading(entity)
    : Math.floor(bytesOf(entity) / REPORTED_BYTES);

export function costOfAction(entity: Entity, action: Input): number {
  if (entity.kind !== "sand" || asInput(action, "an action").type === "convert")
    return costOfBuilding(entity);
  return Math.ceil(cellsPaintedBy(action, entity) / PAINTED_CELLS);
}

const listed = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** The entities that an edit will read. It has not been checked yet. */
export function targetsOf(edit: Edit): number[] {
  const { ids, put } = edit as Input;
  if (edit.type === "remove") return [];
  return [...listed(ids), ...listed(put).map((each) => (each as Input | null)?.id)] as number[];
}

/** For the values that take far more work than their size suggests: outlines, rectangles to fill, and rules. */
export function costOfInput(edit: Edit): number {
  const { entities, put, add, values } = edit as Input;
  const inputs = [
    ...listed(entities),
    ...listed(put),
    ...listed(add),
    ...listed(targetsOf(edit)).map(() => values),
  ];
  return inputs.reduce<number>((sum, input) => {
    const { rings, fill, physics } = (input ?? {}) as Input;
    const rules = typeof physics === "string" ? COST_OF_RULES + physics.length : 0;
    const corners = listed(rings).flat().length;
    return sum + corners * (COST_OF_CORNER + corners) + COST_OF_FILL * listed(fill).length + rules;
  }, 0);
}
