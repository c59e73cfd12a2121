import type { SpringModel } from "../../../scene/kinds/spring-model.ts";
import type { Pull } from "../matter.ts";

export interface DrawnModel {
  /** As last edited: right in all but positions and velocities. */
  readonly model: SpringModel;
  readonly isFixed: Uint8Array;
  /** In the model's units. */
  readonly radii: Float64Array;
}

export interface SpringModelPicture {
  readonly layout: readonly DrawnModel[];
  /** For each model, x and y of each mass, in the world. */
  readonly positions: readonly Float32Array[];
  readonly pull: Pull | undefined;
}

/** The mass whose rim is nearest to a point, if that is within `tolerance` metres. */
export function nearestMass(
  { layout, positions }: Pick<SpringModelPicture, "layout" | "positions">,
  [x, y]: readonly [number, number],
  tolerance: number,
): { readonly model: SpringModel; readonly index: number } | undefined {
  let nearest: { model: SpringModel; index: number } | undefined;
  let smallestGap = tolerance;
  for (const [place, { model, radii }] of layout.entries()) {
    for (const [index, radius] of radii.entries()) {
      const [dx, dy] = [positions[place][2 * index] - x, positions[place][2 * index + 1] - y];
      const gap = Math.sqrt(dx * dx + dy * dy) - radius * model.metresPerUnit;
      if (gap <= smallestGap) [smallestGap, nearest] = [gap, { model, index }];
    }
  }
  return nearest;
}
