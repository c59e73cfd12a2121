// The regions into which an object's links divide the plane. The small ones are the cells of its mesh, which a skin
// fills. The others are its outline and its holes.
import { DisjointSets } from "../base/disjoint-sets.ts";

type Numbers = ArrayLike<number>;

/** A region, as the links that are passed in a walk around it with the region on the left. */
export interface Face {
  /** The vertex at which each link is entered. A link that has the region on both sides is walked twice. */
  readonly corners: readonly number[];
  readonly links: readonly number[];
  /** Positive for a region that the walk encloses, and negative for the outside of a piece. */
  readonly area: number;
}

export interface Faces {
  /** Triangles, and the squares of a sparse mesh. */
  readonly cells: readonly Face[];
  readonly borders: readonly Face[];
  /** The vertices that are in no face. */
  readonly singles: readonly number[];
}

const MOST_CORNERS_OF_CELL = 4;
/** A vertex with more links than this is a hub, and no corner of a braced square. */
const MOST_LINKS_IN_MESH = 16;

/**
 * `ends` holds the two vertices of each link; one with the same vertex twice is left out. A link's number times two,
 * plus the end from which it is walked, is a half link, so `half ^ 1` is the way back.
 */
export function facesOf(points: Numbers, ends: Numbers): Faces {
  const fans = uncrossed(fansOf(points, ends), points, ends);
  const next = new Int32Array(ends.length).fill(-1);
  for (const fan of fans)
    for (let place = 0; place < fan.length; place++) next[fan[(place + 1) % fan.length] ^ 1] = fan[place];

  const cells: Face[] = [];
  const borders: Face[] = [];
  for (let start = 0; start < next.length; start++) {
    if (next[start] < 0) continue;
    const corners: number[] = [];
    const links: number[] = [];
    let twiceArea = 0;
    for (let half = start; next[half] >= 0; ) {
      corners.push(ends[half]);
      links.push(half >> 1);
      twiceArea += turn(points, ends[start], ends[half], ends[half ^ 1]);
      const following = next[half];
      next[half] = -1;
      half = following;
    }
    const isSmall = corners.length <= MOST_CORNERS_OF_CELL;
    const isCell = isSmall && twiceArea > 0 && corners[0] !== corners[2] && corners[1] !== corners[3];
    (isCell ? cells : borders).push({ corners, links, area: twiceArea / 2 });
  }
  return { cells, borders, singles: [...fans.keys()].filter((vertex) => fans[vertex].length === 0) };
}

/** (b − a) × (c − a): positive if c lies to the left of the way from a to b. */
function turn(points: Numbers, a: number, b: number, c: number): number {
  const x = points[2 * a];
  const y = points[2 * a + 1];
  return (points[2 * b] - x) * (points[2 * c + 1] - y) - (points[2 * b + 1] - y) * (points[2 * c] - x);
}

/** For each vertex, the half links that leave it, counter-clockwise. */
function fansOf(points: Numbers, ends: Numbers): number[][] {
  const fans = Array.from({ length: points.length / 2 }, (): number[] => []);
  const bearings = new Float64Array(ends.length);
  for (let half = 0; half < ends.length; half++) {
    const from = ends[half];
    const to = ends[half ^ 1];
    if (from === to) continue;
    const x = points[2 * to] - points[2 * from];
    const y = points[2 * to + 1] - points[2 * from + 1];
    // The way around a diamond orders directions as their angle does.
    const slant = x / (Math.abs(x) + Math.abs(y)) || 0;
    bearings[half] = y >= 0 ? 1 - slant : 3 + slant;
    fans[from].push(half);
  }
  for (const fan of fans) fan.sort((a, b) => bearings[a] - bearings[b]);
  return fans;
}

/** Leaves out one of the two diagonals of each braced square, and a second link between the same vertices. */
function uncrossed(fans: readonly number[][], points: Numbers, ends: Numbers): number[][] {
  const isLeftOut = new Uint8Array(ends.length / 2);
  const areLinked = (a: number, b: number): boolean =>
    fans[a].length <= MOST_LINKS_IN_MESH &&
    fans[a].some((half) => ends[half ^ 1] === b && !isLeftOut[half >> 1]);
  for (const [vertex, fan] of fans.entries()) {
    for (let place = 0; place < fan.length; place++) {
      const before = ends[fan[(place + fan.length - 1) % fan.length] ^ 1];
      const target = ends[fan[place] ^ 1];
      const after = ends[fan[(place + 1) % fan.length] ^ 1];
      const isTwin = place > 0 && target === before;
      const isCrossed =
        turn(points, before, after, vertex) > 0 &&
        turn(points, before, after, target) < 0 &&
        areLinked(before, after);
      if (isTwin || isCrossed) isLeftOut[fan[place] >> 1] = 1;
    }
  }
  return fans.map((fan) => fan.filter((half) => !isLeftOut[half >> 1]));
}

/** The regions that links enclose and that are no cells: the inside of a ring, or the holes in a mesh. */
export function holesOf({ borders }: Faces): Face[] {
  return borders.filter(({ area }) => area > SMALLEST_HOLE);
}

/** m². The walk around a rope encloses nothing, but for rounding. */
const SMALLEST_HOLE = 1e-6;

/**
 * The links that have the outside of a piece on one side only, each with its two vertices in the order that has the
 * inside on the left. A rope has none, and a string that hangs from a ring is no part of the ring's.
 */
export function outlineOf(points: Numbers, ends: Numbers): { ends: number[]; links: number[] } {
  const pieces = new DisjointSets(points.length / 2);
  for (let end = 0; end < ends.length; end += 2) pieces.join(ends[end], ends[end + 1]);
  // Links that cross make more faces of negative area. The outside of a piece is its largest.
  const outsides = new Map<number, Face>();
  for (const face of facesOf(points, ends).borders) {
    const piece = pieces.find(face.corners[0]);
    if (face.area < (outsides.get(piece)?.area ?? -SMALLEST_HOLE)) outsides.set(piece, face);
  }
  const edges = new Map<number, number[]>();
  for (const { corners, links } of outsides.values())
    for (const [place, link] of links.entries())
      if (!edges.delete(link)) edges.set(link, [corners[(place + 1) % corners.length], corners[place]]);
  const links = [...edges.keys()].sort((a, b) => a - b);
  return { links, ends: links.flatMap((link) => edges.get(link) as number[]) };
}
