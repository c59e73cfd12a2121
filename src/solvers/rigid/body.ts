import {
  add,
  cross,
  distance,
  dot,
  ORIGIN,
  type Pose,
  perpendicular,
  rotate,
  scale,
  subtract,
  toWorld,
  type Vector,
} from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { geometryOf, massOf, thicknessOf } from "../../scene/shape-geometry.ts";
import { strengthOf } from "../../scene/toughness.ts";
import type { Handle } from "./box2d/instance.ts";
import type { Surface } from "./box2d/shapes.ts";
import type { Box2dWorld } from "./box2d/world.ts";
import { coreOf } from "./outlines.ts";

/** In practice such a shape never turns, and its energy stays finite. */
const LARGEST_INERTIA_MULTIPLIER = 1e9;

/** Shapes that move as one. Records are immutable; what changes each step is in `BodyStates`. */
export interface Body {
  readonly handle: Handle;
  /** The `index1` of its handle. */
  readonly index: number;
  readonly isStatic: boolean;
  /** Static to all forces, but moved from outside with `place` and `setMotion`. */
  readonly isDriven: boolean;
  /** kg and kg·m²; infinite if static. */
  readonly mass: number;
  readonly inertia: number;
  /** No point of the body is farther from its centre of mass. */
  readonly reach: number;
  /** Metres: that of its thinnest shape. */
  readonly thickness: number;
  /** The share of its mass that gravity pulls. */
  readonly gravityShare: number;
  /** Whether any of its shapes asks for high-velocity collisions. */
  readonly isSwept: boolean;
  readonly parts: readonly Part[];
}

/** One shape of a body. */
export interface Part {
  readonly id: number;
  readonly body: Body;
  /** In the body's frame. */
  readonly pose: Pose;
  /** Its centre of mass, in the body's frame. */
  readonly center: Vector;
  readonly handles: readonly Handle[];
}

export interface BodyMotion {
  readonly position: Vector;
  readonly velocity: Vector;
  readonly spin: number;
}

export function isImmovable(shape: Shape): boolean {
  return shape.static || massOf(shape) === Infinity;
}

/**
 * Shapes that are glued keep their momentum and angular momentum. With c the centre of mass and rᵢ = cᵢ − c:
 *   M = Σ mᵢ      I = Σ (Iᵢ + mᵢ·|rᵢ|²)      v = Σ mᵢ·vᵢ / M      ω = Σ (Iᵢ·ωᵢ + mᵢ·rᵢ × vᵢ) / I
 */
function combine(shapes: readonly Shape[]): BodyMotion & { mass: number; inertia: number } {
  const lumps = shapes.map((shape) => {
    const { centroid, polarMoment } = geometryOf(shape);
    const arm = rotate(centroid, shape.angle);
    const velocity = add(shape.velocity, scale(perpendicular(arm), shape.spin));
    const inertia =
      shape.density * polarMoment * Math.min(shape.inertiaMultiplier, LARGEST_INERTIA_MULTIPLIER);
    return { mass: massOf(shape), inertia, center: add(shape.position, arm), velocity, spin: shape.spin };
  });
  const mass = lumps.reduce((sum, lump) => sum + lump.mass, 0);
  const position = lumps.reduce((sum, lump) => add(sum, scale(lump.center, lump.mass / mass)), ORIGIN);
  const velocity = lumps.reduce((sum, lump) => add(sum, scale(lump.velocity, lump.mass / mass)), ORIGIN);
  let [inertia, angularMomentum] = [0, 0];
  for (const lump of lumps) {
    const arm = subtract(lump.center, position);
    inertia += lump.inertia + lump.mass * dot(arm, arm);
    angularMomentum += lump.inertia * lump.spin + lump.mass * cross(arm, lump.velocity);
  }
  return { mass, inertia, position, velocity, spin: angularMomentum / inertia };
}

export interface BodyPlan {
  readonly shapes: readonly Shape[];
  readonly isStatic: boolean;
  readonly isDriven?: boolean;
  /** Whether the world's filter is asked about this body's contacts. */
  readonly asksFilter: boolean;
  /** Metres by which two shapes may sink into each other. */
  readonly overlap: number;
  groupOf(shape: Shape): number;
}

export function buildBody(box2d: Box2dWorld, plan: BodyPlan): { body: Body; motion: BodyMotion } {
  const { shapes, isStatic, isDriven = false, asksFilter } = plan;
  const { mass, inertia, ...motion } = isStatic
    ? {
        mass: Infinity,
        inertia: Infinity,
        position: shapes[0]?.position ?? ORIGIN,
        velocity: ORIGIN,
        spin: 0,
      }
    : combine(shapes);
  const reach = shapes.reduce(
    (farthest, shape) =>
      Math.max(farthest, distance(shape.position, motion.position) + geometryOf(shape).reach),
    0,
  );
  const parts: Part[] = [];
  const thickness = shapes.reduce((least, shape) => Math.min(least, thicknessOf(shape)), Infinity);
  const weightless = shapes.reduce((sum, shape) => sum + (shape.usesGravity ? 0 : massOf(shape)), 0);
  const gravityShare = isStatic ? 0 : 1 - weightless / mass;
  const isSwept = shapes.some((shape) => shape.highVelocityCollisions);
  const lever = shapes.reduce(
    (farthest, shape) =>
      Math.max(
        farthest,
        distance(shape.position, motion.position) + (shape.kind === "circle" ? 0 : geometryOf(shape).reach),
      ),
    0,
  );
  const handle = box2d.bodies.create(
    isDriven ? "kinematic" : isStatic ? "static" : "dynamic",
    motion.position,
    motion.velocity,
    motion.spin,
    { sweptThickness: isSwept ? thickness : 0, lever },
  );
  const body: Body = {
    handle,
    index: handle.index1,
    isStatic,
    isDriven,
    mass,
    inertia,
    reach,
    thickness,
    gravityShare,
    isSwept,
    parts,
  };
  for (const shape of shapes) {
    const pose: Pose = { position: subtract(shape.position, motion.position), angle: shape.angle };
    const { id, friction, staticFriction, restitution, conveyorSpeed, layers } = shape;
    const group = plan.groupOf(shape);
    const surface = {
      friction,
      staticFriction,
      restitution,
      strength: strengthOf(shape),
      conveyorSpeed,
      layers,
      group,
      asksFilter,
    };
    const handles = addCollisionShapes(box2d, handle, surface, shape, pose, insetOf(shape, plan.overlap));
    parts.push({ id, body, pose, center: toWorld(pose, geometryOf(shape).centroid), handles });
  }
  if (!isStatic) box2d.bodies.setMass(handle, mass, inertia);
  if (!isStatic && gravityShare < 1) box2d.bodies.setGravityShare(handle, gravityShare);
  return { body, motion };
}

/** Metres by which the outline that collides lies inside the one that is drawn. A thin shape keeps a core. */
export function insetOf(shape: Shape, overlap: number): number {
  return Math.min(overlap / 2, thicknessOf(shape) / 4);
}

function addCollisionShapes(
  box2d: Box2dWorld,
  body: Handle,
  surface: Surface,
  shape: Shape,
  pose: Pose,
  inset: number,
): Handle[] {
  if (shape.kind === "circle")
    return [box2d.shapes.addCircle(body, surface, pose.position, shape.radius - inset)];
  if (shape.kind === "plane") {
    const normal = rotate([1, 0], pose.angle);
    return [box2d.shapes.addPlane(body, surface, normal, dot(normal, pose.position) - inset)];
  }
  const { pieces, skin } = coreOf(shape, inset);
  return pieces.map((corners) =>
    box2d.shapes.addPolygon(
      body,
      surface,
      corners.map((corner) => toWorld(pose, corner)),
      skin,
    ),
  );
}
