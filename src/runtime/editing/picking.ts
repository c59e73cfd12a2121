// What lies at a point, or within an outline.
import { type Bounds, boundsOf } from "../../base/bounds.ts";
import { clamp } from "../../base/math.ts";
import { containsPoint, type Ring } from "../../base/polygon.ts";
import {
  add,
  distance,
  dot,
  type Pose,
  scale,
  subtract,
  toLocal,
  toWorld,
  type Vector,
} from "../../base/vector.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import { isJoint } from "../../scene/kinds/joints.ts";
import { isShape, type Shape } from "../../scene/kinds/shapes.ts";
import { VERTEX_DIAMETER } from "../../scene/kinds/vertex-object.ts";
import { shapeContains } from "../../scene/shape-geometry.ts";
import type { Frame } from "../../world/frame.ts";
import { PLACE_NUMBERS, type RigidPicture } from "../../world/matter/rigid/picture.ts";
import type { VertexPicture } from "../../world/matter/vertices/picture.ts";
import type { World } from "../../world/world.ts";
import { findAll } from "./links.ts";
import { outlineOf, pointsOf } from "./outlines.ts";
import { isVertexObject, pointAt } from "./vertices.ts";

type VertexSpring = Extract<Entity, { kind: "vertexSpring" }>;

/** Whole entities, or, if `vertexIds` has any, only those vertices of them. */
export interface Selection {
  readonly ids: readonly number[];
  readonly vertexIds?: readonly number[];
  /** Rods and sticks that were picked themselves. `vertexIds` then holds their ends. */
  readonly linkIds?: readonly number[];
}

/** One entity, or one vertex or link of it. */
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

/** The pictures in which joints and constraints are placed. */
type Pictures = Pick<Frame, "rigid" | "vertices" | "coupling" | "springModels">;

function farEndOf(spring: VertexSpring, { rigid, springModels }: Pictures): Vector | undefined {
  if (spring.b === null) return spring.anchorB ?? undefined;
  const model = springModels.layout.findIndex((drawn) => drawn.model.id === spring.b);
  if (model >= 0) {
    const mass = springModels.layout[model].model.massIds.indexOf(spring.massB);
    return mass < 0 ? undefined : pointAt(springModels.positions[model], mass);
  }
  const [holder] = placedShapes(rigid, ({ id }) => id === spring.b);
  return holder && spring.anchorB ? toWorld(holder.pose, spring.anchorB) : undefined;
}

function constraintMarks(pictures: Pictures, isWanted: (id: number) => boolean): Mark[] {
  const vertexAt = vertexFinder(pictures.vertices);
  return pictures.vertices.layout.fittings.flatMap(({ constraint }) => {
    if (!isWanted(constraint.id)) return [];
    const far =
      constraint.kind === "vertexSpring" &&
      (vertexAt(constraint.b, constraint.vertexB) ?? farEndOf(constraint, pictures));
    const path = [vertexAt(constraint.a, constraint.vertexA), far || undefined].filter((end) => end != null);
    return { id: constraint.id, path, radius: VERTEX_DIAMETER / 2 };
  });
}

/** Of every joint, attachment and constraint, from back to front. */
export function marksOf(pictures: Pictures, isWanted = (_id: number): boolean => true): Mark[] {
  const onMasses = pictures.coupling.joints.map(({ id, ends }) => ({
    id,
    path: ends,
    radius: VERTEX_DIAMETER / 2,
  }));
  return [
    ...[...rigidMarks(pictures.rigid), ...onMasses].filter(({ id }) => isWanted(id)),
    ...constraintMarks(pictures, isWanted),
  ];
}

function picturesOf({ matters: { rigid, vertices, coupling, springModels } }: World): Pictures {
  return {
    rigid: rigid.draw(),
    vertices: vertices.draw(),
    coupling: coupling.draw(),
    springModels: springModels.draw(),
  };
}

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

/** The places of the links, among `ends`, that pass within `reach` of a point. */
function linksNear(points: ArrayLike<number>, ends: Uint32Array, point: Vector, reach: number): number[] {
  const found: number[] = [];
  for (let link = 0; link < ends.length / 2; link++) {
    const [a, b] = [ends[2 * link], ends[2 * link + 1]];
    const [from, to] = [points[2 * a] - point[0], points[2 * b] - point[0]];
    if (a === b || Math.min(from, to) > reach || Math.max(from, to) < -reach) continue;
    if (distanceToPath([pointAt(points, a), pointAt(points, b)], point) <= reach) found.push(link);
  }
  return found;
}

/** The objects and the water that have a vertex, a rod or a stick near a point. */
function objectsAt(picture: VertexPicture, point: Vector, tolerance: number): number[] {
  const near = boundsOf([point], VERTEX_DIAMETER / 2 + tolerance);
  const links = linksNear(picture.positions, picture.layout.rodEnds, point, tolerance);
  return picture.layout.objects
    .filter(
      (object) =>
        links.some((link) => link >= object.firstRod && link < object.firstRod + object.rodCount) ||
        someVertex(picture, object, (vertex) => isWithin(near, vertex)),
    )
    .map(({ id }) => id);
}

const isLong = ({ path }: Mark): boolean => distance(path[0], path[path.length - 1]) > VERTEX_DIAMETER;

/** A pin or a hinge comes before a spring that ends on it, which can be picked elsewhere. */
const idsNear = (marks: readonly Mark[], point: Vector, tolerance: number): number[] =>
  marks
    .filter(({ path, radius }) => distanceToPath(path, point) <= Math.max(radius, tolerance))
    .sort((a, b) => Number(isLong(b)) - Number(isLong(a)))
    .map(({ id }) => id)
    .reverse();

/** The ids of all that is within `tolerance` metres of a point, from front to back. */
export function thingsAt(world: World, point: Vector, tolerance: number): number[] {
  const pictures = picturesOf(world);
  const ids = [
    ...idsNear(marksOf(pictures), point, tolerance),
    world.pick(point, tolerance),
    ...objectsAt(pictures.vertices, point, tolerance),
    world.matters.springModels.pick(point, tolerance),
    ...shapesAt(pictures.rigid, point).map(({ shape }) => shape.id),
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
  const pictures = picturesOf(world);
  const { rigid, vertices } = pictures;
  const places = new Map<number, readonly Vector[]>();
  for (const { shape, pose } of placedShapes(rigid)) places.set(shape.id, outlineOf(shape, pose).flat());
  for (const { id, path } of marksOf(pictures)) places.set(id, path);
  const objects = new Map(vertices.layout.objects.map((object) => [object.id, object]));
  const isEnclosed = ({ id, kind }: Entity): boolean => {
    const object = objects.get(id);
    if (object) return !someVertex(vertices, object, (vertex) => !isInside(vertex));
    const points = places.get(id) ?? (kind === "sand" ? [] : pointsOf(world.find(id) as Entity));
    return points.length > 0 && points.every(isInside);
  };
  return [...world.declared()].filter(isEnclosed).map(({ id }) => id);
}

/** The single vertices near a point, from the nearest out; then the constraints, rods and sticks there. */
export function partsAt(world: World, point: Vector, tolerance: number): Selection[] {
  const pictures = picturesOf(world);
  const objects = findAll(world, objectsAt(pictures.vertices, point, tolerance)).filter(isVertexObject);
  const vertices = objects
    .flatMap(({ id, vertices: points, vertexIds }) =>
      [...vertexIds].map((vertexId, place) => ({
        id,
        vertexId,
        gap: distance(pointAt(points, place), point),
      })),
    )
    .filter(({ gap }) => gap <= VERTEX_DIAMETER / 2 + tolerance)
    .sort((a, b) => a.gap - b.gap);
  const links = objects.flatMap((object) =>
    [
      [object.rods, object.rodIds],
      [object.sticks, object.stickIds],
    ].flatMap(([ends, linkIds]) =>
      linksNear(object.vertices, ends, point, tolerance).map((link) => ({
        ids: [object.id],
        vertexIds: pointAt(ends, link).map((place) => object.vertexIds[place]),
        linkIds: [linkIds[link]],
      })),
    ),
  );
  const constraints = idsNear(
    constraintMarks(pictures, () => true),
    point,
    tolerance,
  );
  return [
    ...vertices.map(({ id, vertexId }) => ({ ids: [id], vertexIds: [vertexId] })),
    ...constraints.map((id) => ({ ids: [id] })),
    ...links,
  ];
}

export function verticesWithin(world: World, ring: Ring): Selection {
  const isInside = insideTest(ring);
  const all = [...world.declared()].filter(isVertexObject).map(({ id }) => id);
  const found = findAll(world, all)
    .filter(isVertexObject)
    .map(({ id, vertices, vertexIds }) => ({
      id,
      inside: [...vertexIds].filter((_, place) => isInside(pointAt(vertices, place))),
    }))
    .filter(({ inside }) => inside.length > 0);
  return { ids: found.map(({ id }) => id), vertexIds: found.flatMap(({ inside }) => inside) };
}
