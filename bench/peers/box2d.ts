// Box2D v3 by itself: the SIMD build, through its public bindings, with nothing read back during a run.
import type { Vector } from "../../src/base/vector.ts";
import { Box2dInstance } from "../../src/solvers/rigid/box2d/instance.ts";
import { ACCELERATION, LENGTH, SPEED, TIME } from "../../src/solvers/rigid/box2d/units.ts";
import type { BoxPose } from "../quality.ts";
import { type Bin, floorAndWallsOf, GRAVITY } from "../scenes.ts";

/** Units are scaled as Jostle scales them, which gives bodies the sizes that Box2D is tuned for, and stiffens its joints. */
export class BareBox2d {
  readonly world;
  private readonly bodies = [];

  private constructor(
    readonly api,
    bin: Bin,
  ) {
    const definition = api.b2DefaultWorldDef();
    definition.gravity.Set(0, -GRAVITY * ACCELERATION);
    definition.enableSleep = false;
    this.world = api.b2CreateWorld(definition);
    for (const { center, size } of floorAndWallsOf(bin))
      this.addBox(this.createBody(center, false), size, 0.5);
  }

  static async create(bin: Bin): Promise<BareBox2d> {
    return new BareBox2d((await Box2dInstance.load()).api, bin);
  }

  createBody([x, y]: Vector, isDynamic = true) {
    const { api } = this;
    const definition = api.b2DefaultBodyDef();
    if (isDynamic) definition.type = api.b2BodyType.b2_dynamicBody;
    definition.position.Set(x * LENGTH, y * LENGTH);
    const body = api.b2CreateBody(this.world, definition);
    definition.delete();
    if (isDynamic) this.bodies.push(body);
    return body;
  }

  addBox(body, [width, height]: Vector, friction: number): void {
    const definition = this.api.b2DefaultShapeDef();
    definition.material.friction = friction;
    const box = this.api.b2MakeBox((width * LENGTH) / 2, (height * LENGTH) / 2);
    this.api.b2CreatePolygonShape(body, definition, box);
    for (const struct of [definition, box]) struct.delete();
  }

  /** Discs of one negative `group` pass through each other. */
  addDisc(body, diameter: number, friction: number, group = 0): void {
    const definition = this.api.b2DefaultShapeDef();
    definition.material.friction = friction;
    definition.filter.groupIndex = group;
    const circle = new this.api.b2Circle();
    circle.center.Set(0, 0);
    circle.radius = (diameter * LENGTH) / 2;
    this.api.b2CreateCircleShape(body, definition, circle);
    for (const struct of [definition, circle]) struct.delete();
  }

  /** A point mass: it does not turn. */
  makePoint(body): void {
    const data = new this.api.b2MassData();
    data.center.Set(0, 0);
    [data.mass, data.rotationalInertia] = [1, 0];
    this.api.b2Body_SetMassData(body, data);
    data.delete();
  }

  addRod(a, b, length: number): void {
    const definition = this.api.b2DefaultDistanceJointDef();
    [definition.base.bodyIdA, definition.base.bodyIdB, definition.length] = [a, b, length * LENGTH];
    this.api.b2CreateDistanceJoint(this.world, definition);
    definition.delete();
  }

  /** Contacts are as stiff as Box2D allows at that rate of substeps. */
  step(seconds: number, substeps: number): void {
    this.api.b2World_SetContactTuning(this.world, substeps / (seconds * TIME) / 8, 10, SPEED);
    this.api.b2World_Step(this.world, seconds * TIME, substeps);
  }

  poses(): BoxPose[] {
    return this.bodies.map((body) => {
      const transform = this.api.b2Body_GetTransform(body);
      const { p, q } = transform;
      const pose = { position: [p.x / LENGTH, p.y / LENGTH], angle: Math.atan2(q.s, q.c) };
      transform.delete();
      return pose;
    });
  }

  points(): number[] {
    return this.poses().flatMap(({ position }) => position);
  }
}
