import { constants } from "#generated/rigid-kernel";
import { ForceQuestion } from "../../base/force-question.ts";
import { log } from "../../base/math.ts";
import { add, ORIGIN, rotate, scale, subtract, type Vector } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { stepSeconds } from "../../scene/settings.ts";
import { massOf, thicknessOf } from "../../scene/shape-geometry.ts";
import type { Body, Part } from "./body.ts";
import { HOLD } from "./body-states.ts";
import type { RigidSolver } from "./solver.ts";
import type { Structure } from "./structure.ts";

/** kg. A plane has no mass of its own, so it attracts like this much at its nearest point. */
const PLANE_MASS = 1;
/** Nearer than this share of the thinner shape's thickness, the force grows no more. */
const CORE_SHARE = 0.25;
/** Radians. Where two shapes swing round each other by more in a step, the step is cut into pieces of about this much. */
const FINEST_SWING = 0.01;
const MOST_PIECES = 24;

/** A shape as a point. */
interface Lump {
  readonly shape: Shape;
  readonly body: Body;
  /** Where its centre of mass is now, and where it is taken to be. */
  readonly center: Vector;
  readonly x: number;
  readonly y: number;
  readonly velocity: Vector;
  /** Whether its body is static, or flies with nothing to hold it, so that its path is known. */
  readonly isFree: boolean;
  /** 0 if it is infinite, since nothing pulls such a shape. */
  readonly mass: number;
  /** Its attraction times its mass. */
  readonly strength: number;
  readonly isSquare: boolean;
  readonly core: number;
  readonly layers: number;
  forceX: number;
  forceY: number;
  /** Metres by which its path differs from that under an even force. */
  nudgeX: number;
  nudgeY: number;
}

/** What has been worked out elsewhere for the next step: x, y for each shape, from all attractors but planes. */
const answers = new WeakMap<Structure, Float32Array>();

/**
 * A force that is held through a step is taken from the middle of it, or orbits would spiral out. For a body that
 * Box2D's substeps move, that is the middle of the substeps' starts.
 */
function lumpsOf(solver: RigidSolver, seconds: number): Lump[] {
  const { states, structure } = solver;
  const substep = seconds && seconds / solver.substepsIn(seconds);
  return [...structure.shapes.values()].map((shape) => {
    const { body, center: local } = structure.parts.get(shape.id) as Part;
    const center = states.toWorld(body, local);
    const velocity = states.velocityAt(body, local);
    const isFree = body.isStatic || states.numbers[states.start(body) + HOLD] === constants.IS_LOOSE;
    const [x, y] = add(center, scale(velocity, (isFree ? seconds : seconds - substep) / 2));
    const mass = massOf(shape);
    return {
      shape,
      body,
      center,
      x,
      y,
      velocity,
      isFree,
      mass: mass < Infinity ? mass : 0,
      strength: shape.attraction * (mass < Infinity ? mass : PLANE_MASS),
      isSquare: shape.attractionPower === 2,
      core: CORE_SHARE * thicknessOf(shape),
      layers: shape.layers,
      forceX: 0,
      forceY: 0,
      nudgeX: 0,
      nudgeY: 0,
    };
  });
}

/** The force between two lumps at a distance, divided by that distance. */
function pullOf(source: Lump, target: Lump, span: number): number {
  const radius = Math.max(span, Math.min(target.core, source.core));
  return span > 0
    ? (source.strength * target.mass) / (span * (source.isSquare ? radius * radius : radius))
    : 0;
}

/**
 * Follows two lumps through the step by leapfrog, as if they were alone. Their pull F(t) is then given as its mean,
 * and as the way by which the mean misses:   Δx = ∫ (Δt/2 − t)·F dt / m
 */
function addClosePull(source: Lump, target: Lump, swing: number, seconds: number): void {
  const pieces = Math.min(Math.ceil((2 * swing) / FINEST_SWING), MOST_PIECES);
  const piece = seconds / pieces;
  const inverseMass = 1 / target.body.mass + 1 / source.body.mass;
  let [x, y] = subtract(source.center, target.center);
  let [velocityX, velocityY] = subtract(source.velocity, target.velocity);
  for (let index = 0; index < pieces; index++) {
    const drift = index === 0 ? piece / 2 : piece;
    x += velocityX * drift;
    y += velocityY * drift;
    const span = Math.sqrt(x * x + y * y);
    const impulse = pullOf(source, target, span) * piece;
    const both = impulse + pullOf(target, source, span) * piece;
    velocityX -= both * inverseMass * x;
    velocityY -= both * inverseMass * y;
    const lead = seconds / 2 - (index + 0.5) * piece;
    addImpulse(target, impulse * x, impulse * y, lead, seconds);
    addImpulse(source, -impulse * x, -impulse * y, lead, seconds);
  }
}

/** `lead` is the time by which it comes before the middle of the step. */
function addImpulse(lump: Lump, x: number, y: number, lead: number, seconds: number): void {
  lump.forceX += x / seconds;
  lump.forceY += y / seconds;
  lump.nudgeX += (lead * x) / lump.body.mass;
  lump.nudgeY += (lead * y) / lump.body.mass;
}

/**
 * Adds one attractor's pulls to the lumps. For a step of no length, it returns their potential.
 * With s = attraction·m₁·m₂:    F = s/r², U = −s/r    or    F = s/r, U = s·ln r
 */
function addPulls(source: Lump, lumps: readonly Lump[], seconds: number): number {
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
    if (seconds === 0)
      energy += (isSquare ? -strength / radius : strength * log(radius)) - size * (radius - span);
    const share = span > 0 ? size / span : 0;
    const swingSquared = Math.abs(share) * (1 / target.body.mass + 1 / body.mass) * seconds * seconds;
    if (swingSquared > FINEST_SWING * FINEST_SWING && source.isFree && target.isFree && !isPlane) {
      addClosePull(source, target, Math.sqrt(swingSquared), seconds);
      continue;
    }
    target.forceX += share * x;
    target.forceY += share * y;
    source.forceX -= share * x;
    source.forceY -= share * y;
  }
  return energy;
}

export function attract(solver: RigidSolver, attractors: readonly Shape[], seconds: number): void {
  if (attractors.length === 0) return;
  const lumps = lumpsOf(solver, seconds);
  const answer = answers.get(solver.structure);
  answers.delete(solver.structure);
  for (const [index, lump] of lumps.entries()) {
    lump.forceX += answer?.[2 * index] ?? 0;
    lump.forceY += answer?.[2 * index + 1] ?? 0;
    if (lump.strength !== 0 && (!answer || lump.shape.kind === "plane")) addPulls(lump, lumps, seconds);
  }
  for (const { body, center, forceX, forceY, nudgeX, nudgeY } of lumps) {
    if (forceX !== 0 || forceY !== 0) solver.applyForceAt(body, [forceX, forceY], center, "attraction");
    if (nudgeX !== 0 || nudgeY !== 0) solver.box2d.bodies.nudge(body.handle, nudgeX, nudgeY);
  }
}

/** The same sum, for something else to work out. An answer serves the next step, unless an edit comes first. */
export function attractionQuestion(solver: RigidSolver): ForceQuestion | undefined {
  const { structure, settings } = solver;
  const isAsked = ({ kind, attraction }: Shape): boolean => attraction !== 0 && kind !== "plane";
  if (![...structure.shapes.values()].some(isAsked)) return undefined;
  const lumps = lumpsOf(solver, stepSeconds(settings));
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
    (energy, lump) => (lump.strength === 0 ? energy : energy + addPulls(lump, lumps, 0)),
    0,
  );
}
