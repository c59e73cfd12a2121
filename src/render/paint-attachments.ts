import type { Pose } from "../base/vector.ts";
import type { Attachment, Laser } from "../scene/kinds/attachments.ts";
import type { Color } from "../scene/property.ts";
import { STROKE_NUMBERS } from "../world/matter/rigid/picture.ts";
import type { Brush } from "./brush.ts";
import { cssColor } from "./colors.ts";
import { disc } from "./paint-joints.ts";

/** A trail fades in this many shades, each of which is one stroke. */
const SHADES = 24;
/** A beam's width, as a share of its laser's size. */
const BEAM_SHARE = 0.25;
/** Bands overlap before they have spread, and each shows through the next. */
const BAND_OPACITY = 0.8;
const FLAME: Color = [1, 0.6, 0.1, 0.85];

const faded = ([red, green, blue, opacity]: Color, share: number): string =>
  cssColor([red, green, blue, opacity * share]);

export function paintAttachment(
  brush: Brush,
  item: Attachment,
  pose: Pose,
  isOn: boolean,
  stroke: Float32Array | undefined,
): void {
  const { context } = brush;
  const { size, color } = item;
  if (item.kind === "pen") {
    if (stroke) paintTrail(brush, item, stroke);
    disc(context, pose.position, size / 2, cssColor(color));
    return;
  }
  if (stroke) paintLight(brush, item, stroke);
  context.save();
  context.translate(...pose.position);
  context.rotate(pose.angle);
  context.scale(size, size);
  if (item.kind === "laser") {
    fillOutline(context, [-0.5, -0.2, 0, -0.2, 0, 0.2, -0.5, 0.2], cssColor(color, 0.3));
    fillOutline(context, [-0.15, -0.13, 0, -0.13, 0, 0.13, -0.15, 0.13], cssColor(color));
  } else {
    if (item.force < 0) context.rotate(Math.PI);
    if (isOn) fillOutline(context, [-0.5, -0.25, -1.6, 0, -0.5, 0.25], faded(FLAME, color[3]));
    fillOutline(
      context,
      [0.5, 0, 0.2, 0.25, -0.2, 0.2, -0.5, 0.4, -0.5, -0.4, -0.2, -0.2, 0.2, -0.25],
      cssColor(color, 0.4),
    );
    disc(context, [0.1, 0], 0.14, cssColor(color));
  }
  context.restore();
}

function fillOutline(context: CanvasRenderingContext2D, corners: readonly number[], style: string): void {
  context.beginPath();
  for (let index = 0; index < corners.length; index += 2) context.lineTo(corners[index], corners[index + 1]);
  context.fillStyle = style;
  context.fill();
}

function paintTrail({ context, zoom }: Brush, { size, color }: Attachment, points: Float32Array): void {
  const shadeAt = (index: number): number => Math.ceil(points[index + 2] * SHADES);
  context.lineWidth = Math.max(size, 1 / zoom);
  for (let index = 0; index + STROKE_NUMBERS < points.length; ) {
    const shade = shadeAt(index);
    context.beginPath();
    context.moveTo(points[index], points[index + 1]);
    do {
      index += STROKE_NUMBERS;
      context.lineTo(points[index], points[index + 1]);
    } while (index + STROKE_NUMBERS < points.length && shadeAt(index) === shade);
    context.strokeStyle = faded(color, shade / SHADES);
    context.stroke();
  }
}

/** From red to violet, evenly spaced. */
const RAINBOW: readonly Color[] = [
  [1, 0.12, 0.1, 1],
  [1, 0.58, 0, 1],
  [1, 0.92, 0, 1],
  [0.2, 0.9, 0.3, 1],
  [0.15, 0.8, 1, 1],
  [0.25, 0.35, 1, 1],
  [0.65, 0.25, 1, 1],
];

export function paintSpectrum(brush: Brush, laser: Laser, bands: readonly Float32Array[]): void {
  for (const [band, beams] of bands.entries()) {
    const place = (band * (RAINBOW.length - 1)) / (bands.length - 1);
    const [from, to] = [RAINBOW[Math.floor(place)], RAINBOW[Math.ceil(place)]];
    const [red, green, blue] = from.map((part, index) => part + (to[index] - part) * (place % 1));
    paintLight(brush, { ...laser, color: [red, green, blue, BAND_OPACITY * laser.color[3]] }, beams);
  }
}

function paintLight({ context, zoom }: Brush, { size, color }: Attachment, beams: Float32Array): void {
  context.lineWidth = Math.max(BEAM_SHARE * size, 1 / zoom);
  for (let index = 0; index < beams.length; index += 2 * STROKE_NUMBERS) {
    const [fromX, fromY, first, toX, toY, last] = beams.subarray(index);
    const gradient = context.createLinearGradient(fromX, fromY, toX, toY);
    gradient.addColorStop(0, faded(color, first));
    gradient.addColorStop(1, faded(color, last));
    context.beginPath();
    context.moveTo(fromX, fromY);
    context.lineTo(toX, toY);
    context.strokeStyle = gradient;
    context.stroke();
  }
}
