import type { b2Circle, b2Polygon, b2ShapeDef, b2Vec2 } from "#generated/box2d";
import type { Ring } from "../../../base/polygon.ts";
import { add, dot, normalize, ORIGIN, scale, subtract, type Vector } from "../../../base/vector.ts";
import type { Box2dInstance, Handle } from "./instance.ts";
import { LENGTH, SPEED } from "./units.ts";

/** Grips fully in practice, and unlike infinity it can be multiplied by another shape's zero. */
export const LARGEST_FRICTION = 1e4;

export interface Surface {
  readonly friction: number;
  readonly restitution: number;
  /** m/s, clockwise. */
  readonly conveyorSpeed: number;
  readonly layers: number;
  /** Shapes with the same group, other than 0, pass through each other. */
  readonly group: number;
  readonly asksFilter: boolean;
}

export class Box2dShapes {
  private readonly definition: b2ShapeDef;
  private readonly circle: b2Circle;
  private readonly polygon: b2Polygon;
  private readonly vector: b2Vec2;

  constructor(private readonly instance: Box2dInstance) {
    const { api } = instance;
    this.definition = api.b2DefaultShapeDef();
    this.definition.updateBodyMass = false;
    this.definition.enableContactEvents = true;
    // Otherwise a new static shape would not notice sleeping bodies inside it.
    this.definition.invokeContactCreation = true;
    this.circle = new api.b2Circle();
    this.polygon = api.b2MakeSquare(1);
    this.vector = new api.b2Vec2(0, 0);
  }

  /** Applies to the shapes that are added from now on. */
  useSurface(surface: Surface): void {
    const { material, filter } = this.definition;
    material.friction = Math.min(surface.friction, LARGEST_FRICTION);
    material.restitution = surface.restitution;
    material.tangentSpeed = surface.conveyorSpeed * SPEED;
    filter.categoryBits = surface.layers;
    filter.maskBits = surface.layers;
    filter.groupIndex = -surface.group;
    this.definition.enableCustomFiltering = surface.asksFilter;
  }

  addCircle(body: Handle, center: Vector, radius: number): Handle {
    this.circle.center.Set(center[0] * LENGTH, center[1] * LENGTH);
    this.circle.radius = radius * LENGTH;
    return this.instance.api.b2CreateCircleShape(body, this.definition, this.circle);
  }

  /**
   * `corners` are convex and counter-clockwise. The polygon is filled in directly, since Box2D's hull builder
   * rejects tiny ones. Its corners are rounded by up to `rounding` metres without changing its size.
   */
  addPolygon(body: Handle, corners: Ring, rounding: number): Handle {
    const { polygon, vector } = this;
    const count = corners.length;
    const normals = corners.map((corner, index) => {
      const [x, y] = normalize(subtract(corners[(index + 1) % count], corner));
      return [y, -x] as const;
    });
    const core = inset(corners, normals, rounding);
    (core ?? corners).forEach(([x, y], index) => {
      vector.Set(x * LENGTH, y * LENGTH);
      polygon.SetVertex(index, vector);
      vector.Set(...normals[index]);
      polygon.SetNormal(index, vector);
    });
    polygon.centroid.Set(...scale((core ?? corners).reduce(add, ORIGIN), LENGTH / count));
    polygon.count = count;
    polygon.radius = core ? rounding * LENGTH : 0;
    return this.instance.api.b2CreatePolygonShape(body, this.definition, polygon);
  }
}

/** 1 + cos of the turn at a corner. Below this the corner is so sharp that rounding would visibly blunt it. */
const SHARPEST_ROUNDED_CORNER = 0.25;

/** Moves each edge inward by d, and so each corner by d·(n₁ + n₂)/(1 + n₁·n₂). Gives up if the outline would fold. */
function inset(corners: Ring, normals: Ring, depth: number): Ring | undefined {
  if (depth === 0) return undefined;
  const count = corners.length;
  const core: Vector[] = [];
  for (let index = 0; index < count; index++) {
    const [before, after] = [normals[(index + count - 1) % count], normals[index]];
    const bluntness = 1 + dot(before, after);
    if (bluntness < SHARPEST_ROUNDED_CORNER) return undefined;
    core.push(subtract(corners[index], scale(add(before, after), depth / bluntness)));
  }
  const keepsItsEdges = normals.every(
    ([x, y], index) => dot(subtract(core[(index + 1) % count], core[index]), [-y, x]) > depth,
  );
  return keepsItsEdges ? core : undefined;
}
