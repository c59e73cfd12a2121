// What moving, turning, scaling and mirroring do to a shape.
import { cos, sin } from "../../base/math.ts";
import { ellipseRing, type Ring, rectangleRing } from "../../base/polygon.ts";
import { ORIGIN, type Pose, toLocal, toWorld, type Vector } from "../../base/vector.ts";
import { type Mapping, mappingOf, mirroredVelocity } from "../mapping.ts";

/** A box counts as lying along the axes while the sine of twice its angle is less than this. */
const SQUARE_TOLERANCE = 1e-3;

/** What all shapes have. */
interface Solid extends Pose {
  readonly velocity: Vector;
  readonly spin: number;
  readonly conveyorSpeed: number;
  readonly adhesion: number;
  readonly shardSize: number | null;
  readonly attraction: number;
  readonly attractionPower: number;
  readonly charge: number;
  readonly textSize: number;
  readonly texture: string;
  readonly textureMatrix: number[];
}

const poseAfter = (shape: Pose, { carry, handedness, angle }: Mapping): Pose => ({
  position: carry(shape.position),
  angle: handedness * shape.angle + angle,
});

/** Where a point of the shape's own frame is in that frame afterwards. */
function localMapping(shape: Pose, mapping: Mapping): (point: Vector) => Vector {
  const pose = poseAfter(shape, mapping);
  return (point) => toLocal(pose, mapping.carry(toWorld(shape, point)));
}

/** The texture stays on the same material points: its matrix takes in the inverse of the local mapping. */
function textureMatrixAfter(shape: Solid, mapping: Mapping): number[] {
  const local = localMapping(shape, mapping);
  const [p, r] = local([1, 0]);
  const [q, s] = local([0, 1]);
  const [a, b, c, d, e, f] = shape.textureMatrix;
  const determinant = p * s - q * r;
  const row = (x: number, y: number): number[] => [
    (x * s - y * r) / determinant,
    (y * p - x * q) / determinant,
  ];
  return [...row(a, b), c, ...row(d, e), f];
}

function transformSolid(shape: Solid, mapping: Mapping) {
  const { handedness, factor, isRigid } = mapping;
  if (isRigid) return poseAfter(shape, mapping);
  return {
    ...poseAfter(shape, mapping),
    velocity: mirroredVelocity(shape.velocity, mapping),
    spin: shape.spin * handedness,
    conveyorSpeed: shape.conveyorSpeed * handedness * factor,
    shardSize: shape.shardSize && shape.shardSize * factor,
    charge: shape.charge * factor * factor,
    textSize: shape.textSize * Math.min(...mapping.scale.map(Math.abs)),
    adhesion: shape.adhesion * factor * factor,
    // The force m₁·m₂/r² grows as a weight does; m₁·m₂/r grows once more.
    attraction: shape.attractionPower === 2 ? shape.attraction : shape.attraction / factor,
    ...(shape.texture && { textureMatrix: textureMatrixAfter(shape, mapping) }),
  };
}

export function transformPolygon(shape: Solid & { readonly rings: readonly Ring[] }, mapping: Mapping) {
  if (mapping.isRigid) return poseAfter(shape, mapping);
  const local = localMapping(shape, mapping);
  const rings = shape.rings.map((ring) => (mapping.handedness < 0 ? ring.toReversed() : ring).map(local));
  return { ...transformSolid(shape, mapping), rings };
}

/** A circle or a box that is squashed out of its form becomes a polygon. */
const squashed = (shape: Solid, ring: Ring, mapping: Mapping): object => ({
  ...transformPolygon({ ...shape, rings: [ring] }, mapping),
  kind: "polygon",
});

export function transformCircle(shape: Solid & { readonly radius: number }, mapping: Mapping) {
  const [across, up] = mapping.scale.map(Math.abs);
  if (across === up) return { ...transformSolid(shape, mapping), radius: shape.radius * across };
  return squashed(shape, ellipseRing(ORIGIN, [2 * shape.radius, 2 * shape.radius]), mapping);
}

export function transformBox(shape: Solid & { readonly size: Vector }, mapping: Mapping) {
  const [across, up] = mapping.scale.map(Math.abs);
  if (across !== up && Math.abs(sin(2 * shape.angle)) >= SQUARE_TOLERANCE)
    return squashed(shape, rectangleRing(...shape.size), mapping);
  const [width, height] = Math.abs(cos(shape.angle)) > 0.5 ? [across, up] : [up, across];
  return {
    ...transformSolid(shape, mapping),
    size: [shape.size[0] * width, shape.size[1] * height] as const,
  };
}

/** A plane's angle is its normal's, and normals scale by the inverse. */
export function transformPlane(shape: Solid, mapping: Mapping) {
  const { angle, scale, carry, handedness, factor } = mapping;
  return {
    position: carry(shape.position),
    angle: mappingOf({ angle, scale: [1 / scale[0], 1 / scale[1]] }).aim(shape.angle),
    conveyorSpeed: shape.conveyorSpeed * handedness * factor,
  };
}
