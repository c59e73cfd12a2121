import { log } from "../../base/math.ts";
import { add, dot, length, rotate, scale, subtract, type Vector } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { massOf, thicknessOf } from "../../scene/shape-geometry.ts";
import type { Part } from "./body.ts";
import type { RigidSolver } from "./solver.ts";

/** kg. A plane has no mass of its own, so it attracts like this much at its nearest point. */
const PLANE_MASS = 1;
/** Nearer than this share of the thinner shape's thickness, the force grows no more. */
const CORE_SHARE = 0.25;

interface Pull {
  readonly source: Part;
  readonly target: Part;
  readonly from: Vector;
  readonly to: Vector;
  /** On the target. */
  readonly force: Vector;
  readonly potential: number;
}

/**
 * With s = attraction·m₁·m₂:    F = s/r², U = −s/r    or    F = s/r, U = s·ln r
 * Positions are taken `lookAhead` seconds on.
 */
function forEachPull(
  solver: RigidSolver,
  attractors: readonly Shape[],
  lookAhead: number,
  visit: (pull: Pull) => void,
): void {
  if (attractors.length === 0) return;
  const { states, structure } = solver;
  const lumpOf = (shape: Shape) => {
    const part = structure.parts.get(shape.id) as Part;
    const point = add(
      states.toWorld(part.body, part.center),
      scale(states.velocityAt(part.body, part.center), lookAhead),
    );
    return { shape, part, point, mass: massOf(shape), core: CORE_SHARE * thicknessOf(shape) };
  };
  const targets = [...structure.shapes.values()].map(lumpOf).filter(({ mass }) => mass < Infinity);
  for (const attractor of attractors) {
    const source = lumpOf(attractor);
    const sourceMass = source.mass < Infinity ? source.mass : PLANE_MASS;
    const normal = attractor.kind === "plane" && rotate([1, 0], attractor.angle);
    for (const { shape, part, point, mass, core } of targets) {
      const isFixed = part.body.isStatic && source.part.body.isStatic;
      if (isFixed || part.body === source.part.body || (shape.layers & attractor.layers) === 0) continue;
      const offset = normal
        ? scale(normal, dot(normal, subtract(attractor.position, point)))
        : subtract(source.point, point);
      const span = length(offset);
      const radius = Math.max(span, Math.min(core, source.core));
      const strength = attractor.attraction * sourceMass * mass;
      const isSquare = attractor.attractionPower === 2;
      const size = strength / (isSquare ? radius * radius : radius);
      const potential = (isSquare ? -strength / radius : strength * log(radius)) - size * (radius - span);
      const force = scale(offset, span > 0 ? size / span : 0);
      const back = scale(states.velocityAt(part.body, part.center), lookAhead);
      const from = states.toWorld(source.part.body, source.part.center);
      visit({ source: source.part, target: part, from, to: subtract(point, back), force, potential });
    }
  }
}

/** A force that is held through a step is taken from the middle of its substeps' starts, or orbits would spiral out. */
export function attract(solver: RigidSolver, attractors: readonly Shape[], seconds: number): void {
  forEachPull(
    solver,
    attractors,
    (seconds - seconds / solver.substepsIn(seconds)) / 2,
    ({ source, target, from, to, force }) => {
      solver.applyForceAt(target.body, force, to);
      solver.applyForceAt(source.body, scale(force, -1), from);
    },
  );
}

/** Joules. */
export function attractionEnergy(solver: RigidSolver, attractors: readonly Shape[]): number {
  let energy = 0;
  forEachPull(solver, attractors, 0, ({ potential }) => {
    energy += potential;
  });
  return energy;
}
