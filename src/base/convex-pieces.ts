import earcut from "earcut";
import { containsPoint, type Ring, signedArea } from "./polygon.ts";
import { add, cross, scale, subtract, type Vector } from "./vector.ts";

/** A convex, counter-clockwise part of a polygon. */
export interface ConvexPiece {
  readonly corners: Ring;
  /** Bit i is set if the edge from corner i to the next is a seam inside the polygon, not part of its outline. */
  readonly seams: number;
}

/** Box2D takes no more corners in one piece. */
export const MAX_CORNERS = 8;

/** Splits tidy rings: triangulates, then drops every diagonal that leaves a convex piece (Hertel and Mehlhorn). */
export function convexPieces(rings: readonly Ring[]): ConvexPiece[] {
  return outlinesWithHoles(rings).flatMap((outline) => {
    const points = outline.flat();
    const holeStarts: number[] = [];
    for (let ring = 0, start = 0; ring < outline.length - 1; ring++) {
      start += outline[ring].length;
      holeStarts.push(start);
    }
    return mergeTriangles(points, earcut(points.flat(), holeStarts));
  });
}

/** Each outer ring followed by the holes for which it is the smallest ring around. */
function outlinesWithHoles(rings: readonly Ring[]): Ring[][] {
  const outlines = rings
    .filter((ring) => signedArea(ring) > 0)
    .sort((a, b) => signedArea(a) - signedArea(b))
    .map((ring) => [ring]);
  for (const hole of rings.filter((ring) => signedArea(ring) < 0)) {
    // A corner of a hole may touch the outer ring; the middle of an edge cannot.
    const probe = scale(add(hole[0], hole[1]), 0.5);
    outlines.find(([outer]) => containsPoint([outer], probe))?.push(hole);
  }
  return outlines;
}

function mergeTriangles(points: readonly Vector[], triangles: readonly number[]): ConvexPiece[] {
  const edgeKey = (from: number, to: number): number => from * points.length + to;
  const turn = (a: number, b: number, c: number): number =>
    cross(subtract(points[b], points[a]), subtract(points[c], points[b]));
  const pieceOnEdge = new Map<number, number[]>();
  const claimEdges = (piece: number[]): void => {
    for (let i = 0; i < piece.length; i++)
      pieceOnEdge.set(edgeKey(piece[i], piece[(i + 1) % piece.length]), piece);
  };
  for (let i = 0; i < triangles.length; i += 3) {
    const [a, b, c] = triangles.slice(i, i + 3);
    const winding = turn(a, b, c);
    if (winding !== 0) claimEdges(winding > 0 ? [a, b, c] : [a, c, b]);
  }
  for (const key of [...pieceOnEdge.keys()]) {
    const [from, to] = [Math.floor(key / points.length), key % points.length];
    const [left, right] = [pieceOnEdge.get(key), pieceOnEdge.get(edgeKey(to, from))];
    if (!left || !right || left === right || left.length + right.length - 2 > MAX_CORNERS) continue;
    const merged = [...startingAt(left, to).slice(0, -1), ...startingAt(right, from).slice(0, -1)];
    const count = merged.length;
    if (!merged.every((corner, i) => turn(corner, merged[(i + 1) % count], merged[(i + 2) % count]) > 0))
      continue;
    pieceOnEdge.delete(key);
    pieceOnEdge.delete(edgeKey(to, from));
    claimEdges(merged);
  }
  return [...new Set(pieceOnEdge.values())].map((piece) => ({
    corners: piece.map((corner) => points[corner]),
    seams: piece.reduce(
      (seams, corner, i) =>
        seams | (pieceOnEdge.has(edgeKey(piece[(i + 1) % piece.length], corner)) ? 1 << i : 0),
      0,
    ),
  }));
}

function startingAt(cycle: readonly number[], first: number): number[] {
  const start = cycle.indexOf(first);
  return [...cycle.slice(start), ...cycle.slice(0, start)];
}
