import type { Color } from "../scene/property.ts";

/** `brightness` below 1 darkens. */
export function cssColor([red, green, blue, opacity]: Color, brightness = 1): string {
  const byte = (part: number): number => Math.round(255 * part * brightness);
  return `rgba(${byte(red)},${byte(green)},${byte(blue)},${opacity})`;
}

/** Black or white, whichever stands out against the colour. */
export function contrasting([red, green, blue]: Color, opacity: number): Color {
  const level = 0.3 * red + 0.6 * green + 0.1 * blue > 0.5 ? 0 : 1;
  return [level, level, level, opacity];
}
