// Which entities an edit may have put inside others. A change of colour or of speed puts nothing anywhere.
import { holdersOf } from "../../../scene/attachment.ts";
import type { Change } from "../../../scene/change.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { isShape } from "../../../scene/kinds/shapes.ts";
import { differ } from "../../../solvers/rigid/differences.ts";
import { isCluster, pointsOf } from "../../../solvers/vertices/placement.ts";
import type { Matters } from "../../matter/matters.ts";
import { GROUND_ID } from "../../matter/rigid/roster.ts";

const SHAPE_PLACING = ["kind", "position", "angle", "radius", "size", "rings", "layers", "sensor"];
const MODEL_PLACING = ["origin", "metresPerUnit", "layers"];

const areEqual = (a: Float64Array, b: Float64Array): boolean =>
  a.length === b.length && a.every((value, index) => value === b[index]);

/** Call it before the change is applied. `before` holds the entities as they were. */
export function placedBy(
  { rigid, vertices, springModels }: Matters,
  { put, removed, settings }: Change,
  before: ReadonlyMap<number, Entity>,
): number[] {
  const isPlaced = (entity: Entity): boolean => {
    const old = before.get(entity.id);
    if (isShape(entity)) return old?.kind !== entity.kind || differ(rigid.read(old), entity, SHAPE_PLACING);
    if (entity.kind === "springModel") {
      const present = old?.kind === entity.kind && springModels.read(old);
      return (
        !present || differ(present, entity, MODEL_PLACING) || !areEqual(present.positions, entity.positions)
      );
    }
    if (!isCluster(entity)) return entity.kind === "sand" && !old;
    if (old?.kind !== entity.kind || pointsOf(old).length !== pointsOf(entity).length) return true;
    return (
      differ(old, entity, ["layers"]) || !areEqual(pointsOf(vertices.solver.read(old.id)), pointsOf(entity))
    );
  };
  // What a pin joins does not collide, and may overlap when the pin goes.
  const pins = removed.flatMap((id) =>
    before.get(id)?.kind === "pin" ? holdersOf(before.get(id) as Entity) : [],
  );
  const ground = settings?.groundPlane && !rigid.solver.structure.parts.has(GROUND_ID) ? [GROUND_ID] : [];
  return [...put.filter(isPlaced).map(({ id }) => id), ...pins, ...ground];
}
