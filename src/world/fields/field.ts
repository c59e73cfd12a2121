import type { Bounds } from "../../base/bounds.ts";
import type { StepContext } from "../context.ts";
import type { Matter } from "../matter/matter.ts";
import type { Influence, Points } from "../matter/points.ts";

export const EVERYWHERE: Bounds = [-Infinity, -Infinity, Infinity, Infinity];

/** A force throughout a region, during one step. It knows no sort of matter, and pushes them all. */
export interface Field extends Influence {
  readonly bounds: Bounds;
  /** Adds its force to each point. */
  push(points: Points): void;
}

export function applyField(field: Field, matters: readonly Matter[], context: StepContext): void {
  for (const matter of matters) {
    const points = matter.sample(field.bounds, field);
    if (points.count === 0) continue;
    field.push(points);
    matter.pushSample(field, context);
  }
}
