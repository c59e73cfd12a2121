import type { b2Circle, b2Polygon, b2ShapeDef, b2Vec2 } from "#generated/box2d";
import type { Ring } from "../../../base/polygon.ts";
import { add, normalize, ORIGIN, scale, subtract, type Vector } from "../../../base/vector.ts";
import { LARGEST_FRICTION } from "../../../scene/friction.ts";
import type { Box2dInstance, Handle } from "./instance.ts";
import { LENGTH, SPEED } from "./units.ts";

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
    this.definition.density = 0;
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
   * Box2D sweeps a body that moves more than half its least extent in a step, and measures that extent only when
   * it works out the mass. A disc stands in for the body meanwhile, since its true pieces may be slivers.
   */
  sweepBeyond(body: Handle, metresInAStep: number): void {
    const disc = this.addCircle(body, ORIGIN, 2 * metresInAStep);
    this.instance.api.b2Body_ApplyMassFromShapes(body);
    this.instance.api.b2DestroyShape(disc, false);
  }

  /**
   * `corners` are convex and counter-clockwise, and the shape reaches `skin` metres beyond them. The polygon is
   * filled in directly, since Box2D's hull builder rejects tiny ones.
   */
  addPolygon(body: Handle, corners: Ring, skin: number): Handle {
    const { polygon, vector } = this;
    const count = corners.length;
    corners.forEach((corner, index) => {
      vector.Set(...scale(corner, LENGTH));
      polygon.SetVertex(index, vector);
      const [x, y] = normalize(subtract(corners[(index + 1) % count], corner));
      vector.Set(y, -x);
      polygon.SetNormal(index, vector);
    });
    polygon.centroid.Set(...scale(corners.reduce(add, ORIGIN), LENGTH / count));
    polygon.count = count;
    polygon.radius = skin * LENGTH;
    return this.instance.api.b2CreatePolygonShape(body, this.definition, polygon);
  }
}
