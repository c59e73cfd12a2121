import { TAU } from "../base/math.ts";
import { add, length, normalize, perpendicular, scale, subtract, type Vector } from "../base/vector.ts";
import type { Joint, Spring } from "../scene/kinds/joints.ts";
import type { Color } from "../scene/property.ts";
import type { Brush } from "./brush.ts";
import { cssColor } from "./colors.ts";

/** A spring is drawn with about this many bends for each of its sizes in its length. */
const BENDS_PER_WIDTH = 3;
const MOST_BENDS = 80;
const ROPE_STRETCHES = 16;
/** Pixels. A spring whose size is less is one thin line, since a jelly may have thousands. */
const SMALLEST_DETAILED = 8;

export function paintJoint({ context, zoom }: Brush, joint: Joint, from: Vector, to: Vector): void {
  if (joint.size === 0) return;
  if (joint.kind === "spring" && joint.size * zoom < SMALLEST_DETAILED) {
    context.beginPath();
    context.moveTo(...from);
    context.lineTo(...to);
    context.lineWidth = 1 / zoom;
    context.strokeStyle = cssColor(joint.color, 0.7);
    context.stroke();
  } else if (joint.kind === "spring") paintSpring(context, joint, from, to);
  else if (joint.kind === "hinge") paintHinge(context, joint, from);
  else if (joint.kind === "fixjoint") paintFixjoint(context, joint, from);
  else if (joint.kind === "slider") paintSlider(context, joint, from, to);
  else if (joint.kind === "rope") paintCord(context, joint, sagging(from, to, joint.length ?? 0));
  else if (joint.kind === "pulley") {
    paintCord(context, joint, [from, joint.wheelA, joint.wheelB, to]);
    for (const wheel of [joint.wheelA, joint.wheelB]) paintRings(context, joint, wheel);
  } else paintCord(context, joint, [from, to]);
}

/** A slack rope is drawn as a parabola of about its length: sag = √(3·span·slack/8), or half the slack if that is more. */
function sagging(from: Vector, to: Vector, ropeLength: number): Vector[] {
  const span = subtract(to, from);
  const slack = Math.max(0, ropeLength - length(span));
  const sag = Math.max(Math.sqrt((3 * length(span) * slack) / 8), slack / 2);
  return Array.from({ length: ROPE_STRETCHES + 1 }, (_, index) => {
    const share = index / ROPE_STRETCHES;
    return add(add(from, scale(span, share)), [0, -4 * sag * share * (1 - share)]);
  });
}

function paintCord(
  context: CanvasRenderingContext2D,
  { size, color }: Joint,
  points: readonly Vector[],
): void {
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  strokeTwice(context, size, color);
  for (const end of [points[0], points[points.length - 1]]) {
    disc(context, end, 0.32 * size, cssColor(color, 0.35));
    disc(context, end, 0.22 * size, cssColor(color));
  }
}

/** A light line with a dark edge shows on any background. */
function strokeTwice(context: CanvasRenderingContext2D, size: number, color: Color): void {
  for (const [width, brightness] of [
    [0.17, 0.35],
    [0.1, 1],
  ]) {
    context.lineWidth = width * size;
    context.strokeStyle = cssColor(color, brightness);
    context.stroke();
  }
}

function paintSlider(context: CanvasRenderingContext2D, slider: Joint, rider: Vector, home: Vector): void {
  const { size, color } = slider;
  paintCord(context, slider, [home, rider]);
  for (const [half, brightness] of [
    [0.5, 0.35],
    [0.38, 1],
  ]) {
    context.fillStyle = cssColor(color, brightness);
    context.fillRect(rider[0] - half * size, rider[1] - half * size, 2 * half * size, 2 * half * size);
  }
}

export function disc(context: CanvasRenderingContext2D, [x, y]: Vector, radius: number, style: string): void {
  context.beginPath();
  context.arc(x, y, radius, 0, TAU);
  context.fillStyle = style;
  context.fill();
}

/** Rings, on a square plate if one side is the background. */
function paintHinge(context: CanvasRenderingContext2D, hinge: Joint, center: Vector): void {
  const { size, color, a, b } = hinge;
  if (a === null || b === null) {
    context.fillStyle = cssColor(color, 0.7);
    context.fillRect(center[0] - size / 2, center[1] - size / 2, size, size);
  }
  paintRings(context, hinge, center);
}

function paintRings(context: CanvasRenderingContext2D, { size, color }: Joint, center: Vector): void {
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
  strokeTwice(context, size, color);
}

function paintSpring(context: CanvasRenderingContext2D, spring: Spring, from: Vector, to: Vector): void {
  const { size } = spring;
  const span = subtract(to, from);
  const side = scale(perpendicular(normalize(span)), 0.32 * size);
  const bends = Math.min(
    4 + Math.round((BENDS_PER_WIDTH * (spring.length ?? length(span))) / size),
    MOST_BENDS,
  );
  const turns = Array.from({ length: bends }, (_, bend) =>
    add(add(from, scale(span, (bend + 0.5) / bends)), scale(side, bend % 2 === 0 ? 1 : -1)),
  );
  paintCord(context, spring, [from, ...turns, to]);
}
