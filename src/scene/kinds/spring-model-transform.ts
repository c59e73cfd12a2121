// What moving, turning, scaling and mirroring do to a spring model.
import { boundsOf } from "../../base/bounds.ts";
import { add, ORIGIN, pointAt, rotate, scale, subtract, type Vector } from "../../base/vector.ts";
import { carriedPoints, inTwoStages, type Mapping, mirroredVelocities } from "../mapping.ts";
import { restretched } from "./vertex-object.ts";

/** What a transform reads of a model. */
type Model = Readonly<
  Record<"origin" | "boxSize", Vector> &
    Record<"positions" | "velocities" | "restLengths", Float64Array> &
    Record<"metresPerUnit" | "kilogramsPerUnit" | "secondsPerUnit" | "gravityDirection", number> &
    Record<"wallLeft" | "wallRight" | "wallTop" | "wallBottom", boolean> & {
      springs: Uint32Array;
      stepRate: number | null;
    }
>;

/**
 * An even scale changes only the model's units, so it goes on doing exactly what it did: by the laws of mapping.ts,
 * its time runs √s times slower. The rest stretches the box with its masses. Walls and gravity are mirrored with it.
 */
function scaledModel(model: Model, mapping: Mapping): Partial<Model> {
  const { factor, carry } = mapping;
  const [across, up] = mapping.scale.map((each) => each / factor);
  const [width, height] = model.boxSize;
  const farCorner = add(model.origin, scale(model.boxSize, model.metresPerUnit));
  const [left, bottom] = boundsOf([model.origin, farCorner].map((corner) => carry(corner)));
  const positions = carriedPoints(model.positions, ([x, y]) => [
    across * (across < 0 ? x - width : x),
    up * (up < 0 ? y - height : y),
  ]);
  const leaning = across < 0 ? 0 - model.gravityDirection : model.gravityDirection;
  return {
    origin: [left, bottom],
    metresPerUnit: model.metresPerUnit * factor,
    kilogramsPerUnit: model.kilogramsPerUnit * factor * factor,
    secondsPerUnit: model.secondsPerUnit * Math.sqrt(factor),
    stepRate: model.stepRate && model.stepRate / Math.sqrt(factor),
    boxSize: [width * Math.abs(across), height * Math.abs(up)],
    positions,
    velocities: mirroredVelocities(model.velocities, mapping),
    restLengths: restretched(model.restLengths, model.springs, model.positions, positions),
    gravityDirection: up < 0 ? 180 - leaning : leaning,
    ...(across < 0 && { wallLeft: model.wallRight, wallRight: model.wallLeft }),
    ...(up < 0 && { wallTop: model.wallBottom, wallBottom: model.wallTop }),
  };
}

/** The box cannot turn, so it follows the middle of the masses, which turn about that. */
function movedModel(model: Model, { angle, carry }: Mapping): Partial<Model> {
  const count = model.positions.length / 2;
  let middle = ORIGIN;
  for (let mass = 0; mass < count; mass++)
    middle = add(middle, scale(pointAt(model.positions, mass), 1 / count));
  const from = add(model.origin, scale(middle, model.metresPerUnit));
  const origin = add(model.origin, subtract(carry(from), from));
  if (angle === 0) return { origin };
  return {
    origin,
    positions: carriedPoints(model.positions, (point) => add(middle, rotate(subtract(point, middle), angle))),
  };
}

export function transformModel(model: Model, mapping: Mapping): Partial<Model> {
  if (mapping.isRigid) return movedModel(model, mapping);
  const [stretch, motion] = inTwoStages(mapping);
  const scaled = scaledModel(model, stretch);
  return { ...scaled, ...movedModel({ ...model, ...scaled }, motion) };
}
