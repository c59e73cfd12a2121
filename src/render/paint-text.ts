import type { Pose } from "../base/vector.ts";
import type { Box } from "../scene/kinds/shapes.ts";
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

export function paintText({ context, zoom }: Brush, box: Box, pose: Pose): void {
  if (box.textSize * zoom < LOWEST_LINE) return;
  const { words, style } = withoutMarkup(box.text);
  const paragraphs = words.split(/\r?\n/);
  context.save();
  context.font = `${style}${Math.round(FONT_SHARE * LINE)}px "${box.textFont.replace(/["\\]/g, "")}", sans-serif`;
  let [lines, metresPerPixel] = [paragraphs, box.textSize / LINE];
  for (let tries = 0; box.textFits && tries < MOST_TRIES; tries++, metresPerPixel *= SHRINKING) {
    const [width, height] = box.size.map((metres) => metres / metresPerPixel);
    lines = paragraphs.flatMap((paragraph) => wrap(context, paragraph, width));
    if (lines.length * LINE <= height && lines.every((line) => context.measureText(line).width <= width))
      break;
  }
  context.translate(...pose.position);
  context.rotate(pose.angle);
  context.scale(metresPerPixel, -metresPerPixel);
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = cssColor(box.textColor);
  for (const [index, line] of lines.entries())
    context.fillText(line, 0, (index - (lines.length - 1) / 2) * LINE);
  context.restore();
}
