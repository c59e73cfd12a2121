// What lies at a point, or within an outline.
import { type Bounds, boundsOf } from "../../base/bounds.ts";
import { clamp } from "../../base/math.ts";
import { containsPoint, type Ring } from "../../base/polygon.ts";
import { add, distance, dot, type Pose, scale, subtract, toLocal, type Vector } from "../../base/vector.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import { isJoint } from "../../scene/kinds/joints.ts";
import { isShape, type Shape } from "../../scene/kinds/shapes.ts";
import { isVertexConstraint } from "../../scene/kinds/vertex-constraints.ts";
import { VERTEX_DIAMETER } from "../../scene/kinds/vertex-object.ts";
import { shapeContains } from "../../scene/shape-geometry.ts";
import { PLACE_NUMBERS, type RigidPicture } from "../../world/rigid-picture.ts";
import type { World } from "../../world/world.ts";
import { findAll } from "./links.ts";
import { outlineOf, pointsOf } from "./outlines.ts";
import { isVertexObject, pointAt } from "./vertices.ts";

/** Whole entities, or, if `vertexIds` has any, only those vertices of them. */
export interface Selection {
  readonly ids: readonly number[];
  readonly vertexIds?: readonly number[];
}

/** One entity, or one vertex of it. */
export interface Thing extends Selection {
  readonly kind: string;
  readonly name: string;
}

export interface PlacedShape {
  readonly shape: Shape;
  readonly pose: Pose;
}

/** A joint or an attachment, as the line or the point where it is drawn. */
export interface Mark {
  readonly id: number;
  readonly path: readonly Vector[];
  readonly radius: number;
}

/** From back to front. */
export function placedShapes(
  { layout, places }: RigidPicture,
  isWanted = (_shape: Shape): boolean => true,
): PlacedShape[] {
  return layout.flatMap((shape, index) => {
    if (!isShape(shape) || !isWanted(shape)) return [];
    const at = index * PLACE_NUMBERS;
    return { shape, pose: { position: [places[at], places[at + 1]] as const, angle: places[at + 2] } };
  });
}

/** From front to back. */
export const shapesAt = (picture: RigidPicture, point: Vector): PlacedShape[] =>
  placedShapes(picture)
    .filter(({ shape, pose }) => shapeContains(shape, toLocal(pose, point)))
    .reverse();

export function rigidMarks({ layout, places }: RigidPicture): Mark[] {
  return layout.flatMap((item, index) => {
    if (isShape(item)) return [];
    const [first, second] = [0, 1].map((end) => pointAt(places, (index * PLACE_NUMBERS) / 2 + end));
    const wheels = item.kind === "pulley" ? [item.wheelA, item.wheelB] : [];
    return { id: item.id, path: isJoint(item) ? [first, ...wheels, second] : [first], radius: item.size / 2 };
  });
}

/** `vertexAt` gives a vertex's position, or `undefined` if the id is not a vertex object's. */
export function constraintMarks(
  entities: Iterable<Entity>,
  vertexAt: (id: number | null, place: number) => Vector | undefined,
): Mark[] {
  return [...entities].filter(isVertexConstraint).map((entity) => {
    const isSpring = entity.kind === "vertexSpring";
    const far = isSpring
      ? entity.b === null
        ? entity.anchorB
        : vertexAt(entity.b, entity.vertexB)
      : undefined;
    const path = [vertexAt(entity.a, entity.vertexA), far].filter((point) => point != null);
    return { id: entity.id, path, radius: VERTEX_DIAMETER / 2 };
  });
}

type VertexPicture = ReturnType<World["matters"]["vertices"]["draw"]>;

export function vertexFinder({
  layout,
  positions,
}: VertexPicture): (id: number | null, place: number) => Vector | undefined {
  const firsts = new Map<number | null, number>(
    layout.objects.map(({ id, firstVertex }) => [id, firstVertex]),
  );
  return (id, place) => (firsts.has(id) ? pointAt(positions, (firsts.get(id) as number) + place) : undefined);
}

function distanceToPath(path: readonly Vector[], point: Vector): number {
  return path.reduce((least, to, index) => {
    const from = path[Math.max(0, index - 1)];
    const span = subtract(to, from);
    const along = clamp(dot(subtract(point, from), span) / (dot(span, span) || 1), 0, 1);
    return Math.min(least, distance(point, add(from, scale(span, along))));
  }, Infinity);
}

const isWithin = ([left, bottom, right, top]: Bounds, [x, y]: Vector): boolean =>
  x >= left && x <= right && y >= bottom && y <= top;

function someVertex(
  { positions }: VertexPicture,
  { firstVertex, vertexCount }: VertexPicture["layout"]["objects"][number],
  test: (point: Vector) => boolean,
): boolean {
  for (let place = 0; place < vertexCount; place++)
    if (test(pointAt(positions, firstVertex + place))) return true;
  return false;
}

/** The ids of all that is within `tolerance` metres of a point, from front to back. */
export function thingsAt(world: World, point: Vector, tolerance: number): number[] {
  const [rigid, vertices] = [world.matters.rigid.draw(), world.matters.vertices.draw()];
  const marks = [...rigidMarks(rigid), ...constraintMarks(world.declared(), vertexFinder(vertices))];
  const near = boundsOf([point], VERTEX_DIAMETER / 2 + tolerance);
  const ids = [
    ...marks
      .filter(({ path, radius }) => distanceToPath(path, point) <= Math.max(radius, tolerance))
      .map(({ id }) => id)
      .reverse(),
    world.pick(point, tolerance),
    ...vertices.layout.objects
      .filter((object) => someVertex(vertices, object, (vertex) => isWithin(near, vertex)))
      .map(({ id }) => id),
    ...shapesAt(rigid, point).map(({ shape }) => shape.id),
  ];
  return [...new Set(ids)].filter((id) => id !== undefined);
}

function insideTest(ring: Ring): (point: Vector) => boolean {
  const bounds = boundsOf(ring);
  return (point) => isWithin(bounds, point) && containsPoint([ring], point);
}

/** The ids of all that lies wholly within a ring. */
export function thingsWithin(world: World, ring: Ring): number[] {
  const isInside = insideTest(ring);
  const [rigid, vertices] = [world.matters.rigid.draw(), world.matters.vertices.draw()];
  const places = new Map<number, readonly Vector[]>();
  for (const { shape, pose } of placedShapes(rigid)) places.set(shape.id, outlineOf(shape, pose).flat());
  for (const { id, path } of [
    ...rigidMarks(rigid),
    ...constraintMarks(world.declared(), vertexFinder(vertices)),
  ])
    places.set(id, path);
  const objects = new Map(vertices.layout.objects.map((object) => [object.id, object]));
  const isEnclosed = ({ id, kind }: Entity): boolean => {
    const object = objects.get(id);
    if (object) return !someVertex(vertices, object, (vertex) => !isInside(vertex));
    const points = places.get(id) ?? (kind === "sand" ? [] : pointsOf(world.find(id) as Entity));
    return points.length > 0 && points.every(isInside);
  };
  return [...world.declared()].filter(isEnclosed).map(({ id }) => id);
}

function verticesWhere(
  world: World,
  test: (point: Vector) => boolean,
): { id: number; vertexId: number; point: Vector }[] {
  const objects = findAll(
    world,
    [...world.declared()].filter(isVertexObject).map(({ id }) => id),
  ).filter(isVertexObject);
  return objects.flatMap(({ id, vertices, vertexIds }) =>
    [...vertexIds]
      .map((vertexId, place) => ({ id, vertexId, point: pointAt(vertices, place) }))
      .filter(({ point }) => test(point)),
  );
}

/** The single vertices near a point, from the nearest out. */
export function verticesAt(world: World, point: Vector, tolerance: number): Selection[] {
  return verticesWhere(world, (vertex) => distance(vertex, point) <= VERTEX_DIAMETER / 2 + tolerance)
    .sort((a, b) => distance(a.point, point) - distance(b.point, point))
    .map(({ id, vertexId }) => ({ ids: [id], vertexIds: [vertexId] }));
}

export function verticesWithin(world: World, ring: Ring): Selection {
  const found = verticesWhere(world, insideTest(ring));
  return { ids: [...new Set(found.map(({ id }) => id))], vertexIds: found.map(({ vertexId }) => vertexId) };
}
