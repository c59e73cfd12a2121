// Flat things with words on them. They are laid out in pixels with y down, and then scaled into the world.

import { overlap } from "../base/bounds.ts";
import type { Vector } from "../base/vector.ts";
import type { CardInstrument } from "../scene/kinds/instruments.ts";
import type { Brush } from "./brush.ts";

export const [INK, FAINT_INK, RULE, PAPER, ACCENT] = ["#1d2430", "#566170", "#e1e6ed", "#ffffff", "#2f6fd0"];

export const fontOf = (pixels: number, weight = 400): string =>
  `${weight} ${pixels}px system-ui, "Segoe UI", "DejaVu Sans", sans-serif`;

export interface Card {
  readonly position: Vector;
  readonly size: Vector;
}

/** Pixels in which a card is laid out: the height of some kinds, and the width of the others. */
const HEIGHTS = { plot: 220, control: 56, counter: 72, timer: 72 };
const WIDTHS = { note: 260, leaderboard: 220 };
/** Pixels. A card that is any lower has no room for a line of words. */
const LOWEST_CARD = 48;

export function pixelsPerMetre({ kind, size }: CardInstrument): number {
  return kind === "note" || kind === "leaderboard"
    ? Math.max(WIDTHS[kind] / size[0], LOWEST_CARD / size[1])
    : HEIGHTS[kind] / size[1];
}

/** With three significant digits. What a solver leaves of zero is zero. */
export function brief(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "–" : value > 0 ? "∞" : "−∞";
  const rounded = Math.abs(value) < 1e-9 ? 0 : Number(value.toPrecision(3));
  const isExtreme = rounded !== 0 && (Math.abs(rounded) >= 1e6 || Math.abs(rounded) < 1e-4);
  return (isExtreme ? rounded.toExponential() : String(rounded)).replace(/^-/, "−");
}

/** Paints the paper, and has `paint` fill it, with `pixels` units to the metre. */
export function paintCard(
  { context, visible }: Brush,
  { position: [x, y], size }: Card,
  pixels: number,
  color: string,
  paint: (width: number, height: number) => void,
): void {
  const [left, top] = [x - size[0] / 2, y + size[1] / 2];
  if (!overlap(visible, [left, top - size[1], left + size[0], top])) return;
  const [width, height] = [size[0] * pixels, size[1] * pixels];
  context.save();
  context.translate(left, top);
  context.scale(1 / pixels, -1 / pixels);
  context.beginPath();
  context.roundRect(0, 0, width, height, 8);
  [context.fillStyle, context.strokeStyle, context.lineWidth] = [color, "#0f172a38", 1];
  context.fill();
  context.stroke();
  context.textBaseline = "middle";
  paint(width, height);
  context.restore();
}

/** Words of a constant size on the screen, beside a point of the world on the side that `away` points to. */
export function paintLabel(
  { context, zoom }: Brush,
  text: string,
  at: Vector,
  away: Vector,
  color: string,
): void {
  context.save();
  context.translate(...at);
  context.scale(1 / zoom, -1 / zoom);
  context.font = fontOf(13, 600);
  [context.textAlign, context.textBaseline] = ["center", "middle"];
  const [x, y] = [away[0] * (context.measureText(text).width / 2 + 6), -12 * away[1]];
  [context.strokeStyle, context.fillStyle, context.lineWidth] = ["#ffffffd8", color, 3.5];
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
  context.restore();
}
