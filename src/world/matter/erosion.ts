// Takes bites out of shapes, vertex objects and water. What falls apart becomes several entities.
import { TAU } from "../../base/math.ts";
import { areaMoments, containsPoint, type Ring } from "../../base/polygon.ts";
import { add, distance, rotate, type Vector } from "../../base/vector.ts";
import { planRemoval } from "../../scene/edits.ts";
import { readEntity } from "../../scene/entities.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import { polygon, type Shape } from "../../scene/kinds/shapes.ts";
import { isVertexConstraint } from "../../scene/kinds/vertex-constraints.ts";
import { relocated, rowsAt, splitObject, withoutLinks } from "../../scene/vertex-parts.ts";
import { piecesWithout } from "../../solvers/rigid/outlines.ts";
import { ringsOf } from "../coupling/outline.ts";
import type { StepContext } from "./matter.ts";

const BITE_CORNERS = 6;
/** A piece with less area than this times the square of a bite's radius is eaten with it. */
const SMALLEST_PIECE = 1;

/** Each property that can name a shape, with the one that says where on it. */
const HOLDS = [
  ["a", "anchorA"],
  ["b", "anchorB"],
  ["shape", "anchor"],
] as const;

function commit(
  put: readonly Entity[],
  doomed: readonly number[],
  nextId: number,
  context: StepContext,
): void {
  for (let id = context.nextId; id < nextId; id++) context.emit({ type: "spawn", id });
  if (put.length > 0) context.commit({ put, removed: [], nextId });
  if (doomed.length === 0) return;
  const removal = planRemoval(doomed, context);
  for (const id of removal.removed) context.emit({ type: "death", id });
  context.commit(removal);
}

/** `centers` are in the shape's frame. The largest piece keeps the id, and a joint whose place is eaten lets go. */
export function biteShape(
  shape: Shape,
  centers: readonly Vector[],
  radius: number,
  context: StepContext,
): void {
  let pieces: (readonly Ring[])[] = [ringsOf(shape)];
  for (const center of centers) {
    const bite = Array.from({ length: BITE_CORNERS }, (_, corner) =>
      add(center, rotate([radius, 0], (TAU * corner) / BITE_CORNERS)),
    );
    pieces = pieces.flatMap((rings) => piecesWithout(rings, [bite]));
  }
  const areaOf = (rings: readonly Ring[]): number => areaMoments(rings).area;
  pieces = pieces
    .filter((rings) => areaOf(rings) > SMALLEST_PIECE * radius * radius)
    .sort((a, b) => areaOf(b) - areaOf(a));
  if (pieces.length === 0) {
    commit([], [shape.id], context.nextId, context);
    return;
  }
  const idOf = (index: number): number => (index === 0 ? shape.id : context.nextId + index - 1);
  const shared = Object.fromEntries(Object.entries(shape).filter(([name]) => name in polygon.properties));
  // A piece that is cut off is no longer held, by glue or by the background.
  const put: Entity[] = pieces.map((rings, index) =>
    readEntity(
      { ...shared, kind: "polygon", rings, ...(index > 0 && { body: null, static: false }) },
      idOf(index),
      () => {},
    ),
  );
  const doomed: number[] = [];
  for (const declared of context.declared()) {
    const values: Readonly<Record<string, unknown>> = declared;
    const changes = HOLDS.flatMap(([holder, place]) => {
      const anchor = values[place] as Vector | null | undefined;
      if (values[holder] !== shape.id || !anchor) return [];
      const index = pieces.findIndex((rings) => containsPoint(rings, anchor));
      if (index < 0 && centers.some((center) => distance(center, anchor) < radius)) doomed.push(declared.id);
      return index > 0 ? [[holder, idOf(index)]] : [];
    });
    if (changes.length > 0) put.push({ ...context.find(declared.id), ...Object.fromEntries(changes) });
  }
  commit(put, doomed, context.nextId + pieces.length - 1, context);
}

/** `lost` are places in a vertex object or in water. */
export function removeVertices(id: number, lost: ReadonlySet<number>, context: StepContext): void {
  const object = context.find(id);
  if (object?.kind !== "water" && object?.kind !== "vertexObject") return;
  const count = (object.kind === "water" ? object.particles : object.vertices).length / 2;
  const kept = [...Array(count).keys()].filter((place) => !lost.has(place));
  let { nextId } = context;
  const velocities = rowsAt(object.velocities, kept, 2);
  if (kept.length === 0) commit([], [id], nextId, context);
  else if (object.kind === "water")
    commit([{ ...object, particles: rowsAt(object.particles, kept, 2), velocities }], [], nextId, context);
  else {
    const places = new Uint32Array(count);
    for (const [place, old] of kept.entries()) places[old] = place;
    const ends = [...object.rods, ...object.sticks];
    const cut = withoutLinks(object, (link) => lost.has(ends[2 * link]) || lost.has(ends[2 * link + 1]));
    const [pieces, relocation] = splitObject(
      {
        ...cut,
        vertices: rowsAt(object.vertices, kept, 2),
        velocities,
        vertexIds: rowsAt(object.vertexIds, kept),
        rods: cut.rods.map((old) => places[old]),
        sticks: cut.sticks.map((old) => places[old]),
      },
      () => nextId++,
    );
    // An end on a lost vertex is sent to a place that no object has, and its constraint is then removed.
    const constraints = [...context.declared()].filter(isVertexConstraint);
    const moved = relocated(
      constraints,
      new Map([[id, (old) => (lost.has(old) ? [id, -1] : relocation(places[old]))]]),
    );
    const isLost = (each: object): boolean =>
      ["vertexA", "vertexB", "vertexC"].some((end) => Reflect.get(each, end) === -1);
    commit(
      [],
      moved.filter(isLost).map((each) => each.id),
      context.nextId,
      context,
    );
    commit([...pieces, ...moved.filter((each) => !isLost(each))], [], nextId, context);
  }
}
