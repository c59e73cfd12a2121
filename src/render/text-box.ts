// Dax Phyz's styled text: <tb www hh j ibu sz colour bgrcol 000 000 00>text
import type { Color } from "../scene/property.ts";

export interface TextBox {
  readonly lines: readonly string[];
  /** In characters and lines. */
  readonly columns: number;
  readonly rows: number;
  readonly align: "left" | "right" | "center";
  readonly isItalic: boolean;
  readonly isBold: boolean;
  readonly isUnderlined: boolean;
  /** Metres from line to line. */
  readonly size: number;
  readonly color: Color;
  readonly background: Color | undefined;
}

const STYLE = /^<tb (\d{3}) (\d\d) ([012]) ([01])([01])([01]) (\d\d) ([\da-f]{6}) ([\da-f]{6})[^>]*>/i;
const PHYZ_UNIT = 0.0125;
const PLAIN_SIZE = 0.25;
const CLEAR = "ffffff";

const colorOf = (hex: string, shade: Color = [1, 1, 1, 1]): Color => {
  const part = (index: number): number =>
    (shade[index] * Number.parseInt(hex.slice(2 * index, 2 * index + 2), 16)) / 255;
  return [part(0), part(1), part(2), shade[3]];
};

/** The text's colour is shaded with its object's. Text whose style is not well formed is shown as it is. */
export function parseTextBox(source: string, objectColor: Color): TextBox {
  const style = STYLE.exec(source);
  if (!style) {
    const lines = source.split("\n");
    const plain = { isItalic: false, isBold: false, isUnderlined: false, background: undefined };
    return {
      lines,
      columns: 0,
      rows: lines.length,
      align: "left",
      size: PLAIN_SIZE,
      color: objectColor,
      ...plain,
    };
  }
  const [tag, width, height, align, italic, bold, underline, size, color, background] = style;
  const [columns, rows] = [Number(width), Math.max(Number(height), 1)];
  return {
    lines: wrap(source.slice(tag.length), Math.max(columns, 1)).slice(0, rows),
    columns,
    rows,
    align: (["left", "right", "center"] as const)[Number(align)],
    isItalic: italic === "1",
    isBold: bold === "1",
    isUnderlined: underline === "1",
    size: Number(size) * PHYZ_UNIT,
    color: colorOf(color, objectColor),
    background: background.toLowerCase() === CLEAR ? undefined : colorOf(background),
  };
}

/** Breaks at spaces where it can. */
function wrap(text: string, columns: number): string[] {
  const line = new RegExp(`.{1,${columns}}(?= |$)|.{${columns}}`, "gu");
  return text.split("\n").flatMap((paragraph) => paragraph.match(line)?.map((each) => each.trim()) ?? [""]);
}
