import { ForceQuestion } from "../../base/force-question.ts";
import { log } from "../../base/math.ts";
import { add, ORIGIN, rotate, scale, type Vector } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { stepSeconds } from "../../scene/settings.ts";
import { massOf, thicknessOf } from "../../scene/shape-geometry.ts";
import type { Body, Part } from "./body.ts";
import type { RigidSolver } from "./solver.ts";
import type { Structure } from "./structure.ts";

/** kg. A plane has no mass of its own, so it attracts like this much at its nearest point. */
const PLANE_MASS = 1;
/** Nearer than this share of the thinner shape's thickness, the force grows no more. */
const CORE_SHARE = 0.25;

/** A shape as a point. */
interface Lump {
  readonly shape: Shape;
  readonly body: Body;
  /** Where its centre of mass is now, and where it is taken to be. */
  readonly center: Vector;
  readonly x: number;
  readonly y: number;
  /** 0 if it is infinite, since nothing pulls such a shape. */
  readonly mass: number;
  /** Its attraction times its mass. */
  readonly strength: number;
  readonly isSquare: boolean;
  readonly core: number;
  readonly layers: number;
  forceX: number;
  forceY: number;
}

/** What has been worked out elsewhere for the next step: x, y for each shape, from all attractors but planes. */
const answers = new WeakMap<Structure, Float32Array>();

/** Positions are taken `lookAhead` seconds on. */
function lumpsOf({ states, structure }: RigidSolver, lookAhead: number): Lump[] {
  return [...structure.shapes.values()].map((shape) => {
    const { body, center: local } = structure.parts.get(shape.id) as Part;
    const center = states.toWorld(body, local);
    const [x, y] = add(center, scale(states.velocityAt(body, local), lookAhead));
    const mass = massOf(shape);
    return {
      shape,
      body,
      center,
      x,
      y,
      mass: mass < Infinity ? mass : 0,
      strength: shape.attraction * (mass < Infinity ? mass : PLANE_MASS),
      isSquare: shape.attractionPower === 2,
      core: CORE_SHARE * thicknessOf(shape),
      layers: shape.layers,
      forceX: 0,
      forceY: 0,
    };
  });
}

/** A force that is held through a step is taken from the middle of its substeps' starts, or orbits would spiral out. */
const lookAheadIn = (solver: RigidSolver, seconds: number): number =>
  (seconds - seconds / solver.substepsIn(seconds)) / 2;

/**
 * Adds one attractor's pulls to the lumps. Returns their potential, if `wantsEnergy`.
 * With s = attraction·m₁·m₂:    F = s/r², U = −s/r    or    F = s/r, U = s·ln r
 */
function addPulls(source: Lump, lumps: readonly Lump[], wantsEnergy: boolean): number {
  const { shape, body, isSquare } = source;
  const isPlane = shape.kind === "plane";
  const [normalX, normalY] = isPlane ? rotate([1, 0], shape.angle) : ORIGIN;
  let energy = 0;
  for (const target of lumps) {
    if (target.mass === 0 || target.body === body || (target.layers & source.layers) === 0) continue;
    if (target.body.isStatic && body.isStatic) continue;
    let x = source.x - target.x;
    let y = source.y - target.y;
    if (isPlane) {
      const depth = normalX * (shape.position[0] - target.x) + normalY * (shape.position[1] - target.y);
      x = normalX * depth;
      y = normalY * depth;
    }
    const span = Math.sqrt(x * x + y * y);
    const radius = Math.max(span, Math.min(target.core, source.core));
    const strength = source.strength * target.mass;
    const size = strength / (isSquare ? radius * radius : radius);
    if (wantsEnergy)
      energy += (isSquare ? -strength / radius : strength * log(radius)) - size * (radius - span);
    const share = span > 0 ? size / span : 0;
    target.forceX += share * x;
    target.forceY += share * y;
    source.forceX -= share * x;
    source.forceY -= share * y;
  }
  return energy;
}

export function attract(solver: RigidSolver, attractors: readonly Shape[], seconds: number): void {
  if (attractors.length === 0) return;
  const lumps = lumpsOf(solver, lookAheadIn(solver, seconds));
  const answer = answers.get(solver.structure);
  answers.delete(solver.structure);
  for (const [index, lump] of lumps.entries()) {
    lump.forceX += answer?.[2 * index] ?? 0;
    lump.forceY += answer?.[2 * index + 1] ?? 0;
    if (lump.strength !== 0 && (!answer || lump.shape.kind === "plane")) addPulls(lump, lumps, false);
  }
  for (const { body, center, forceX, forceY } of lumps)
    if (forceX !== 0 || forceY !== 0) solver.applyForceAt(body, [forceX, forceY], center, "attraction");
}

/** The same sum, for something else to work out. An answer serves the next step, unless an edit comes first. */
export function attractionQuestion(solver: RigidSolver): ForceQuestion | undefined {
  const { structure, settings } = solver;
  const isAsked = ({ kind, attraction }: Shape): boolean => attraction !== 0 && kind !== "plane";
  if (![...structure.shapes.values()].some(isAsked)) return undefined;
  const lumps = lumpsOf(solver, lookAheadIn(solver, stepSeconds(settings)));
  const question = new ForceQuestion("attraction", lumps.length, (forces) => answers.set(structure, forces));
  lumps.forEach(({ shape, body, x, y, layers, mass, strength, isSquare, core }, index) => {
    if (shape.kind === "plane") return;
    question.place(index, x, y, body.index, layers);
    question.describe(index, mass, strength, Number(isSquare), core);
  });
  return question;
}

/** Joules. */
export function attractionEnergy(solver: RigidSolver, attractors: readonly Shape[]): number {
  if (attractors.length === 0) return 0;
  const lumps = lumpsOf(solver, 0);
  return lumps.reduce(
    (energy, lump) => (lump.strength === 0 ? energy : energy + addPulls(lump, lumps, true)),
    0,
  );
}
