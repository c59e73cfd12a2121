// The one way in which things are moved, turned, scaled and mirrored.
//
// A machine that is scaled by s should do what the original did, under the same gravity. Its masses grow by s², so:
//   length × s      force × s²      torque × s³      stiffness × s      damping × s^1.5
// Rates of turning stay as they are, so the speed of a surface or of a rail grows by s.
import { atan2, cos, sin } from "../base/math.ts";
import { add, ORIGIN, rotate, subtract, type Vector } from "../base/vector.ts";

/** Scales along the world's axes about `pivot`, turns about it, then shifts. A negative scale mirrors. */
export interface Transform {
  readonly pivot?: Vector | undefined;
  readonly scale?: Vector | undefined;
  readonly angle?: number | undefined;
  readonly offset?: Vector | undefined;
}

/** A transform, ready to be applied. */
export interface Mapping {
  readonly pivot: Vector;
  readonly scale: Vector;
  readonly angle: number;
  readonly offset: Vector;
  /** Whether it only turns and shifts. */
  readonly isRigid: boolean;
  /** −1 if it mirrors, or else 1. */
  readonly handedness: number;
  /** The s of the laws above: the square root of what areas are multiplied by. */
  readonly factor: number;
  /** Where a point ends up. */
  carry(point: Vector): Vector;
  /** What a direction of the world becomes, in radians. */
  aim(angle: number): number;
}

export function mappingOf({
  pivot = ORIGIN,
  scale = [1, 1],
  angle = 0,
  offset = ORIGIN,
}: Transform): Mapping {
  const isRigid = scale[0] === 1 && scale[1] === 1;
  const turn = ([x, y]: Vector): Vector => rotate([scale[0] * x, scale[1] * y], angle);
  return {
    pivot,
    scale,
    angle,
    offset,
    isRigid,
    handedness: Math.sign(scale[0] * scale[1]),
    factor: Math.sqrt(Math.abs(scale[0] * scale[1])),
    carry: (point) => add(add(pivot, turn(subtract(point, pivot))), offset),
    aim: (own) => angle + (isRigid ? own : atan2(scale[1] * sin(own), scale[0] * cos(own))),
  };
}

/** For what cannot turn, such as a grid: the scaling alone, and then the rest. */
export function inTwoStages({ pivot, scale, angle, offset }: Mapping): [stretch: Mapping, motion: Mapping] {
  return [mappingOf({ pivot, scale }), mappingOf({ pivot, angle, offset })];
}

/** A velocity is mirrored with its owner, and is otherwise left alone. */
export const mirroredVelocity = ([x, y]: Vector, { scale }: Mapping): Vector => [
  x * Math.sign(scale[0]),
  y * Math.sign(scale[1]),
];

/** The same for x, y, x, y, … */
export const mirroredVelocities = (flat: Float64Array, { scale }: Mapping): Float64Array =>
  flat.map((speed, index) => speed * Math.sign(scale[index & 1]));

export function carriedPoints(
  flat: Float64Array,
  carry: (point: Vector, place: number) => Vector,
): Float64Array {
  const carried = new Float64Array(flat.length);
  for (let index = 0; index < flat.length; index += 2)
    carried.set(carry([flat[index], flat[index + 1]], index / 2), index);
  return carried;
}

type KeyPair = readonly [string, string];

/** For each axis, the arrow keys along it. */
const ARROWS: readonly KeyPair[] = [
  ["left", "right"],
  ["down", "up"],
];
/** These letters stand for the arrows, but only when both are in use. */
const LETTERS: readonly KeyPair[] = [
  ["a", "d"],
  ["s", "w"],
];

/** Key bindings after mirroring, so that a car that drove right on → still does. */
export function mirroredKeys(bindings: readonly string[], { scale }: Mapping): string[] {
  const keys = bindings.map((binding) => binding.replace(/^toggle /, "").toLowerCase());
  const pairs = [0, 1]
    .filter((axis) => scale[axis] < 0)
    .flatMap((axis) => [
      ARROWS[axis],
      ...(LETTERS[axis].every((key) => keys.includes(key)) ? [LETTERS[axis]] : []),
    ]);
  return bindings.map((binding, index) => {
    const pair = pairs.find((each) => each.includes(keys[index]));
    return pair ? binding.slice(0, -keys[index].length) + pair[1 - pair.indexOf(keys[index])] : binding;
  });
}
