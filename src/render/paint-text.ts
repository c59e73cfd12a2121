import { boundsOf } from "../base/bounds.ts";
import { ORIGIN, type Pose, scale, subtract, toWorld, type Vector } from "../base/vector.ts";
import type { Shape } from "../scene/kinds/shapes.ts";
import { geometryOf } from "../scene/shape-geometry.ts";
import type { Brush } from "./brush.ts";
import { cssColor } from "./colors.ts";

/** Text is set with lines this many pixels high and then scaled, since canvases round tiny fonts. */
const LINE = 48;
/** A font's size, as a share of its line. */
const FONT_SHARE = 0.82;
/** Pixels. Lower lines could not be read. */
const LOWEST_LINE = 1.5;
/** Text that must fit is tried at sizes that fall by this factor, this many times at most. */
const [SHRINKING, MOST_TRIES] = [0.85, 24];

/** In those pixels: how far lines that are not centred keep from the rim. */
const INSET = 10;
/** From the middle, as a share of the room. */
const SIDES = { left: -0.5, center: 0, right: 0.5, top: -0.5, middle: 0, bottom: 0.5 };

const ENTITIES: Readonly<Record<string, string>> = {
  "&lt;": "<",
  "&gt;": ">",
  "&amp;": "&",
  "&quot;": '"',
  "&apos;": "'",
};

/** Of Algodoo's markup, bold and italic are kept, and apply to the whole text. */
function withoutMarkup(text: string): { words: string; style: string } {
  if (!text.includes("<markup>")) return { words: text, style: "" };
  const style = `${text.includes("<i>") ? "italic " : ""}${text.includes("<b>") ? "bold " : ""}`;
  return {
    words: text.replace(/<[^<>]*>/g, "").replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity),
    style,
  };
}

export function wrap(context: CanvasRenderingContext2D, paragraph: string, width: number): string[] {
  const [first, ...rest] = paragraph.split(" ");
  const lines = [first];
  for (const word of rest) {
    const longer = `${lines.at(-1)} ${word}`;
    if (context.measureText(longer).width > width) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

/** The rectangle that a shape's text is set in, in the shape's frame. A plane's lies just under its surface. */
function textAreaOf(shape: Shape): Pose & { readonly size: Vector } {
  if (shape.kind === "plane") {
    const height = shape.textSize * shape.text.split("\n").length;
    return { position: [-height / 2, 0], angle: -Math.PI / 2, size: [0, height] };
  }
  if (shape.kind === "circle")
    return { position: ORIGIN, angle: 0, size: [Math.SQRT2 * shape.radius, Math.SQRT2 * shape.radius] };
  const { rings, area, centroid } = geometryOf(shape);
  const [left, bottom, right, top] = boundsOf(rings.flat());
  const whole: Vector = [right - left, top - bottom];
  // The less of its bounds an outline fills, the less room it has.
  return { position: centroid, angle: 0, size: scale(whole, area / (whole[0] * whole[1])) };
}

export function paintText({ context, zoom }: Brush, shape: Shape, pose: Pose): void {
  if (shape.textSize * zoom < LOWEST_LINE) return;
  const { words, style } = withoutMarkup(shape.text);
  const paragraphs = words.split(/\r?\n/);
  const area = textAreaOf(shape);
  const inset = shape.textAlign === "center" ? 0 : INSET;
  const fits = shape.textFits && shape.kind !== "plane";
  context.save();
  context.font = `${style}${Math.round(FONT_SHARE * LINE)}px "${shape.textFont.replace(/["\\]/g, "")}", sans-serif`;
  let [lines, metresPerPixel] = [paragraphs, shape.textSize / LINE];
  for (let tries = 0; fits && tries < MOST_TRIES; tries++, metresPerPixel *= SHRINKING) {
    const [width, height] = subtract(scale(area.size, 1 / metresPerPixel), [2 * inset, 0]);
    lines = paragraphs.flatMap((paragraph) => wrap(context, paragraph, width));
    if (lines.length * LINE <= height && lines.every((line) => context.measureText(line).width <= width))
      break;
  }
  context.translate(...toWorld(pose, area.position));
  context.rotate(pose.angle + area.angle);
  context.scale(metresPerPixel, -metresPerPixel);
  context.textAlign = shape.textAlign;
  context.textBaseline = "middle";
  context.fillStyle = cssColor(shape.textColor);
  const [width, height] = scale(area.size, 1 / metresPerPixel);
  const x = SIDES[shape.textAlign] * (width - 2 * inset);
  const middle = SIDES[shape.textVerticalAlign] * (height - lines.length * LINE);
  for (const [index, line] of lines.entries())
    context.fillText(line, x, middle + (index - (lines.length - 1) / 2) * LINE);
  context.restore();
}
