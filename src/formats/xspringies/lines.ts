// From text, as people save and type it, to keywords and numbers.

import { InputError } from "../../base/errors.ts";
import { checkLines, limits } from "../../base/limits.ts";
import { quote } from "../../scene/values.ts";

export interface Line {
  /** Counted from 1. */
  readonly number: number;
  /** In lower case. */
  readonly keyword: string;
  /** The first `count` numbers after the keyword. Refuses a line that lacks them. */
  numbers(count: number): number[];
}

/** A line for each mass and spring, with room to spare; and more words than any line needs. */
const [MOST_LINES, MOST_WORDS] = [limits.vertices + limits.constraints + 1000, 32];

const HEADER = /^\s*#\s*1[.,]0/;
const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const COMMA_DECIMAL = /^[-+]?\d*,\d+(e[-+]?\d+)?$/i;
/** Such as 10,000. */
const MAYBE_THOUSANDS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

/** Drops what cannot be seen, which includes the zero bytes of UTF-16 without its mark, and Ctrl-Z at the end. */
function plain(text: string): string {
  const visible = ["\0", "\x1a", "\u200b"].reduce((rest, mark) => rest.replaceAll(mark, ""), text);
  return visible.replace(/[\u2212\u2013]/g, "-");
}

export function hasHeader(text: string): boolean {
  return HEADER.test(plain(text));
}

/** The lines that are neither blank nor comments. */
export function splitLines(text: string): Line[] {
  const lines = plain(text).replace(/\r*\n|[\r\u0085\u2028\u2029]/g, "\n");
  checkLines(lines, MOST_LINES);
  const rows = lines.split("\n").map((row) => row.split("#", 1)[0].trim());
  const hasDecimalCommas = rows.some(
    (row) =>
      row.includes(",") &&
      row.split(/\s+/).some((word) => COMMA_DECIMAL.test(word) && !MAYBE_THOUSANDS.test(word)),
  );
  return rows.flatMap((row, index) => {
    if (row === "") return [];
    const [first, ...words] = row.split(/\s+/, MOST_WORDS);
    const [number, keyword] = [index + 1, first.toLowerCase()];
    const numbers = (count: number): number[] => {
      if (words.length < count)
        throw new InputError(
          `${keyword} needs ${count} ${count > 1 ? "numbers" : "number"}, and has ${words.length}`,
          number,
        );
      return words.slice(0, count).map((word) => readNumber(word, hasDecimalCommas, number));
    };
    return [{ number, keyword, numbers }];
  });
}

function readNumber(word: string, hasDecimalCommas: boolean, line: number): number {
  if (!hasDecimalCommas && MAYBE_THOUSANDS.test(word))
    throw new InputError(
      `write ${quote(word)} as ${word.replace(",", ".")} or as ${word.replace(",", "")}`,
      line,
    );
  const written = COMMA_DECIMAL.test(word) ? word.replace(",", ".") : word;
  if (!DECIMAL.test(written) || !Number.isFinite(Number(written)))
    throw new InputError(`${quote(word)} is not a finite number`, line);
  return Number(written);
}
