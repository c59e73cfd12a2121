// An atmosphere's smoke and its views. They lie behind all matter.
import { type Bounds, NO_BOUNDS, overlap, unite } from "../base/bounds.ts";
import { type AirPlace, boundsOfPlace } from "../scene/air-state.ts";
import type { Color } from "../scene/property.ts";
import type { AirPicture, DrawnAtmosphere } from "../world/fields/atmosphere/picture.ts";
import { AIR_SCALES, type AirScale, colorAt } from "./air-scales.ts";
import type { Brush } from "./brush.ts";
import { brief, FAINT_INK, fontOf, INK, PAPER, paintCard } from "./card.ts";
import { contrasting, cssColor } from "./colors.ts";
import { pixelOf, Sheet } from "./sheet.ts";
import type { TextureCache } from "./textures.ts";

const EDGE_COLOR = "rgba(110,150,200,0.45)";
/** The shades on each side of still air in a view. */
const SHADES = 255;
/** Smoke of the thickness 1 lets e⁻ⁿ of the light through. */
const OBSCURING = 2.2;
/** The grey of smoke against a dark sky, and against a light one. */
const PALE_SMOKE = 205;
const DARK_SMOKE = 70;
/** Atmospheres. A jump of this much from node to node is half as bright as the strongest. */
const HALF_SHOCK = 0.06;
/** Pixels between the arrows of the velocity view, at least. */
const ARROW_GAP = 22;
/** Pixels. */
const LEGEND_SIZE = [230, 52] as const;
const LEGEND_MARGIN = 14;

export const airBounds = ({ atmospheres }: AirPicture): Bounds =>
  atmospheres.map(boundsOfPlace).reduce(unite, NO_BOUNDS);

/** Each painter keeps one canvas for each size, by its textures. */
const sheets = new WeakMap<TextureCache, Map<string, Sheet>>();
/** An atmosphere that is resized by hand passes through many sizes. */
const MOST_SHEETS = 32;

/**
 * Draws one pixel for each node, smoothly enlarged. A node with no air takes after a neighbour that has some, so that
 * the colour reaches right up to a wall.
 */
function paintNodes(
  brush: Brush,
  place: AirPlace,
  values: Float32Array,
  pixelFor: (value: number) => number,
): void {
  const { textures } = brush;
  const { columns, rows } = place;
  const known = sheets.get(textures) ?? new Map<string, Sheet>();
  sheets.set(textures, known);
  let sheet = known.get(`${columns} ${rows}`);
  if (!sheet) {
    if (known.size >= MOST_SHEETS) known.clear();
    sheet = new Sheet(textures.host, columns, rows);
    known.set(`${columns} ${rows}`, sheet);
  }
  const { pixels } = sheet;
  const steps = [-columns, columns, -1, 1];
  for (let node = 0; node < pixels.length; node++) {
    let value = values[node];
    for (let side = 0; side < steps.length && Number.isNaN(value); side++)
      value = values[node + steps[side]] ?? value;
    pixels[node] = Number.isNaN(value) ? 0 : pixelFor(value);
  }
  sheet.update();
  sheet.paint(brush, boundsOfPlace(place));
}

const palettes = new Map(
  Object.values(AIR_SCALES).map((scale) => [
    scale,
    new Uint32Array(2 * SHADES + 1).map((_, shade) => pixelOf(...colorAt(scale, shade / SHADES - 1))),
  ]),
);

function paintView(brush: Brush, air: DrawnAtmosphere, scale: AirScale, shown: Float32Array): void {
  const palette = palettes.get(scale) as Uint32Array;
  const values =
    air.view === "velocity"
      ? new Float32Array(shown.length / 2).map((_, node) => Math.hypot(shown[2 * node], shown[2 * node + 1]))
      : shown;
  paintNodes(brush, air, values, (value) => palette[Math.round(SHADES * (1 + scale.placeOf(value)))]);
}

function paintArrows({ context, zoom }: Brush, air: DrawnAtmosphere, flow: Float32Array, sky: Color): void {
  const { origin, spacing, columns, rows } = air;
  const every = Math.ceil(ARROW_GAP / (zoom * spacing));
  context.beginPath();
  for (let row = every >> 1; row < rows; row += every) {
    for (let column = every >> 1; column < columns; column += every) {
      const [flowX, flowY] = flow.subarray(2 * (row * columns + column));
      const speed = Math.hypot(flowX, flowY);
      const half = 0.45 * every * spacing * Math.sqrt(AIR_SCALES.velocity.placeOf(speed));
      if (!(half * zoom > 1.5)) continue;
      const alongX = (half * flowX) / speed;
      const alongY = (half * flowY) / speed;
      const tipX = origin[0] + (column + 0.5) * spacing + alongX;
      const tipY = origin[1] + (row + 0.5) * spacing + alongY;
      context.moveTo(tipX - 2 * alongX, tipY - 2 * alongY);
      context.lineTo(tipX, tipY);
      context.moveTo(tipX - 0.7 * alongX - 0.4 * alongY, tipY - 0.7 * alongY + 0.4 * alongX);
      context.lineTo(tipX, tipY);
      context.lineTo(tipX - 0.7 * alongX + 0.4 * alongY, tipY - 0.7 * alongY - 0.4 * alongX);
    }
  }
  context.lineWidth = 1.2 / zoom;
  context.strokeStyle = cssColor(contrasting(sky, 0.7));
  context.stroke();
}

export function paintAir(brush: Brush, { atmospheres }: AirPicture, sky: Color): void {
  const { context, zoom } = brush;
  const grey = contrasting(sky, 1)[0] === 1 ? PALE_SMOKE : DARK_SMOKE;
  for (const air of atmospheres) {
    const [left, bottom, right, top] = boundsOfPlace(air);
    if (!overlap(brush.visible, [left, bottom, right, top])) continue;
    const { view, shown, smoke, shock } = air;
    context.save();
    if (shown && view !== "smoke") paintView(brush, air, AIR_SCALES[view], shown);
    if (smoke)
      paintNodes(brush, air, smoke, (thickness) =>
        pixelOf(grey, grey, grey, thickness && 255 * (1 - Math.exp(-OBSCURING * thickness))),
      );
    if (shock)
      paintNodes(brush, air, shock, (jump) => pixelOf(255, 250, 235, (200 * jump) / (jump + HALF_SHOCK)));
    if (shown && view === "velocity") paintArrows(brush, air, shown, sky);
    context.lineWidth = 1 / zoom;
    context.strokeStyle = EDGE_COLOR;
    context.setLineDash([6 / zoom, 6 / zoom]);
    context.strokeRect(left, bottom, right - left, top - bottom);
    context.restore();
  }
}

/** For each view, at the top of what can be seen of its atmosphere. It keeps its size on the screen. */
export function paintAirLegends(brush: Brush, { atmospheres }: AirPicture): void {
  const { context, zoom, visible } = brush;
  for (const air of atmospheres) {
    const bounds = boundsOfPlace(air);
    if (air.view === "smoke" || !overlap(visible, bounds)) continue;
    const scale = AIR_SCALES[air.view];
    const size = [LEGEND_SIZE[0] / zoom, LEGEND_SIZE[1] / zoom] as const;
    const margin = LEGEND_MARGIN / zoom;
    // The app's panels cover the sides of the screen, and its menus the top.
    const middle = (visible[0] + visible[2] - size[0]) / 2;
    const left = bounds[0] > visible[0] ? bounds[0] + margin : Math.min(middle, bounds[2] - size[0] - margin);
    const top = Math.min(bounds[3] - margin, visible[3] - 5 * margin);
    paintCard(brush, { position: [left + size[0] / 2, top - size[1] / 2], size }, zoom, PAPER, (width) => {
      const from = scale.placeOf(scale.ticks[0]);
      const span = scale.placeOf(scale.ticks.at(-1) as number) - from;
      const length = width - 3 * LEGEND_MARGIN;
      for (let x = 0; x < length; x += 2) {
        const [red, green, blue, opacity] = colorAt(scale, from + (span * x) / length);
        context.fillStyle = cssColor([red / 255, green / 255, blue / 255, opacity / 255]);
        context.fillRect(1.5 * LEGEND_MARGIN + x, 21, 2, 11);
      }
      context.textAlign = "center";
      context.font = fontOf(12, 600);
      context.fillStyle = INK;
      context.fillText(scale.title, width / 2, 11);
      context.font = fontOf(11);
      context.fillStyle = FAINT_INK;
      for (const tick of scale.ticks)
        context.fillText(
          brief(tick),
          1.5 * LEGEND_MARGIN + (length * (scale.placeOf(tick) - from)) / span,
          42,
        );
    });
  }
}
