import { containsPoint } from "../../../base/polygon.ts";
import { length, toLocal, type Vector } from "../../../base/vector.ts";
import { isShape } from "../../../scene/kinds/shapes.ts";
import { geometryOf } from "../../../scene/shape-geometry.ts";
import { PLACE_NUMBERS } from "../../../world/rigid-picture.ts";
import { client } from "../../state.ts";

/** The frontmost shape at a point, even under vertices, or `null` for the background. */
export function shapeAt(point: Vector): number | null {
  const rigid = client.frame.value?.rigid;
  const found = rigid?.layout.findLast((item, index) => {
    if (!isShape(item)) return false;
    const [x, y, angle] = rigid.places.subarray(PLACE_NUMBERS * index);
    const local = toLocal({ position: [x, y], angle }, point);
    return item.kind === "circle"
      ? length(local) <= item.radius
      : containsPoint(geometryOf(item).rings, local);
  });
  return found?.id ?? null;
}
