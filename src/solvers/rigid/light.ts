import { add, dot, scale, type Vector } from "../../base/vector.ts";
import type { Laser } from "../../scene/kinds/attachments.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { type Crossing, firstCrossing, type Ray } from "./rays.ts";
import type { RigidSolver } from "./solver.ts";

/** Light with a smaller share of the laser's strength is not followed. */
const FAINTEST = 0.02;

/** Trials of a ray against a shape that all lasers share in a step. */
const MOST_TRIALS = 20_000_000;
/** The trials that a ray counts for beside those. */
const COST_OF_RAY = 200;

const WATER = { refractiveIndex: 1.333, reflectiveness: 1, opacity: 0 };
/**
 * Of n − 1: how far the index at either end of the spectrum lies from that in the middle. A dense flint has a third of
 * this, which is too little to see across a scene.
 */
const DISPERSION = 0.1;

/** Where a ray next enters or leaves water, within so many metres. The normal points out of the water. */
export type WaterSurface = (ray: Ray, range: number) => Pick<Crossing, "distance" | "normal"> | undefined;

export interface Lighting {
  /** How many beams share the budget of a step. */
  readonly laserCount: number;
  readonly water: WaterSurface;
  /** From −1 for red to 1 for violet. A coloured laser has 0. */
  readonly band: number;
}

/** One straight stretch of light. */
export interface Beam extends Ray {
  readonly end: Vector;
  /** The share of the laser's light that is in it, before fading. */
  readonly strength: number;
  /** Metres that the light has gone, at its origin and at its end. */
  readonly travelled: readonly [number, number];
  /** Where it ends on the outside of a shape. */
  readonly hit: Crossing | undefined;
}

/** Follows a laser's light, breadth first. A laser that sits in an opaque shape shines out of it unhindered. */
export function traceLight(
  solver: RigidSolver,
  laser: Laser,
  start: Ray,
  { laserCount, water, band }: Lighting,
): Beam[] {
  const affordable = MOST_TRIALS / (laserCount * (solver.structure.shapes.size + COST_OF_RAY));
  const isLit = (shape: Shape, isEntering: boolean): boolean =>
    (shape.layers & laser.layers) !== 0 &&
    (isEntering || (shape.color[3] < 1 && shape.refractiveIndex < Infinity));
  const beams: Beam[] = [];
  const waiting = [{ ...start, strength: 1, gone: 0 }];
  for (const { strength, gone, ...ray } of waiting) {
    if (beams.length >= Math.min(laser.maxRays, affordable)) break;
    const crossing = firstCrossing(solver, ray, laser.range - gone, isLit);
    const surface = water(ray, crossing?.distance ?? laser.range - gone);
    const span = (surface ?? crossing)?.distance ?? laser.range - gone;
    const end = add(ray.origin, scale(ray.direction, span));
    const hit = crossing && !surface && dot(crossing.normal, ray.direction) < 0 ? crossing : undefined;
    beams.push({ ...ray, end, strength, travelled: [gone, gone + span], hit });
    const medium = surface ? WATER : crossing && { ...crossing.shape, opacity: crossing.shape.color[3] };
    const normal = (surface ?? crossing)?.normal;
    for (const [direction, share] of medium && normal ? scatter(ray.direction, normal, medium, band) : [])
      if (strength * share >= FAINTEST)
        waiting.push({ origin: end, direction, strength: strength * share, gone: gone + span });
  }
  return beams;
}

/**
 * Snell:    n₁·sin θ₁ = n₂·sin θ₂
 * Fresnel:  R = ½·(((n₁·cos θ₁ − n₂·cos θ₂)/(n₁·cos θ₁ + n₂·cos θ₂))² + ((n₁·cos θ₂ − n₂·cos θ₁)/(n₁·cos θ₂ + n₂·cos θ₁))²)
 * Of the light that enters, a shape absorbs as much as it is opaque.
 */
function scatter(
  direction: Vector,
  normal: Vector,
  { refractiveIndex, reflectiveness, opacity }: typeof WATER,
  band: number,
): [direction: Vector, share: number][] {
  const index = band === 0 ? refractiveIndex : 1 + (refractiveIndex - 1) * (1 + DISPERSION * band);
  const isEntering = dot(direction, normal) < 0;
  const facing = isEntering ? normal : scale(normal, -1);
  const cosIn = -dot(direction, facing);
  const reflected = add(direction, scale(facing, 2 * cosIn));
  const ratio = isEntering ? 1 / index : index;
  const cosOutSquared = 1 - ratio * ratio * (1 - cosIn * cosIn);
  if (refractiveIndex === Infinity || cosOutSquared <= 0) return [[reflected, reflectiveness]];
  const cosOut = Math.sqrt(cosOutSquared);
  const across = (ratio * cosIn - cosOut) / (ratio * cosIn + cosOut);
  const along = (ratio * cosOut - cosIn) / (ratio * cosOut + cosIn);
  const reflectance = (reflectiveness * (across * across + along * along)) / 2;
  const refracted = add(scale(direction, ratio), scale(facing, ratio * cosIn - cosOut));
  return [
    [refracted, (1 - reflectance) * (isEntering ? 1 - opacity : 1)],
    [reflected, opacity < 1 ? reflectance : 0],
  ];
}
