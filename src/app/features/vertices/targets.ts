// What a constraint can take hold of, as it is on the screen.
import { distance, type Vector } from "../../../base/vector.ts";
import { shapesAt } from "../../../runtime/editing/picking.ts";
import { pointAt } from "../../../runtime/editing/vertices.ts";
import { VERTEX_DIAMETER } from "../../../scene/kinds/vertex-object.ts";
import type { ToolEvent } from "../../feature.ts";
import { client } from "../../state.ts";

export interface Spot {
  readonly id: number;
  readonly vertex: number;
  readonly point: Vector;
}

/** The nearest vertex that the pointer could mean. */
export function vertexAt(
  { exactPoint, tolerance }: ToolEvent,
  isWanted = (_id: number, _vertex: number) => true,
): Spot | undefined {
  const picture = client.frame.value?.vertices;
  if (!picture) return undefined;
  let nearest = VERTEX_DIAMETER + tolerance;
  let found: Spot | undefined;
  for (const { id, isWater, firstVertex, vertexCount } of picture.layout.objects) {
    for (let vertex = 0; vertex < vertexCount && !isWater; vertex++) {
      const point = pointAt(picture.positions, firstVertex + vertex);
      const away = Math.abs(point[0] - exactPoint[0]) < nearest ? distance(point, exactPoint) : Infinity;
      if (away < nearest && isWanted(id, vertex)) [nearest, found] = [away, { id, vertex, point }];
    }
  }
  return found;
}

/** The frontmost shape at a point, even under vertices, or `null` for the background. */
export function shapeAt(point: Vector): number | null {
  const rigid = client.frame.value?.rigid;
  return (rigid && shapesAt(rigid, point)[0]?.shape.id) ?? null;
}
