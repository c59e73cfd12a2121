// The outline of a proxy, packed once into the kernel's form so that each step only copies it.

import { layouts } from "#generated/vertices-kernel";
import type { ConvexPiece } from "../../base/convex-pieces.ts";
import {
  add,
  cross,
  distance,
  normalize,
  ORIGIN,
  type Pose,
  scale,
  subtract,
  toWorld,
  type Vector,
} from "../../base/vector.ts";
import type { Surface } from "../../scene/friction.ts";
import { frictionAgainst } from "../../scene/friction.ts";

/** How much friction a vertex brings to a contact with a shape: the same as a default shape. */
const VERTEX_GRIP = 0.5;

export interface ProxySurface extends Surface {
  readonly id: number;
  readonly layers: number;
  readonly collideWater: boolean;
}

/** One `Piece` record with its corners, less the number of its proxy. */
export type PackedPiece = Int32Array;

function pack(
  center: Vector,
  radius: number,
  corners: readonly Record<keyof typeof layouts.Corner.fields, number>[],
  surface: ProxySurface,
): PackedPiece {
  const view = new DataView(new ArrayBuffer(layouts.Piece.bytes + corners.length * layouts.Corner.bytes));
  const { fields } = layouts.Piece;
  view.setUint32(fields.owner.offset, surface.id, true);
  view.setInt32(fields.stopsWater.offset, Number(surface.collideWater), true);
  view.setInt32(fields.layers.offset, surface.layers, true);
  view.setInt32(fields.cornerCount.offset, corners.length, true);
  view.setFloat32(fields.friction.offset, frictionAgainst(surface, VERTEX_GRIP), true);
  view.setFloat32(fields.centerX.offset, center[0], true);
  view.setFloat32(fields.centerY.offset, center[1], true);
  view.setFloat32(fields.radius.offset, radius, true);
  corners.forEach((corner, index) => {
    for (const [name, { offset }] of Object.entries(layouts.Corner.fields)) {
      view.setFloat32(
        layouts.Piece.bytes + index * layouts.Corner.bytes + offset,
        corner[name as keyof typeof corner],
        true,
      );
    }
  });
  return new Int32Array(view.buffer);
}

/** `center` is in the proxy's frame. */
export function packDisc(center: Vector, radius: number, surface: ProxySurface): PackedPiece {
  return pack(center, radius, [], surface);
}

/** `pose` places the polygon in the proxy's frame. */
export function packPolygon(
  pieces: readonly ConvexPiece[],
  pose: Pose,
  surface: ProxySurface,
): PackedPiece[] {
  const edgesOfPieces = pieces.map(({ corners, seams }) =>
    corners.map((corner, index) => {
      const [start, end] = [toWorld(pose, corner), toWorld(pose, corners[(index + 1) % corners.length])];
      return { start, end, direction: normalize(subtract(end, start)), isSeam: (seams & (1 << index)) !== 0 };
    }),
  );
  const outline = edgesOfPieces.flat().filter(({ isSeam }) => !isSeam);
  const arrivals = new Map(outline.map(({ end, direction }) => [String(end), direction]));
  return edgesOfPieces.map((edges) => {
    const center = scale(
      edges.reduce((sum, { start }) => add(sum, start), ORIGIN),
      1 / edges.length,
    );
    const radius = Math.max(...edges.map(({ start }) => distance(start, center)));
    const corners = edges.map(({ start, end, direction, isSeam }) => {
      const arrival = arrivals.get(String(start)) ?? ORIGIN;
      const [arrivalX, arrivalY] = cross(arrival, direction) > 0 ? arrival : ORIGIN;
      const length = isSeam ? -1 : distance(start, end);
      return {
        x: start[0],
        y: start[1],
        normalX: direction[1],
        normalY: -direction[0],
        length,
        arrivalX,
        arrivalY,
      };
    });
    return pack(center, radius, corners, surface);
  });
}
