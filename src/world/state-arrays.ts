// The world's state in bulk, for programs that draw or measure it themselves.
import { isShape } from "../scene/kinds/shapes.ts";
import { PLACE_NUMBERS } from "./matter/rigid/picture.ts";
import type { World } from "./world.ts";

/** Shapes from back to front, each with its x, y and angle. */
export function posesOf(world: World): { ids: Uint32Array; values: Float32Array } {
  const { layout, places } = world.picture("rigid");
  const shapes = layout.flatMap((item, place) => (isShape(item) ? [place] : []));
  const values = new Float32Array(3 * shapes.length);
  for (const [index, place] of shapes.entries())
    values.set(places.subarray(PLACE_NUMBERS * place, PLACE_NUMBERS * place + 3), 3 * index);
  return { ids: Uint32Array.from(shapes, (place) => layout[place].id), values };
}

export function pointsOf(world: World): Float32Array {
  return world.picture("vertices").positions;
}
