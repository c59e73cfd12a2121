// Soft shadows and gloss on shapes, as if a lamp stood before the upper left of the picture.
import type { Pose } from "../base/vector.ts";
import { isShape, type Shape } from "../scene/kinds/shapes.ts";
import { geometryOf } from "../scene/shape-geometry.ts";
import { PLACE_NUMBERS, type RigidPicture } from "../world/matter/rigid/picture.ts";
import type { Brush } from "./brush.ts";
import { isInView, trace } from "./paint-shapes.ts";

/** Metres by which a shadow is shifted, and over which its edge fades. */
const SHADOW_OFFSET = [0.06, -0.09] as const;
const SOFTNESS = 0.09;
const SHADOW_OPACITY = 0.3;

const isBackdrop = (shape: Shape): boolean => shape.kind === "plane" || (shape.static && shape.layers === 0);

/** All shadows are drawn small, on one canvas, which blurs them as it is enlarged. */
export function paintShadows(brush: Brush, picture: RigidPicture): void {
  const { context, visible, zoom, textures } = brush;
  const [left, bottom, right, top] = visible;
  const side = Math.max(SOFTNESS / 1.5, 2 / zoom);
  const width = Math.ceil((right - left) / side);
  const height = Math.ceil((top - bottom) / side);
  const small = textures.scratchOf(width + 1, height + 1);
  small.save();
  small.clearRect(0, 0, width + 1, height + 1);
  small.scale(1 / side, 1 / side);
  small.translate(SHADOW_OFFSET[0] - left, SHADOW_OFFSET[1] - bottom);
  for (const [index, shape] of picture.layout.entries()) {
    const [x, y, angle] = picture.places.subarray(index * PLACE_NUMBERS);
    const pose: Pose = { position: [x, y], angle };
    if (!isShape(shape) || isBackdrop(shape) || !isInView(brush, shape, pose)) continue;
    small.save();
    small.translate(...pose.position);
    small.rotate(pose.angle);
    trace({ ...brush, context: small }, shape, pose);
    small.fillStyle = `rgba(0,0,20,${shape.color[3]})`;
    small.fill("evenodd");
    small.restore();
  }
  small.restore();
  context.save();
  context.globalAlpha = SHADOW_OPACITY;
  context.drawImage(small.canvas, 0, 0, width, height, left, bottom, width * side, height * side);
  context.restore();
}

/** The sheen stays toward the lamp as the shape turns. */
export function paintGloss(brush: Brush, shape: Shape, pose: Pose): void {
  if (isBackdrop(shape)) return;
  const { context } = brush;
  const { reach } = geometryOf(shape);
  context.save();
  context.translate(...pose.position);
  context.rotate(pose.angle);
  trace(brush, shape, pose);
  const x = reach * Math.cos(2.1 - pose.angle);
  const y = reach * Math.sin(2.1 - pose.angle);
  const sheen =
    shape.kind === "circle"
      ? context.createRadialGradient(0.45 * x, 0.45 * y, 0, 0.2 * x, 0.2 * y, 1.25 * reach)
      : context.createLinearGradient(x, y, -x, -y);
  sheen.addColorStop(0, `rgba(255,255,255,${shape.kind === "circle" ? 0.7 : 0.4})`);
  sheen.addColorStop(0.45, "rgba(255,255,255,0)");
  sheen.addColorStop(0.46, "rgba(0,0,20,0)");
  sheen.addColorStop(1, "rgba(0,0,20,0.3)");
  context.globalAlpha = shape.color[3];
  context.fillStyle = sheen;
  context.fill("evenodd");
  context.restore();
}
