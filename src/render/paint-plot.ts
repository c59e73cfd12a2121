import type { Table } from "../world/systems/instruments/picture.ts";
import { brief, FAINT_INK, fontOf, INK, RULE } from "./card.ts";

/** Told apart with any colour vision. */
const CURVE_COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b07d00", "#3d9bd1", "#333333"];
/** Pixels. */
const [LINE, MARGIN, TICK_SPACING] = [17, 10, 55];
/** A range narrower than this share of its values is rounding, and is drawn flat. */
const NARROWEST_SHARE = 0.02;
const MOST_LEGEND_LINES = 4;

interface Axis {
  readonly lowest: number;
  readonly highest: number;
  readonly ticks: readonly number[];
}

/** Ticks fall on multiples of 1, 2 or 5 times a power of ten. */
function axisOf({ numbers, columns }: Table, used: readonly number[], pixels: number): Axis {
  let [lowest, highest] = [Infinity, -Infinity];
  for (let row = 0; row < numbers.length; row += columns.length) {
    for (const column of used) {
      const value = numbers[row + column];
      if (Number.isFinite(value)) [lowest, highest] = [Math.min(lowest, value), Math.max(highest, value)];
    }
  }
  if (lowest > highest) [lowest, highest] = [0, 0];
  if (used[0] === 0) highest = Math.max(highest, lowest + 1);
  else {
    const size = Math.max(-lowest, highest);
    const narrowest = size < 1e-9 ? 2 : NARROWEST_SHARE * size;
    const margin = Math.max(0.04 * (highest - lowest), (narrowest - (highest - lowest)) / 2);
    [lowest, highest] = [lowest - margin, highest + margin];
  }
  const rough = ((highest - lowest) * TICK_SPACING) / Math.max(pixels, TICK_SPACING);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= 0.75 * rough) ?? 10);
  const first = Math.ceil(lowest / step);
  const ticks = Array.from(
    { length: Math.floor(highest / step) - first + 1 },
    (_, index) => (first + index) * step,
  );
  return { lowest, highest, ticks };
}

const tickText = (value: number): string =>
  Math.abs(value) >= 1e6 || Math.abs(value) < 1e-4
    ? brief(value)
    : String(Number(value.toPrecision(6))).replace("-", "−");

/** Returns the height that it takes. Each entry has its newest value. */
function paintLegend(context: CanvasRenderingContext2D, table: Table, top: number, width: number): number {
  const { columns, curves, numbers } = table;
  let [x, line] = [MARGIN, 0];
  for (const [index, [, y]] of curves.entries()) {
    const { label, unit } = columns[y];
    // Room for the longest value, so that entries stay put.
    const room = context.measureText(`${label} −0.0000 ${unit}`).width + 26;
    if (x > MARGIN && x + room > width) [x, line] = [MARGIN, line + 1];
    if (line === MOST_LEGEND_LINES) return line * LINE;
    const middle = top + (line + 0.5) * LINE;
    context.fillStyle = CURVE_COLORS[index % CURVE_COLORS.length];
    context.fillRect(x, middle - 1.5, 12, 3);
    context.fillStyle = INK;
    context.fillText(
      `${label} ${brief(numbers[numbers.length - columns.length + y])} ${unit}`,
      x + 16,
      middle,
      width - x - 16 - MARGIN,
    );
    x += room;
  }
  return (line + 1) * LINE;
}

/** Fills a rectangle of pixels, from the origin and with y down. */
export function paintPlot(
  context: CanvasRenderingContext2D,
  title: string,
  table: Table,
  width: number,
  height: number,
): void {
  const { columns, curves, numbers, fault } = table;
  [context.textAlign, context.textBaseline, context.fillStyle] = ["left", "middle", INK];
  context.font = fontOf(13, 600);
  context.fillText(title, MARGIN, MARGIN + 6, width - 2 * MARGIN);
  context.font = fontOf(12);
  const legendTop = title ? MARGIN + LINE - 2 : MARGIN - 2;
  if (curves.length === 0)
    return void context.fillText(fault ?? "Nothing to plot", MARGIN, height / 2, width - 2 * MARGIN);
  const [top, bottom] = [
    legendTop + paintLegend(context, table, legendTop, width) + 6,
    height - 2 * LINE - 2,
  ];
  const up = axisOf(
    table,
    curves.map(([, y]) => y),
    1.5 * (bottom - top),
  );
  const left =
    MARGIN + 6 + Math.max(24, ...up.ticks.map((tick) => context.measureText(tickText(tick)).width));
  const right = width - 1.5 * MARGIN;
  if (right <= left || bottom <= top) return;
  const across = axisOf(
    table,
    curves.map(([x]) => x),
    right - left,
  );
  const xOf = (value: number): number =>
    left + ((right - left) * (value - across.lowest)) / (across.highest - across.lowest);
  const yOf = (value: number): number =>
    bottom - ((bottom - top) * (value - up.lowest)) / (up.highest - up.lowest);

  const rule = (tick: number, x: number, y: number, wide: number, high: number): void => {
    context.fillStyle = tick === 0 ? "#9aa5b4" : RULE;
    context.fillRect(x, y, wide, high);
    context.fillStyle = FAINT_INK;
  };
  context.textAlign = "right";
  for (const tick of up.ticks) {
    rule(tick, left, yOf(tick) - 0.5, right - left, 1);
    context.fillText(tickText(tick), left - 5, yOf(tick));
  }
  context.textAlign = "center";
  for (const tick of across.ticks) {
    rule(tick, xOf(tick) - 0.5, top, 1, bottom - top);
    context.fillText(tickText(tick), xOf(tick), bottom + 11);
  }
  const { label, unit } = columns[curves[0][0]];
  context.fillStyle = FAINT_INK;
  context.fillText(unit ? `${label} (${unit})` : label, (left + right) / 2, height - 11, right - left);

  context.lineWidth = 1.75;
  for (const [index, [x, y]] of curves.entries()) {
    context.beginPath();
    let isDrawing = false;
    for (let row = 0; row < numbers.length; row += columns.length) {
      const isKnown = Number.isFinite(numbers[row + x] + numbers[row + y]);
      if (isKnown) context[isDrawing ? "lineTo" : "moveTo"](xOf(numbers[row + x]), yOf(numbers[row + y]));
      isDrawing = isKnown;
    }
    context.strokeStyle = context.fillStyle = CURVE_COLORS[index % CURVE_COLORS.length];
    context.stroke();
    const last = numbers.length - columns.length;
    context.beginPath();
    if (isDrawing) context.arc(xOf(numbers[last + x]), yOf(numbers[last + y]), 2.5, 0, 2 * Math.PI);
    context.fill();
  }
}
