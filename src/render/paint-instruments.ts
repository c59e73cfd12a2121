import { type Bounds, boundsOf } from "../base/bounds.ts";
import { clamp, wrapAngle } from "../base/math.ts";
import {
  add,
  distance,
  normalize,
  perpendicular,
  rotate,
  scale,
  subtract,
  type Vector,
} from "../base/vector.ts";
import { isOnScreen } from "../scene/kinds/cards.ts";
import type { Control, Instrument, Note, Protractor, Ruler } from "../scene/kinds/instruments.ts";
import { TRACK_SHARE } from "../world/systems/instruments/controls.ts";
import type { InstrumentPicture, Setting } from "../world/systems/instruments/picture.ts";
import type { Brush } from "./brush.ts";
import { ACCENT, brief, fontOf, INK, PAPER, paintCard, paintLabel, pixelsPerMetre, RULE } from "./card.ts";
import { contrasting, cssColor } from "./colors.ts";
import { paintArrows } from "./paint-arrows.ts";
import { paintPlot } from "./paint-plot.ts";
import { paintLeaderboard, paintReadout } from "./paint-scores.ts";
import { wrap } from "./paint-text.ts";

/** Pixels. */
const NOTE_MARGIN = 12;
/** Pixels of the screen. */
const [TICK, CLOSEST_TICKS, ARC_RADIUS] = [5, 7, 36];
const LINE_COLOR = "#8a4b00";

function paintControl(brush: Brush, control: Control, { label, unit, value }: Setting): void {
  const { context } = brush;
  paintCard(brush, control, pixelsPerMetre(control), PAPER, (width) => {
    const [left, span] = [(width * (1 - TRACK_SHARE)) / 2, width * TRACK_SHARE];
    const reading = `${Math.abs(value) < 1e6 ? String(Number(value.toPrecision(5))).replace("-", "−") : brief(value)} ${unit}`;
    [context.font, context.fillStyle, context.textAlign] = [fontOf(14), INK, "right"];
    context.fillText(reading, left + span, 17);
    const room = span - context.measureText(reading).width - 8;
    [context.font, context.textAlign] = [fontOf(14, 600), "left"];
    context.fillText(label, left, 17, Math.max(room, 1));
    const filled = span * (clamp((value - control.lowest) / (control.highest - control.lowest), 0, 1) || 0);
    context.fillStyle = RULE;
    context.fillRect(left, 37, span, 4);
    context.fillStyle = ACCENT;
    context.fillRect(left, 37, filled, 4);
    context.beginPath();
    context.arc(left + filled, 39, 8, 0, 2 * Math.PI);
    context.fill();
  });
}

function paintNote(brush: Brush, note: Note): void {
  const { context } = brush;
  paintCard(brush, note, pixelsPerMetre(note), cssColor(note.color), (width, height) => {
    const [room, depth] = [width - 2 * NOTE_MARGIN, height - 2 * NOTE_MARGIN];
    let [size, lines] = [17, [] as string[]];
    do {
      context.font = fontOf(--size);
      lines = note.text.split("\n").flatMap((paragraph) => wrap(context, paragraph, room));
    } while (size > 5 && lines.length * 1.3 * size > depth);
    [context.fillStyle, context.textAlign] = [cssColor(contrasting(note.color, 0.88)), "left"];
    for (const [index, line] of lines.slice(0, depth / (1.3 * size)).entries())
      context.fillText(line, NOTE_MARGIN, NOTE_MARGIN + (index + 0.5) * 1.3 * size, room);
  });
}

/** Dark on a pale edge, so that it shows against any sky. */
function strokeLine({ context, zoom }: Brush): void {
  for (const [color, width] of [
    ["#ffffffb0", 3.5],
    [LINE_COLOR, 1.5],
  ] as const) {
    [context.strokeStyle, context.lineWidth] = [color, width / zoom];
    context.stroke();
  }
}

export function paintRuler(brush: Brush, { from, to }: Pick<Ruler, "from" | "to">): void {
  const { context, zoom } = brush;
  const [span, along] = [distance(from, to), normalize(subtract(to, from))];
  const side = scale(perpendicular(along), along[0] < 0 ? -1 : 1);
  const spacing = 10 ** Math.ceil(Math.log10(Math.max(CLOSEST_TICKS / zoom, span / 1000)));
  const tick = (metres: number, pixels: number): void => {
    const foot = add(from, scale(along, metres));
    context.moveTo(...foot);
    context.lineTo(...add(foot, scale(side, -pixels / zoom)));
  };
  context.beginPath();
  context.moveTo(...from);
  context.lineTo(...to);
  for (let count = 0; count * spacing < span; count++)
    tick(count * spacing, count % 5 === 0 ? 2 * TICK : TICK);
  tick(span, 2 * TICK);
  strokeLine(brush);
  paintLabel(brush, `${Number(span.toPrecision(4))} m`, scale(add(from, to), 0.5), side, LINE_COLOR);
}

export function paintProtractor(
  brush: Brush,
  { corner, from, to }: Pick<Protractor, "corner" | "from" | "to">,
): void {
  const { context, zoom } = brush;
  const [start, end] = [from, to].map(([x, y]) => Math.atan2(y - corner[1], x - corner[0]));
  const [turn, radius] = [wrapAngle(end - start), ARC_RADIUS / zoom];
  context.beginPath();
  context.arc(...corner, radius, start, start + turn, turn < 0);
  context.moveTo(...from);
  context.lineTo(...corner);
  context.lineTo(...to);
  strokeLine(brush);
  const middle = rotate([1, 0], start + turn / 2);
  const degrees = Math.abs((turn * 180) / Math.PI).toFixed(1);
  paintLabel(brush, `${degrees}°`, add(corner, scale(middle, radius)), middle, LINE_COLOR);
}

export function paintInstruments(
  brush: Brush,
  { layout, tables, arrows, settings, standings }: InstrumentPicture,
): void {
  for (const item of layout) if (!isOnScreen(item)) paintItem(item);
  for (const item of layout)
    if (item.kind === "arrows" && arrows[item.id]) paintArrows(brush, arrows[item.id], item.values);
  for (const item of layout) if (isOnScreen(item)) paintItem(item);

  function paintItem(item: Instrument): void {
    if (item.kind === "plot")
      paintCard(brush, item, pixelsPerMetre(item), PAPER, (width, height) =>
        paintPlot(brush.context, item.name, tables[item.id], width, height),
      );
    else if (item.kind === "control") paintControl(brush, item, settings[item.id]);
    else if (item.kind === "note") paintNote(brush, item);
    else if (item.kind === "ruler") paintRuler(brush, item);
    else if (item.kind === "protractor") paintProtractor(brush, item);
    else if (item.kind === "leaderboard") paintLeaderboard(brush, item, standings[item.id]);
    else if (item.kind !== "arrows") paintReadout(brush, item);
  }
}

function cornersOf(item: Instrument): Vector[] {
  if (item.kind === "arrows" || isOnScreen(item)) return [];
  if (item.kind === "ruler") return [item.from, item.to];
  if (item.kind === "protractor") return [item.corner, item.from, item.to];
  return [-0.5, 0.5].map((share) => add(item.position, scale(item.size, share)));
}

export function instrumentBounds({ layout }: Pick<InstrumentPicture, "layout">): Bounds {
  return boundsOf(layout.flatMap(cornersOf));
}
