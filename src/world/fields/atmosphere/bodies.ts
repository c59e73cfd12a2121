// Shapes as walls of the air.
import { type Bounds, overlap } from "../../../base/bounds.ts";
import { clamp, cos, hypot, sin, TAU } from "../../../base/math.ts";
import { ellipseRing, grownRings, type Ring, rectangleRing } from "../../../base/polygon.ts";
import { ORIGIN, toWorld } from "../../../base/vector.ts";
import type { Shape } from "../../../scene/kinds/shapes.ts";
import { geometryOf } from "../../../scene/shape-geometry.ts";
import type { Face } from "../../../solvers/air/faces.ts";
import { MARGIN, type Placing, SCENERY, type Walls } from "../../../solvers/air/walls.ts";
import type { Body, Part } from "../../../solvers/rigid/body.ts";
import { COSINE, SINE, SPIN, VELOCITY_X, VELOCITY_Y, X, Y } from "../../../solvers/rigid/body-states.ts";
import type { RigidSolver } from "../../../solvers/rigid/solver.ts";
import { pointsAlong } from "../../coupling/outline.ts";

/** Spacings. A loose body that reaches less far from its middle is too small to be a wall, and only has drag. */
const LEAST_REACH = 0.75;
/** Spacings of outline in one face. */
const FACE_WIDTH = 0.5;
/** Metres. Glued shapes that are twice this far apart have no faces between them. */
const GLUE_GAP = 0.001;
/** Metres that a plane reaches each way, which is as far as any coordinate. */
const PLANE_REACH = 4e7;

/** In a body's frame. */
interface Outline {
  /** Grown by the margin. They may overlap. */
  readonly walls: readonly Ring[];
  /** None for a body that the air cannot move. */
  readonly faces: readonly (readonly Face[])[];
  /** Metres: the greatest speed of a face along its normal, at a spin of 1 rad/s. */
  readonly lever: number;
}

export interface Placed {
  readonly body: Body;
  readonly outline: Outline;
  readonly placing: Placing;
}

/** The bodies in and near an atmosphere. */
export interface Bodies {
  readonly scenery: readonly Placed[];
  readonly moving: readonly Placed[];
  readonly small: readonly Placed[];
}

export const NO_BODIES: Bodies = { scenery: [], moving: [], small: [] };

export const ownerOf = (body: Body): number => (body.isStatic && !body.isDriven ? SCENERY : body.index + 1);

/** In its own frame, `margin` metres larger all round. */
function ringsOf(shape: Shape, margin: number, spacing: number): readonly Ring[] {
  switch (shape.kind) {
    case "circle": {
      const corners = 4 * clamp(Math.ceil((TAU * shape.radius) / (4 * FACE_WIDTH * spacing)), 4, 256);
      const width = 2 * (shape.radius + margin);
      return [ellipseRing(ORIGIN, [width, width], corners)];
    }
    case "box":
      return [rectangleRing(shape.size[0] + 2 * margin, shape.size[1] + 2 * margin)];
    case "plane":
      return [rectangleRing(PLANE_REACH, 2 * PLANE_REACH).map(([x, y]) => [x - PLANE_REACH / 2 + margin, y])];
    case "polygon":
      return margin === 0 ? geometryOf(shape).rings : grownRings(geometryOf(shape).rings, margin);
  }
}

/** The faces of one shape alone, in its body's frame. */
export function facesOfPart({ pose }: Part, shape: Shape, spacing: number): Face[][] {
  const rings = ringsOf(shape, 0, spacing).map((ring) => ring.map((corner) => toWorld(pose, corner)));
  return pointsAlong(rings, FACE_WIDTH * spacing);
}

/** Remembers the outline of each body, for one atmosphere. */
export class BodyFinder {
  private readonly outlines = new WeakMap<Body, Outline>();

  constructor(
    private readonly bounds: Bounds,
    private readonly spacing: number,
    private readonly layers: number,
  ) {}

  /** Those that may reach the atmosphere within so many seconds. */
  find(rigid: RigidSolver, seconds: number): Bodies {
    const { states, structure } = rigid;
    const { numbers } = states;
    const scenery: Placed[] = [];
    const moving: Placed[] = [];
    const small: Placed[] = [];
    for (const body of structure.bodies.values()) {
      const start = states.start(body);
      const x = numbers[start + X];
      const y = numbers[start + Y];
      const velocityX = numbers[start + VELOCITY_X];
      const velocityY = numbers[start + VELOCITY_Y];
      const reach = body.reach + this.spacing + seconds * (Math.abs(velocityX) + Math.abs(velocityY));
      if (!overlap(this.bounds, [x - reach, y - reach, x + reach, y + reach])) continue;
      const outline = this.outlineOf(body, structure.shapes);
      if (outline.walls.length === 0) continue;
      const cosine = numbers[start + COSINE];
      const sine = numbers[start + SINE];
      const placing = { x, y, cosine, sine, velocityX, velocityY, spin: numbers[start + SPIN] };
      const isSmall = !body.isStatic && body.reach < LEAST_REACH * this.spacing;
      (isSmall ? small : ownerOf(body) === SCENERY ? scenery : moving).push({ body, outline, placing });
    }
    return { scenery, moving, small };
  }

  private outlineOf(body: Body, shapes: ReadonlyMap<number, Shape>): Outline {
    const known = this.outlines.get(body);
    if (known) return known;
    const { spacing } = this;
    const parts = body.parts.filter(({ id }) => ((shapes.get(id) as Shape).layers & this.layers) !== 0);
    const grownBy = (margin: number): Ring[] =>
      parts.flatMap(({ id, pose }) =>
        ringsOf(shapes.get(id) as Shape, margin, spacing).map((ring) =>
          ring.map((corner) => toWorld(pose, corner)),
        ),
      );
    const surface = body.isStatic ? [] : parts.length > 1 ? grownRings(grownBy(0), GLUE_GAP) : grownBy(0);
    const faces = pointsAlong(surface, FACE_WIDTH * spacing);
    const lever = faces
      .flat()
      .reduce((most, { x, y, normalX, normalY }) => Math.max(most, Math.abs(x * normalY - y * normalX)), 0);
    const outline = { walls: grownBy(MARGIN * spacing), faces, lever: body.isStatic ? body.reach : lever };
    this.outlines.set(body, outline);
    return outline;
  }
}

export function areSame(before: readonly Placed[], after: readonly Placed[]): boolean {
  return (
    before.length === after.length &&
    before.every(({ body, placing: old }, index) => {
      const { x, y, sine, cosine, velocityX, velocityY, spin } = after[index].placing;
      const isInPlace = old.x === x && old.y === y && old.sine === sine && old.cosine === cosine;
      const isAsFast = old.velocityX === velocityX && old.velocityY === velocityY && old.spin === spin;
      return body === after[index].body && isInPlace && isAsFast;
    })
  );
}

/** m/s: the most at which any of their faces advances. */
export function wallSpeedOf(bodies: readonly Placed[]): number {
  let fastest = 0;
  for (const { outline, placing } of bodies) {
    const speed = hypot(placing.velocityX, placing.velocityY) + Math.abs(placing.spin) * outline.lever;
    fastest = Math.max(fastest, speed);
  }
  return fastest;
}

/** Where a body will be if it keeps its speed. */
export function carriedOn(placed: Placed, seconds: number): Placed {
  const { x, y, cosine, sine, velocityX, velocityY, spin } = placed.placing;
  const along = cos(spin * seconds);
  const across = sin(spin * seconds);
  const placing = {
    ...placed.placing,
    x: x + velocityX * seconds,
    y: y + velocityY * seconds,
    cosine: cosine * along - sine * across,
    sine: sine * along + cosine * across,
  };
  return { ...placed, placing };
}

export function drawWalls(walls: Walls, bodies: readonly Placed[]): void {
  walls.clear();
  for (const { body, outline, placing } of bodies) walls.addOutline(outline.walls, placing, ownerOf(body));
  walls.finish();
}
