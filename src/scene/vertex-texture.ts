// Where an object's vertices lie in its picture, from 0 to 1 along each side, with y up.
import { boundsOf } from "../base/bounds.ts";
import { pointAt, type Vector } from "../base/vector.ts";

const pointsIn = (flat: Float64Array): Vector[] =>
  Array.from({ length: flat.length / 2 }, (_, place) => pointAt(flat, place));

/** The picture is stretched over the bounds of the vertices, widened by a margin in metres. */
export function spreadOver(vertices: Float64Array, margin: number): Float64Array {
  const bounds = boundsOf(pointsIn(vertices), margin);
  return vertices.map((value, index) => {
    const low = bounds[index & 1];
    return (value - low) / (bounds[2 + (index & 1)] - low);
  });
}

/** m². It keeps the fit finite for vertices that lie in a line. */
const LEAST_SPREAD = 1e-6;

/**
 * The affine map that best takes vertices p to their points u of the picture, by least squares:
 *   u = ū + A·(p − p̄)      A = (Σ (u − ū) ⊗ (p − p̄)) · (Σ (p − p̄) ⊗ (p − p̄))⁻¹
 */
export function fitTexture(vertices: Float64Array, texturePoints: Float64Array) {
  const count = vertices.length / 2;
  const sum = (term: (at: number) => number): number => {
    let total = 0;
    for (let at = 0; at < vertices.length; at += 2) total += term(at);
    return total;
  };
  const meanOf = (values: Float64Array) => [0, 1].map((axis) => sum((at) => values[at + axis]) / count);
  const middle = meanOf(vertices);
  const middleOfPicture = meanOf(texturePoints);
  const offset = (at: number, axis: number): number => vertices[at + axis] - middle[axis];
  const xx = sum((at) => offset(at, 0) * offset(at, 0)) + LEAST_SPREAD;
  const xy = sum((at) => offset(at, 0) * offset(at, 1));
  const yy = sum((at) => offset(at, 1) * offset(at, 1)) + LEAST_SPREAD;
  const determinant = xx * yy - xy * xy;
  const rows = [0, 1].map((row) => {
    const [x, y] = [0, 1].map((axis) =>
      sum((at) => (texturePoints[at + row] - middleOfPicture[row]) * offset(at, axis)),
    );
    return [(x * yy - y * xy) / determinant, (y * xx - x * xy) / determinant];
  });
  return {
    isMirrored: rows[0][0] * rows[1][1] < rows[0][1] * rows[1][0],
    /** The points of the picture for other vertices. */
    extendedTo: (others: Float64Array): Float64Array =>
      others.map((_, index) => {
        const [x, y] = pointAt(others, index >> 1);
        const [alongX, alongY] = rows[index & 1];
        return middleOfPicture[index & 1] + alongX * (x - middle[0]) + alongY * (y - middle[1]);
      }),
  };
}
