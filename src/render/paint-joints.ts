import { TAU } from "../base/math.ts";
import { add, length, normalize, perpendicular, scale, subtract, type Vector } from "../base/vector.ts";
import type { Joint, Spring } from "../scene/kinds/joints.ts";
import { cssColor } from "./colors.ts";

/** A spring is drawn with about this many bends for each width of its length, and never more than the most. */
const [BENDS_PER_WIDTH, MOST_BENDS] = [2, 60];

export function paintJoint(context: CanvasRenderingContext2D, joint: Joint, from: Vector, to: Vector): void {
  if (joint.kind === "spring") paintSpring(context, joint, from, to);
  else if (joint.kind === "hinge") paintHinge(context, joint, from);
  else paintFixjoint(context, joint, from);
}

function disc(context: CanvasRenderingContext2D, [x, y]: Vector, radius: number, style: string): void {
  context.beginPath();
  context.arc(x, y, radius, 0, TAU);
  context.fillStyle = style;
  context.fill();
}

/** Rings, on a square plate if one side is the background. */
function paintHinge(context: CanvasRenderingContext2D, { size, color, a, b }: Joint, center: Vector): void {
  if (a === null || b === null) {
    context.fillStyle = cssColor(color, 0.7);
    context.fillRect(center[0] - size / 2, center[1] - size / 2, size, size);
  }
  disc(context, center, 0.5 * size, cssColor(color, 0.35));
  disc(context, center, 0.42 * size, cssColor(color));
  disc(context, center, 0.25 * size, cssColor(color, 0.35));
  disc(context, center, 0.17 * size, cssColor(color, 0.8));
}

function paintFixjoint(context: CanvasRenderingContext2D, { size, color }: Joint, [x, y]: Vector): void {
  const arm = 0.3 * size;
  context.beginPath();
  for (const slope of [1, -1]) {
    context.moveTo(x - arm, y - slope * arm);
    context.lineTo(x + arm, y + slope * arm);
  }
  context.lineWidth = 0.18 * size;
  context.strokeStyle = cssColor(color, 0.15);
  context.stroke();
}

function paintSpring(context: CanvasRenderingContext2D, spring: Spring, from: Vector, to: Vector): void {
  const { size, color } = spring;
  const span = subtract(to, from);
  const side = scale(perpendicular(normalize(span)), size / 2);
  const bends = Math.min(
    4 + Math.round((BENDS_PER_WIDTH * (spring.length ?? length(span))) / size),
    MOST_BENDS,
  );
  context.beginPath();
  context.moveTo(...from);
  for (let bend = 0; bend < bends; bend++) {
    context.lineTo(
      ...add(add(from, scale(span, (bend + 0.5) / bends)), scale(side, bend % 2 === 0 ? 1 : -1)),
    );
  }
  context.lineTo(...to);
  for (const [width, brightness] of [
    [0.22, 0.35],
    [0.11, 1],
  ]) {
    context.lineWidth = width * size;
    context.strokeStyle = cssColor(color, brightness);
    context.stroke();
  }
  for (const end of [from, to]) {
    disc(context, end, 0.32 * size, cssColor(color, 0.35));
    disc(context, end, 0.22 * size, cssColor(color));
  }
}
