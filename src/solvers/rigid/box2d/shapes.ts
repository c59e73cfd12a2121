import type { b2Capsule, b2Circle, b2Polygon, b2ShapeDef, b2Vec2 } from "#generated/box2d";
import type { Ring } from "../../../base/polygon.ts";
import { add, normalize, ORIGIN, scale, subtract, type Vector } from "../../../base/vector.ts";
import { LARGEST_FRICTION } from "../../../scene/friction.ts";
import type { Box2dInstance, Handle } from "./instance.ts";
import { type RigidKernel, UNSET } from "./kernel.ts";
import { LENGTH, SPEED } from "./units.ts";

/** Metres. To Box2D a plane is a capsule of this radius, so that everything is near it. The kernel finds what touches it. */
const PLANE_REACH = 1e12;

export interface Surface {
  /** Null is unset. */
  readonly friction: number | null;
  readonly staticFriction: number | null;
  readonly restitution: number | null;
  /** Joules: the gentlest blow that breaks it. */
  readonly strength: number;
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
  private readonly plane: b2Capsule;
  private readonly vector: b2Vec2;

  constructor(
    private readonly instance: Box2dInstance,
    private readonly kernel: RigidKernel,
  ) {
    const { api } = instance;
    this.definition = api.b2DefaultShapeDef();
    this.definition.updateBodyMass = false;
    this.definition.density = 0;
    this.definition.enableContactEvents = true;
    // Otherwise a new static shape would not notice sleeping bodies inside it.
    this.definition.invokeContactCreation = true;
    this.circle = new api.b2Circle();
    this.polygon = api.b2MakeSquare(1);
    this.plane = new api.b2Capsule();
    this.plane.center1.Set(0, 0);
    this.plane.center2.Set(LENGTH, 0);
    this.plane.radius = PLANE_REACH * LENGTH;
    this.vector = new api.b2Vec2(0, 0);
  }

  /** `create` makes the shape from the definition. */
  private add(surface: Surface, isCircle: boolean, create: () => Handle): Handle {
    const { material, filter } = this.definition;
    material.tangentSpeed = surface.conveyorSpeed * SPEED;
    filter.categoryBits = surface.layers;
    filter.maskBits = surface.layers;
    filter.groupIndex = -surface.group;
    this.definition.enableCustomFiltering = surface.asksFilter;
    const shape = create();
    this.kernel.describeShape(
      shape.index1 - 1,
      Math.min(surface.friction ?? UNSET, LARGEST_FRICTION),
      Math.min(surface.staticFriction ?? surface.friction ?? UNSET, LARGEST_FRICTION),
      surface.restitution ?? UNSET,
      surface.strength * SPEED * SPEED,
      Number(isCircle),
    );
    return shape;
  }

  addCircle(body: Handle, surface: Surface, center: Vector, radius: number): Handle {
    this.circle.center.Set(center[0] * LENGTH, center[1] * LENGTH);
    this.circle.radius = radius * LENGTH;
    return this.add(surface, true, () =>
      this.instance.api.b2CreateCircleShape(body, this.definition, this.circle),
    );
  }

  /** The solid is where  normal·x < offset,  in the body's frame. */
  addPlane(body: Handle, surface: Surface, normal: Vector, offset: number): Handle {
    const shape = this.add(surface, false, () =>
      this.instance.api.b2CreateCapsuleShape(body, this.definition, this.plane),
    );
    // Box2D sweeps nothing against a bullet, which spares it a search that could find nothing.
    this.instance.api.b2Body_SetBullet(body, true);
    this.kernel.describePlane(shape.index1 - 1, ...normal, offset * LENGTH);
    return shape;
  }

  /**
   * `corners` are convex and counter-clockwise, and the shape reaches `skin` metres beyond them. The polygon is
   * filled in directly, since Box2D's hull builder rejects tiny ones.
   */
  addPolygon(body: Handle, surface: Surface, corners: Ring, skin: number): Handle {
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
    return this.add(surface, false, () =>
      this.instance.api.b2CreatePolygonShape(body, this.definition, polygon),
    );
  }
}
