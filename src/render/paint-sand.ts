import { type Bounds, NO_BOUNDS, unite } from "../base/bounds.ts";
import { HOTTEST, type Rgb } from "../sand-rules/physics.ts";
import { boundsOfSand } from "../scene/kinds/sand.ts";
import type { DrawnGrid, SandPicture } from "../world/matter/sand/picture.ts";
import type { Brush } from "./brush.ts";

/** From cold to hottest, evenly spaced: the colours of glowing iron, which grow steadily brighter. */
const HEAT_COLORS: readonly Rgb[] = [
  [36, 36, 110],
  [120, 40, 140],
  [215, 60, 70],
  [250, 160, 30],
  [255, 250, 190],
];
/** Shows on a light sky and on a dark one. */
const EDGE_COLOR = "rgba(128,128,128,0.45)";

interface Sheet {
  readonly context: CanvasRenderingContext2D;
  readonly image: ImageData;
  readonly palette: Uint32Array;
  drawn?: Uint16Array;
}

const sheets = new WeakMap<DrawnGrid, Sheet>();

function blend(from: Rgb, to: Rgb, share: number): number {
  const [red, green, blue] = from.map((part, index) => Math.trunc(part + (to[index] - part) * share));
  return red | (green << 8) | (blue << 16) | (255 << 24);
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

function newSheet({ textures }: Brush, grid: DrawnGrid): Sheet {
  const { size } = grid;
  const context = textures.host.createContext(size[0], size[1]);
  return { context, image: context.createImageData(size[0], size[1]), palette: paletteOf(grid) };
}

export function paintSand(brush: Brush, { layout, cells }: SandPicture): void {
  const { context, zoom } = brush;
  for (const [index, grid] of layout.grids.entries()) {
    const sheet = sheets.get(grid) ?? newSheet(brush, grid);
    sheets.set(grid, sheet);
    if (sheet.drawn !== cells[index]) {
      const [words, { palette, image }] = [cells[index], sheet];
      const pixels = new Uint32Array(image.data.buffer, image.data.byteOffset, words.length);
      for (let cell = 0; cell < words.length; cell++) pixels[cell] = palette[words[cell]];
      sheet.context.putImageData(image, 0, 0);
      sheet.drawn = words;
    }
    const [left, bottom, right, top] = boundsOfSand(grid);
    context.save();
    // Cells larger than a pixel stay crisp; smaller ones are averaged, so that none is missed.
    context.imageSmoothingEnabled = zoom * grid.cellSize < 1;
    context.drawImage(sheet.context.canvas, left, bottom, right - left, top - bottom);
    context.lineWidth = 1 / zoom;
    context.strokeStyle = EDGE_COLOR;
    context.strokeRect(
      left - 0.5 / zoom,
      bottom - 0.5 / zoom,
      right - left + 1 / zoom,
      top - bottom + 1 / zoom,
    );
    context.restore();
  }
}

export function sandBounds({ layout }: SandPicture): Bounds {
  return layout.grids.map(boundsOfSand).reduce(unite, NO_BOUNDS);
}
