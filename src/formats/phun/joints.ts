import { InputError } from "../../base/errors.ts";
import type { Vector } from "../../base/vector.ts";
import type { Input } from "../../scene/values.ts";
import type { PhunObject } from "./document.ts";
import type { Fields } from "./fields.ts";

export const JOINT_TYPES = ["hinge", "fixjoint", "spring"];

/** 1/s². An old spring has the stiffness of this times its strength factor times its reduced mass. */
const STIFFNESS_PER_STRENGTH = 1000;
const [PHUN_STRENGTH, PHUN_DAMPING] = [0.05, 0.1];

export interface JointContext {
  /** Our id for a `geomID`, or null for the background. Refuses an unknown one. */
  shapeOf(geom: number): number | null;
  lineEndPoint(entityId: number): Fields | undefined;
  /** Of the whole body that a shape belongs to; zero if it is static. */
  inverseMassOf(shape: number | null): number;
}

interface End {
  readonly shape: number | null;
  readonly anchor: Vector | undefined;
  readonly worldPoint?: Vector | undefined;
}

function endOf(fields: Fields, side: 0 | 1, context: JointContext): End {
  const endPointId = fields.number(`lineEndPoint${side}`);
  if (endPointId === undefined) {
    const shape = context.shapeOf(fields.number(`geom${side}`) ?? 0);
    return { shape, anchor: fields.vector(`geom${side}pos`), worldPoint: fields.vector(`world${side}pos`) };
  }
  const endPoint = context.lineEndPoint(endPointId);
  if (!endPoint) throw new InputError(`there is no end point ${endPointId}`);
  return { shape: context.shapeOf(endPoint.number("geom") ?? 0), anchor: endPoint.vector("relPoint") };
}

export function readJoint({ type, fields }: PhunObject, context: JointContext): Input {
  fields.discard("totImp", "totImp3", "colorHSVA");
  const [first, second] = [endOf(fields, 0, context), endOf(fields, 1, context)];
  const joint = {
    kind: type,
    a: first.shape,
    b: second.shape,
    anchorA: first.anchor,
    anchorB: second.anchor,
    size: fields.number("size"),
    color: fields.color("color"),
  };
  if (type === "spring") {
    const inverseMass = context.inverseMassOf(first.shape) + context.inverseMassOf(second.shape);
    return {
      ...joint,
      atA: first.worldPoint,
      atB: second.worldPoint,
      ...springOf(fields, inverseMass > 0 ? 1 / inverseMass : 1),
    };
  }
  const pivot = { ...joint, at: first.worldPoint ?? second.worldPoint };
  if (type === "fixjoint") return pivot;
  const motorSpeed = (fields.number("motorSpeed") ?? Math.PI / 2) * (fields.boolean("ccw") ? 1 : -1);
  return { ...pivot, motor: fields.boolean("motor"), motorSpeed, motorTorque: fields.number("motorTorque") };
}

/** A damping factor of 1 is critical: c = 2·factor·√(k·m). */
function springOf(fields: Fields, reducedMass: number): Input {
  const constant = fields.number("constant");
  const isOld = constant === undefined || fields.number("legacyMode") === 0;
  const strength = fields.number("strengthFactor") ?? PHUN_STRENGTH;
  const stiffness = Math.max(0, isOld ? STIFFNESS_PER_STRENGTH * strength * reducedMass : constant);
  const damping =
    2 * Math.max(0, fields.number("dampingFactor") ?? PHUN_DAMPING) * Math.sqrt(stiffness * reducedMass);
  return { length: fields.number("length"), stiffness, damping: Number.isFinite(damping) ? damping : 0 };
}
