import { InputError } from "../../base/errors.ts";
import type { Vector } from "../../base/vector.ts";
import type { Warn } from "../../scene/scene.ts";
import type { Input } from "../../scene/values.ts";
import type { PhunObject } from "./document.ts";
import type { Fields } from "./fields.ts";
import { readProperties } from "./properties.ts";

/** Our kinds, by the type that follows `Scene.add`. */
export const ATTACHMENT_TYPES: Readonly<Record<string, string>> = {
  pen: "pen",
  thruster: "thruster",
  laserpen: "laser",
};

/** 1/s². An old spring has the stiffness of this times its strength factor times its reduced mass. */
const STIFFNESS_PER_STRENGTH = 1000;
const [PHUN_STRENGTH, PHUN_DAMPING] = [0.05, 0.1];

export interface JointContext {
  /** Our id for a `geomID`, or null for the background. Refuses an unknown one. */
  shapeOf(geom: number): number | null;
  lineEndPoint(entityId: number): Fields | undefined;
  /** m₁·m₂/(m₁ + m₂), over the whole bodies of two shapes. */
  reducedMass(a: number | null, b: number | null): number;
  /** The frontmost shape at a point of the world. */
  shapeAt(point: Vector): number | null;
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

export function readJoint({ type, fields }: PhunObject, context: JointContext, warn: Warn): Input {
  fields.discard("totImp", "totImp3");
  const [first, second] = [endOf(fields, 0, context), endOf(fields, 1, context)];
  const joint = {
    ...readProperties(type, fields, type === "hinge" ? { motorSpeed: -Math.PI / 2 } : {}, warn),
    a: first.shape,
    b: second.shape,
    anchorA: first.anchor,
    anchorB: second.anchor,
  };
  if (type === "spring") {
    const law = springOf(fields, context.reducedMass(first.shape, second.shape));
    return { ...joint, atA: first.worldPoint, atB: second.worldPoint, ...law };
  }
  const pivot = { ...joint, at: first.worldPoint ?? second.worldPoint };
  return type === "hinge" ? { ...pivot, ...olderHingeOf(fields, pivot) } : pivot;
}

/** What early versions spell differently. There, a limit of zero means none. */
function olderHingeOf(fields: Fields, hinge: Input): Input {
  return {
    brakeKey: fields.text("buttonBreak") ?? hinge.brakeKey,
    impulseLimit: hinge.impulseLimit || undefined,
    distanceLimit: hinge.distanceLimit || undefined,
    ...(fields.text("controller") === "arrowkeys" && {
      forwardKey: "right",
      backKey: "left",
      brakeKey: "down",
    }),
  };
}

/** Programs other than Algodoo give only a point of the world, which means the top shape there. */
export function readAttachment(kind: string, fields: Fields, context: JointContext, warn: Warn): Input {
  const [geom, point] = [fields.number("geom"), fields.vector("pos")];
  const shape = geom === undefined && point ? context.shapeAt(point) : context.shapeOf(geom ?? 0);
  const values = readProperties(kind, fields, {}, warn);
  return { ...values, shape, at: values.anchor ? undefined : point };
}

/** A damping factor of 1 is critical: c = 2·factor·√(k·m). */
function springOf(fields: Fields, reducedMass: number): Input {
  const constant = fields.number("constant");
  const isOld = fields.number("legacyMode") === 0 || constant === undefined;
  const strength = fields.number("strengthFactor") ?? PHUN_STRENGTH;
  const stiffness = Math.max(0, isOld ? STIFFNESS_PER_STRENGTH * strength * reducedMass : constant);
  const damping =
    2 * Math.max(0, fields.number("dampingFactor") ?? PHUN_DAMPING) * Math.sqrt(stiffness * reducedMass);
  return { stiffness, damping: Number.isFinite(damping) ? damping : 0 };
}
