// Moving, turning, scaling and mirroring a selection, with what is attached to it.
import { atan2, cos, sin } from "../../base/math.ts";
import {
  add,
  ORIGIN,
  type Pose,
  rotate,
  subtract,
  toLocal,
  toWorld,
  type Vector,
} from "../../base/vector.ts";
import type { Edit, Editable } from "../../scene/edits.ts";
import { valuesOf } from "../../scene/entities.ts";
import type { Motion } from "../../scene/kind.ts";
import { type Entity, kindOf } from "../../scene/kinds/index.ts";
import { isShape, type Shape } from "../../scene/kinds/shapes.ts";
import { anchorNamesOf, findAll, holdersOf, withAttached, withGlued } from "./links.ts";
import { asPolygon, outlineOf } from "./outlines.ts";
import { isOnParts, partsIn } from "./parts.ts";
import type { Selection } from "./picking.ts";
import { Revision } from "./revision.ts";
import { reshaped, scaledMatter } from "./scaling.ts";

/** Scales along the world's axes about `pivot`, turns about it, then shifts. A negative scale mirrors. */
export interface Transform {
  readonly pivot?: Vector;
  readonly scale?: Vector;
  readonly angle?: number;
  readonly offset?: Vector;
}

interface Mapping extends Motion {
  readonly scale: Vector;
  readonly isRigid: boolean;
  /** −1 if it mirrors. */
  readonly handedness: number;
  /** What a displacement or a velocity becomes. */
  turn(vector: Vector): Vector;
}

const BACKGROUND: Pose = { position: ORIGIN, angle: 0 };
/** Radians within which a box counts as lying along the axes. */
const SQUARE_TOLERANCE = 1e-3;
/** These can stretch, so an end on the background stays where it is unless they are selected themselves. */
const STRETCHING = ["spring", "rope", "pulley", "vertexSpring", "massSpring"];

export function mappingOf({
  pivot = ORIGIN,
  scale = [1, 1],
  angle = 0,
  offset = ORIGIN,
}: Transform): Mapping {
  const [across, up] = [rotate([scale[0], 0], angle), rotate([0, scale[1]], angle)];
  const turn = ([x, y]: Vector): Vector => [across[0] * x + up[0] * y, across[1] * x + up[1] * y];
  const target = add(pivot, offset);
  return {
    angle,
    scale,
    turn,
    isRigid: scale[0] === 1 && scale[1] === 1,
    handedness: Math.sign(scale[0] * scale[1]),
    carry: (point) => add(target, turn(subtract(point, pivot))),
  };
}

function turnAngle(angle: number, { turn }: Mapping): number {
  const [x, y] = turn([cos(angle), sin(angle)]);
  return atan2(y, x);
}

function poseAfter(shape: Shape, mapping: Mapping): Pose {
  const { angle, scale, handedness, carry, isRigid } = mapping;
  // A plane's angle is its normal's, and normals scale by the inverse.
  const isPlane = shape.kind === "plane" && !isRigid;
  const normal = isPlane
    ? turnAngle(shape.angle, mappingOf({ angle, scale: [1 / scale[0], 1 / scale[1]] }))
    : undefined;
  return { position: carry(shape.position), angle: normal ?? handedness * shape.angle + angle };
}

function scaledShape(shape: Shape, mapping: Mapping): object {
  const pose = poseAfter(shape, mapping);
  if (shape.kind === "plane") return pose;
  const [across, up] = mapping.scale.map(Math.abs);
  const local = (point: Vector): Vector => toLocal(pose, mapping.carry(point));
  // The texture stays on the same material points: its matrix takes in the inverse of the local map.
  const [[p, r], [q, s]] = [local(toWorld(shape, [1, 0])), local(toWorld(shape, [0, 1]))];
  const [a, b, c, d, e, f] = shape.textureMatrix;
  const row = (x: number, y: number): number[] => [
    (x * s - y * r) / (p * s - q * r),
    (y * p - x * q) / (p * s - q * r),
  ];
  const values = {
    ...pose,
    velocity: mappingOf({ scale: [Math.sign(mapping.scale[0]), Math.sign(mapping.scale[1])] }).turn(
      shape.velocity,
    ),
    spin: mapping.handedness * shape.spin,
    ...(shape.texture && { textureMatrix: [...row(a, b), c, ...row(d, e), f] }),
  };
  if (shape.kind === "circle" && across === up) return { ...values, radius: shape.radius * across };
  if (shape.kind === "box" && (across === up || Math.abs(sin(2 * shape.angle)) < SQUARE_TOLERANCE)) {
    const [width, height] = Math.abs(cos(shape.angle)) > 0.5 ? [across, up] : [up, across];
    return {
      ...values,
      size: [shape.size[0] * width, shape.size[1] * height],
      textSize: shape.textSize * Math.min(across, up),
    };
  }
  return {
    ...asPolygon(
      shape,
      outlineOf(shape).map((ring) => ring.map(local)),
    ),
    ...values,
  };
}

/** What scaling and mirroring change in a joint, an attachment or an instrument, apart from its anchors. */
function scaledFitting(entity: Entity, mapping: Mapping, holder: Pose, holderAfter: Pose): object {
  const factor = Math.sqrt(Math.abs(mapping.scale[0] * mapping.scale[1]));
  const aim = (angle: number, follows: boolean): number =>
    follows ? turnAngle(holder.angle + angle, mapping) - holderAfter.angle : turnAngle(angle, mapping);
  const { size, length } = valuesOf(entity);
  return {
    ...(typeof size === "number" && { size: size * factor }),
    ...("position" in entity &&
      Array.isArray(size) && { size: size.map((side, axis) => side * Math.abs(mapping.scale[axis])) }),
    ...(typeof length === "number" && { length: length * factor }),
    ...(entity.kind === "hinge" && { motorSpeed: entity.motorSpeed * mapping.handedness }),
    ...(entity.kind === "slider" && { axis: aim(entity.axis, true) }),
    ...("followsShape" in entity && { angle: aim(entity.angle, entity.followsShape) }),
    ...(entity.kind === "rocket" && {
      angle: entity.b === null ? aim(entity.angle, false) : entity.angle * mapping.handedness,
    }),
  };
}

function movingIds(world: Editable, ids: readonly number[]): Set<number> {
  const chosen = new Set(ids);
  const shapes = [...world.declared()]
    .filter((entity) => isShape(entity) && chosen.has(entity.id))
    .map(({ id }) => id);
  const moving = withAttached(world, [...ids, ...withGlued(world, shapes)]);
  for (const entity of world.declared())
    if (
      STRETCHING.includes(entity.kind) &&
      !chosen.has(entity.id) &&
      (entity.kind === "pulley" || holdersOf(entity).length < 2)
    )
      moving.delete(entity.id);
  return moving;
}

/** Anchors, slots and pins to the background go with their vertices. */
function vertexTransformation(world: Editable, selection: Selection, mapping: Mapping): Edit | undefined {
  const revision = new Revision(world);
  const all = partsIn(findAll(world, selection.ids), selection);
  for (const { object, vertices } of all) {
    const chosen = new Set(vertices);
    revision.set(
      object.id,
      reshaped(object, (point, place) => (chosen.has(place) ? mapping.carry(point) : point)),
    );
  }
  for (const entity of [...world.declared()].filter(isOnParts(all)))
    if (!STRETCHING.includes(entity.kind))
      revision.set(entity.id, kindOf(entity).move?.(entity, mapping) ?? {});
  return revision.finish();
}

/** Scales first, since a grid or a model's box cannot turn, and then moves as the kind itself does. */
function transformedMatter(entity: Entity, { pivot, scale, angle, offset }: Transform): object | undefined {
  const scaled = scaledMatter(entity, mappingOf({ pivot, scale }));
  if (!scaled) return undefined;
  return {
    ...scaled,
    ...kindOf(entity).move?.({ ...entity, ...scaled }, mappingOf({ pivot, angle, offset })),
  };
}

export function transformation(
  world: Editable,
  selection: Selection,
  transform: Transform,
): Edit | undefined {
  const mapping = mappingOf(transform);
  if (selection.vertexIds?.length) return vertexTransformation(world, selection, mapping);

  const revision = new Revision(world);
  const moving = movingIds(world, selection.ids);
  const shapes = new Set<unknown>([...world.declared()].filter(isShape).map(({ id }) => id));
  const hasPose = (id: unknown): boolean => id === null || shapes.has(id);
  const poseOf = (id: unknown): Pose => (id === null ? BACKGROUND : (world.find(id as number) as Shape));
  const finalPoseOf = (id: unknown): Pose =>
    moving.has(id as number) ? poseAfter(poseOf(id) as Shape, mapping) : poseOf(id);
  for (const declared of world.declared()) {
    const isMoving = moving.has(declared.id);
    const isOnMoving = holdersOf(declared).some((id) => moving.has(id));
    if (!isMoving && (mapping.isRigid || !isOnMoving)) continue;
    const entity = world.find(declared.id) as Entity;
    const anchors = anchorNamesOf(entity).filter(([name]) => hasPose(valuesOf(entity)[name]));
    const set = (values: object = {}): void => revision.set(entity.id, values);
    if (isMoving) set(kindOf(entity).move?.(entity, mapping));
    if (isMoving && !mapping.isRigid) {
      const holder = anchors.length > 0 ? valuesOf(entity)[anchors[anchors.length - 1][0]] : null;
      const matter = isShape(entity) ? scaledShape(entity, mapping) : transformedMatter(entity, transform);
      set(matter ?? scaledFitting(entity, mapping, poseOf(holder), finalPoseOf(holder)));
    }
    // An anchor keeps to its point of a shape that is scaled. A joint that is moved alone takes hold elsewhere.
    for (const [holderName, anchorName] of anchors) {
      const { [holderName]: holder, [anchorName]: anchor } = valuesOf(entity);
      if (holder === null || (moving.has(holder as number) ? mapping.isRigid : isOnMoving)) continue;
      set({
        [anchorName]: toLocal(finalPoseOf(holder), mapping.carry(toWorld(poseOf(holder), anchor as Vector))),
      });
    }
  }
  return revision.finish();
}
