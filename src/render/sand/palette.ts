import { HOTTEST, type Rgb } from "../../sand-rules/physics.ts";
import type { DrawnGrid } from "../../world/matter/sand/picture.ts";
import { pixelOf } from "../sheet.ts";

/** From cold to hottest, evenly spaced: the colours of glowing iron, which grow steadily brighter. */
const HEAT_COLORS: readonly Rgb[] = [
  [36, 36, 110],
  [120, 40, 140],
  [215, 60, 70],
  [250, 160, 30],
  [255, 250, 190],
];

function blend(from: Rgb, to: Rgb, share: number): number {
  const [red, green, blue] = from.map((part, index) => Math.trunc(part + (to[index] - part) * share));
  return pixelOf(red, green, blue, 255);
}

function heatPixel(heat: number): number {
  const place = ((HEAT_COLORS.length - 1) * heat) / (HOTTEST + 1);
  const stop = Math.floor(place);
  return blend(HEAT_COLORS[stop], HEAT_COLORS[stop + 1], place - stop);
}

/** Pixels by element + 256 · heat. The vacuum and covered cells are clear. */
export function paletteOf({ colors, view }: DrawnGrid): Uint32Array {
  const palette = new Uint32Array(256 * (HOTTEST + 1));
  for (let heat = 0; heat <= HOTTEST; heat++) {
    for (let element = 1; element < colors.length; element++) {
      palette[element + 256 * heat] =
        view === "heat" ? heatPixel(heat) : blend(...colors[element], heat / HOTTEST);
    }
  }
  return palette;
}
