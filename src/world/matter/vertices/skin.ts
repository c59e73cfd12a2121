// What a painter needs to draw an object as one surface. It changes only when a link is made or broken.
import earcut from "earcut";
import { pointAt, type Vector } from "../../../base/vector.ts";
import type { VertexObject } from "../../../scene/kinds/vertex-object.ts";
import { facesOf, holesOf } from "../../../scene/vertex-faces.ts";
import { fitTexture } from "../../../scene/vertex-texture.ts";

/** Its vertices are counted within the object. */
export interface Skin {
  /** The vertices of each border in turn, with the open air on the left. A lone vertex is a border of one. */
  readonly corners: Uint32Array;
  /** Where each border ends in `corners`. */
  readonly borderEnds: Uint32Array;
  readonly picture: SkinPicture | undefined;
}

export interface SkinPicture {
  readonly texture: string;
  /** x, y of each vertex in the picture, from 0 to 1. */
  readonly points: Float32Array;
  readonly isMirrored: boolean;
  /** Three vertices for each. */
  readonly triangles: Uint32Array;
  /** The width and height of the whole picture at rest, in metres. An object with no links cannot tell. */
  readonly size: Vector | undefined;
}

/** `ends` holds the vertices of its rods and then of its sticks. */
export function skinOf(object: VertexObject, ends: Uint32Array): Skin {
  const { vertices, texture, texturePoints } = object;
  const hasPoints = texturePoints.length > 0;
  const isMirrored = hasPoints && fitTexture(vertices, texturePoints).isMirrored;
  // Those points tell how the mesh lay before anything crushed it.
  const unstrained = texturePoints.map((value, index) => (isMirrored && index % 2 === 0 ? -value : value));
  const faces = facesOf(hasPoints ? unstrained : vertices, ends);
  const { cells, borders, singles } = faces;
  // A ring that holds gas is drawn filled.
  const filled = new Set(object.pressure > 0 ? holesOf(faces) : []);
  const loops = [
    ...borders.filter((border) => !filled.has(border)).map(({ corners }) => corners),
    ...singles.map((vertex) => [vertex]),
  ];
  let end = 0;
  const borderEnds = Uint32Array.from(loops, ({ length }) => {
    end += length;
    return end;
  });
  const corners = Uint32Array.from(loops.flat());
  if (!hasPoints || texture === "") return { corners, borderEnds, picture: undefined };

  const triangles: number[] = [];
  for (const cell of cells)
    for (let corner = 2; corner < cell.corners.length; corner++)
      triangles.push(cell.corners[0], cell.corners[corner - 1], cell.corners[corner]);
  for (const hole of filled)
    for (const corner of earcut(hole.corners.flatMap((vertex) => pointAt(texturePoints, vertex))))
      triangles.push(hole.corners[corner]);
  const picture = {
    texture,
    points: new Float32Array(texturePoints),
    isMirrored,
    triangles: new Uint32Array(triangles),
    size: sizeOfPicture(object),
  };
  return { corners, borderEnds, picture };
}

/** How much the fit leans to a square, which decides it for links that all run one way. */
const SQUARENESS = 1e-9;

/** By least squares over the links, for the width w and height h:  L² = w²·Δu² + h²·Δv² */
function sizeOfPicture(object: VertexObject): Vector | undefined {
  const { rods, rodLengths, sticks, stickLengths, texturePoints } = object;
  const sums = { uu: 0, uv: 0, vv: 0, u: 0, v: 0 };
  for (const [ends, lengths] of [
    [rods, rodLengths],
    [sticks, stickLengths],
  ]) {
    for (let link = 0; link < lengths.length; link++) {
      const u = texturePoints[2 * ends[2 * link + 1]] - texturePoints[2 * ends[2 * link]];
      const v = texturePoints[2 * ends[2 * link + 1] + 1] - texturePoints[2 * ends[2 * link] + 1];
      sums.uu += u * u * u * u;
      sums.uv += u * u * v * v;
      sums.vv += v * v * v * v;
      sums.u += u * u * lengths[link] * lengths[link];
      sums.v += v * v * lengths[link] * lengths[link];
    }
  }
  const lean = SQUARENESS * (sums.uu + sums.vv);
  const uu = sums.uu + lean;
  const uv = sums.uv - lean;
  const vv = sums.vv + lean;
  const width = Math.sqrt((sums.u * vv - sums.v * uv) / (uu * vv - uv * uv));
  const height = Math.sqrt((sums.v * uu - sums.u * uv) / (uu * vv - uv * uv));
  return width > 0 && height > 0 && width + height < Infinity ? [width, height] : undefined;
}
