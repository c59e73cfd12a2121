import { type RigidPicture, STROKE_NUMBERS } from "../world/matter/rigid/picture.ts";
import type { Brush } from "./brush.ts";
import { cssColor } from "./colors.ts";
import { paintGlow } from "./paint-flashes.ts";

/** Of a laser's size: the width of the haze along its beam, and the radius of the light where that lands. */
const HAZE_WIDTH = 0.9;
const SPOT_RADIUS = 1.8;
const HAZE_OPACITY = 0.13;
/** A fainter stretch sheds no light, and only so many of a laser's do. */
const FAINTEST = 0.25;
const MOST_STRETCHES = 24;

export function paintLaserGlow(brush: Brush, { layout, strokes }: RigidPicture): void {
  const { context } = brush;
  for (const laser of layout) {
    if (laser.kind !== "laser" || !strokes[laser.id] || laser.size === 0) continue;
    const [red, green, blue, opacity] = laser.color;
    const beams = strokes[laser.id].subarray(0, 2 * STROKE_NUMBERS * MOST_STRETCHES);
    context.lineWidth = HAZE_WIDTH * laser.size;
    for (let index = 0; index < beams.length; index += 2 * STROKE_NUMBERS) {
      const [fromX, fromY, , toX, toY, strength] = beams.subarray(index);
      if (strength < FAINTEST) continue;
      context.beginPath();
      context.moveTo(fromX, fromY);
      context.lineTo(toX, toY);
      context.strokeStyle = cssColor([red, green, blue, HAZE_OPACITY * opacity * strength]);
      context.stroke();
      const color = [red, green, blue].map((part) => Math.round(255 * part)).join();
      paintGlow(brush, [toX, toY], SPOT_RADIUS * laser.size, color, 0.8 * opacity * strength);
    }
  }
}
