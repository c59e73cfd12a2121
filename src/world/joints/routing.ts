// A joint goes, by what its two ends hold, to the solver that can keep it.
import { sortOfHolder } from "../../scene/kinds/ends.ts";
import { type AnySiteJoint, isJoint, type Joint, type Pin, pin } from "../../scene/kinds/joints.ts";
import type { Anchor, VertexConstraint } from "../../scene/kinds/vertex-constraints.ts";
import type { FindHolder } from "../../scene/site.ts";
import { readValues } from "../../scene/values.ts";

/** A joint, or one of Phyz's constraints. */
export type Fitting = Joint | VertexConstraint;

export type Route =
  /** Box2D has it, since it holds only shapes. */
  | "shapes"
  /** The vertex kernel has it. Its first end is on a vertex. */
  | "vertices"
  /** It is made into constraint rows between proxies, in each step. Its first end is on a mass. */
  | "masses"
  /** No solver needs it. */
  | "none";

export interface Routed {
  readonly fitting: Fitting;
  readonly route: Route;
  /** As its solver is given it. */
  readonly solved: Fitting;
}

const PLAIN_PIN = readValues(pin.properties, {}, pin.name);

/** An anchor is a pin to the background. */
function pinOf({ id, a, vertexA, massA, anchorA, point }: Anchor): Pin {
  return { ...PLAIN_PIN, id, kind: "pin", a, vertexA, massA, anchorA, anchorB: point };
}

/** The laws that any sites can keep are the same from either end. */
function reversed(joint: AnySiteJoint): AnySiteJoint {
  const { a, b, vertexA, vertexB, massA, massB, anchorA, anchorB } = joint;
  const ends = {
    a: b,
    b: a,
    vertexA: vertexB,
    vertexB: vertexA,
    massA: massB,
    massB: massA,
    anchorA: anchorB,
    anchorB: anchorA,
  };
  return { ...joint, ...ends } as AnySiteJoint;
}

export function routeOf(fitting: Fitting, find: FindHolder): Routed {
  const solved = fitting.kind === "anchor" ? pinOf(fitting) : fitting;
  if (!isJoint(solved))
    return { fitting, solved, route: ["rocket", "vertexText"].includes(solved.kind) ? "none" : "vertices" };
  const sorts = [solved.a, solved.b].map((id) => sortOfHolder((id !== null && find(id)) || null));
  const leading = sorts.includes("vertex") ? "vertex" : "mass";
  if (!sorts.includes(leading)) return { fitting, solved, route: "shapes" };
  return {
    fitting,
    solved: sorts[0] === leading ? solved : reversed(solved as AnySiteJoint),
    route: leading === "vertex" ? "vertices" : "masses",
  };
}
