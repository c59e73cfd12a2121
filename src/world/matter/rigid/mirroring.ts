import type { Vector } from "../../../base/vector.ts";
import { isAttachment } from "../../../scene/kinds/attachments.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { isJoint } from "../../../scene/kinds/joints.ts";
import { isShape, type Shape } from "../../../scene/kinds/shapes.ts";
import type { StepContext } from "../matter.ts";
import type { RigidItem } from "./roster.ts";

const flip = ([x, y]: Vector): Vector => [-x, y];

/**
 * Mirrors things from left to right, about the middle of the shapes among them. They keep their velocity, and
 * what is attached to a mirrored shape stays on the same spot of it. A mirrored motor turns the other way.
 */
export function mirror(ids: ReadonlySet<number>, layout: readonly RigidItem[], context: StepContext): void {
  const shapes = [...ids].flatMap((id) => context.find(id) ?? []).filter(isShape);
  const middle = shapes.reduce((sum, { position }) => sum + position[0] / shapes.length, 0);
  const reflect = ([x, y]: Vector): Vector => [2 * middle - x, y];
  const has = (id: number | null): boolean => id !== null && ids.has(id);
  const put: Entity[] = shapes.map((shape) => mirroredShape(shape, reflect(shape.position)));
  for (const { id } of layout) {
    const item = context.find(id) as Entity;
    if (isJoint(item) && (has(id) || has(item.a) || has(item.b))) {
      const carry = (own: number | null, other: number | null, anchor: Vector): Vector =>
        has(own) ? flip(anchor) : own === null && has(other) ? reflect(anchor) : anchor;
      const anchors = {
        anchorA: carry(item.a, item.b, item.anchorA),
        anchorB: carry(item.b, item.a, item.anchorB),
      };
      const isReversed =
        item.kind === "hinge" && (has(id) || (has(item.a ?? item.b) && has(item.b ?? item.a)));
      put.push({ ...item, ...anchors, ...(isReversed && { motorSpeed: -item.motorSpeed }) });
    } else if (isAttachment(item) && (has(id) || has(item.shape))) {
      const anchor = has(item.shape) ? flip(item.anchor) : item.anchor;
      put.push({ ...item, anchor, ...(item.kind !== "pen" && { angle: Math.PI - item.angle }) });
    }
  }
  context.commit({ put, removed: [] });
}

function mirroredShape(shape: Shape, position: Vector): Shape {
  if (shape.kind === "plane") return { ...shape, position, angle: Math.PI - shape.angle };
  const [a, b, c, d, e, f] = shape.textureMatrix;
  const turned = {
    position,
    angle: -shape.angle,
    conveyorSpeed: -shape.conveyorSpeed,
    textureMatrix: [-a, b, c, -d, e, f],
  };
  if (shape.kind !== "polygon") return { ...shape, ...turned };
  return { ...shape, ...turned, rings: shape.rings.map((ring) => ring.map(flip).reverse()) };
}
