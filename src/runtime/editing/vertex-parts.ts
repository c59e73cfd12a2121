// Taking vertex objects apart. Vertices are named by their ids from outside, and by their places within an object.
import { DisjointSets } from "../../base/disjoint-sets.ts";
import type { Vector } from "../../base/vector.ts";
import { valuesOf } from "../../scene/entities.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import type { VertexObject } from "../../scene/kinds/vertex-object.ts";

const LINKS = [
  { ends: "rods", lists: ["rodLengths", "rodIds"] },
  { ends: "sticks", lists: ["stickLengths", "stickStrengths", "stickExplosiveness", "stickIds"] },
] as const;

const VERTEX_ENDS = [
  ["a", "vertexA"],
  ["b", "vertexB"],
  ["c", "vertexC"],
] as const;

export const isVertexObject = (entity: Entity): entity is VertexObject => entity.kind === "vertexObject";

export const pointAt = (flat: ArrayLike<number>, place: number): Vector => [
  flat[2 * place],
  flat[2 * place + 1],
];

export function forEachLink(object: VertexObject, visit: (a: number, b: number) => void): void {
  for (const pairs of [object.rods, object.sticks])
    for (let end = 0; end < pairs.length; end += 2) visit(pairs[end], pairs[end + 1]);
}

/** A list that is empty stands for defaults, and stays empty. */
function rowsAt<List extends Float64Array | Uint32Array>(
  list: List,
  rows: readonly number[],
  width = 1,
): List {
  const picked = new (list.constructor as new (length: number) => List)(
    list.length > 0 ? rows.length * width : 0,
  );
  for (let at = 0; at < picked.length; at++)
    picked[at] = list[rows[Math.floor(at / width)] * width + (at % width)];
  return picked;
}

export interface Division {
  readonly pieces: readonly VertexObject[];
  /** For each vertex of the whole: its piece, or −1, and its place there. */
  readonly pieceOf: Int32Array;
  readonly placeOf: Uint32Array;
}

type LinkTest = (a: number, b: number) => boolean;

/** Deals the vertices out to `count` pieces. A link stays if it is kept and both its ends go to one piece. */
export function divide(
  object: VertexObject,
  pieceOf: Int32Array,
  count: number,
  keepsLink: LinkTest = () => true,
): Division {
  const emptyLists = (): number[][] => Array.from({ length: count }, () => []);
  const members = emptyLists();
  const placeOf = Uint32Array.from(pieceOf, (piece, place) =>
    piece < 0 ? 0 : members[piece].push(place) - 1,
  );
  const pieces = members.map((places) => ({
    ...object,
    vertices: rowsAt(object.vertices, places, 2),
    velocities: rowsAt(object.velocities, places, 2),
    vertexIds: rowsAt(object.vertexIds, places),
  }));
  for (const { ends, lists } of LINKS) {
    const [pairs, kept] = [object[ends], emptyLists()];
    for (let link = 0; link < pairs.length / 2; link++) {
      const [a, b] = pointAt(pairs, link);
      if (pieceOf[a] >= 0 && pieceOf[a] === pieceOf[b] && keepsLink(a, b)) kept[pieceOf[a]].push(link);
    }
    for (const [index, piece] of pieces.entries()) {
      piece[ends] = rowsAt(pairs, kept[index], 2).map((place) => placeOf[place]);
      for (const name of lists) Object.assign(piece, { [name]: rowsAt(object[name], kept[index]) });
    }
  }
  return { pieces, pieceOf, placeOf };
}

/** The connected pieces that remain, from the largest down. Vertices with no links stay together as one. */
export function remains(
  object: VertexObject,
  keepsVertex: (place: number) => boolean,
  keepsLink: LinkTest = () => true,
): Division {
  const count = object.vertexIds.length;
  const sets = new DisjointSets(count);
  const isLinked = new Uint8Array(count);
  forEachLink(object, (a, b) => {
    if (!keepsVertex(a) || !keepsVertex(b) || !keepsLink(a, b)) return;
    sets.join(a, b);
    isLinked[a] = isLinked[b] = 1;
  });
  const loose = count;
  const roots = new Int32Array(count).map((_, place) =>
    !keepsVertex(place) ? -1 : isLinked[place] ? sets.find(place) : loose,
  );
  const sizes = new Map<number, number>();
  for (const root of roots) if (root >= 0) sizes.set(root, (sizes.get(root) ?? 0) + 1);
  const ranks = new Map([...sizes].sort((a, b) => b[1] - a[1]).map(([root], rank) => [root, rank]));
  return divide(
    object,
    roots.map((root) => ranks.get(root) ?? -1),
    ranks.size,
    keepsLink,
  );
}

export interface Divided {
  readonly division: Division;
  /** The id of each piece. */
  readonly ids: readonly number[];
}

/** A constraint whose ends follow their vertices into the pieces, or `undefined` if one of those is gone. */
export function followVertices(entity: Entity, divided: ReadonlyMap<unknown, Divided>): Entity | undefined {
  let moved = entity;
  for (const [holder, vertex] of VERTEX_ENDS) {
    const whole = vertex in entity ? divided.get(valuesOf(entity)[holder]) : undefined;
    if (!whole) continue;
    const { pieceOf, placeOf } = whole.division;
    const place = valuesOf(entity)[vertex] as number;
    if (pieceOf[place] < 0) return undefined;
    moved = { ...moved, [holder]: whole.ids[pieceOf[place]], [vertex]: placeOf[place] };
  }
  return moved;
}
