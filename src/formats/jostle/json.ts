// JSON as people type it, with a line for each fault.
import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";
import { InputError } from "../../base/errors.ts";
import { checkLimit, limits } from "../../base/limits.ts";
import type { Warn } from "../../scene/scene.ts";
import { type Path, quote } from "../../scene/values.ts";

/**
 * Mends what editors and habits do to JSON, outside its strings: unusual spaces, `TRUE` for `true`, and a decimal
 * comma in a property's value, where it can mean nothing else. In a list a comma always separates.
 */
export function tidied(text: string): string {
  const parts = text.split(/("[^"\\]*(?:\\.[^"\\]*)*")/);
  const tidy = (part: string): string =>
    part
      .replace(/[^\S\n ]/g, " ")
      .replace(/\b(true|false|null)\b/gi, (word) => word.toLowerCase())
      .replace(/^(\s*:\s*-?\d+),(?=\d)/, "$1.");
  return parts.map((part, index) => (index % 2 === 0 ? tidy(part) : part)).join("");
}

/** By how the word at fault begins. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^\/[/*]/, "it can have no comments"],
  [/^```/, "remove the lines of backticks around it"],
  [/^[\p{L}'‘“„]/u, 'a name or a text must stand between straight double quotes, as in "inf"'],
];

/** Engines word their JSON errors differently and give no line, so a second parser finds the fault. */
export function parseJson(text: string, warn: Warn): unknown {
  /** The names so far in each object or list that is open. */
  const nest: (Set<string> | undefined)[] = [];
  let values = 0;
  const count = (): void => checkLimit(++values, limits.tokens, "values");
  const open = (_offset: number, _length: number, line: number): void => {
    count();
    if (nest.push(undefined) > limits.nesting)
      throw new InputError(`nesting is deeper than the limit of ${limits.nesting}`, line + 1);
  };
  const close = (): void => void nest.pop();
  const onObjectProperty = (name: string, _offset: number, _length: number, line: number): void => {
    const names = nest[nest.length - 1] ?? new Set();
    if (names.has(name)) warn(`line ${line + 1}: ${quote(name)} is given twice, and the last one counts`);
    nest[nest.length - 1] = names.add(name);
  };
  const onError = (code: ParseErrorCode, offset: number, length: number, line: number): never => {
    if (/[\]}]/.test(text[offset] ?? "") && text.slice(0, offset).trimEnd().endsWith(","))
      throw new InputError("the JSON is not valid: a comma must not follow the last item", line + 1);
    const cause =
      SLIPS.find(([pattern]) => pattern.test(text.slice(offset, offset + length)))?.[1] ??
      printParseErrorCode(code)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase();
    const isAtEnd = text.slice(offset + length).trim() === "" && !text.trimEnd().endsWith("}");
    throw new InputError(
      `the JSON is not valid: ${isAtEnd || length === 0 ? "it is cut short" : cause}`,
      line + 1,
    );
  };
  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onLiteralValue: count,
      onObjectProperty,
      onError,
    },
    { disallowComments: true },
  );
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError("the JSON is not valid");
  }
}

/** The line on which a value starts, or else the innermost thing on the way to it. Names match in any case. */
export function lineAt(text: string, path: Path): number | undefined {
  const wanted = path.map((key) => String(key).toLowerCase());
  let [found, depth]: [number | undefined, number] = [undefined, 0];
  const meet = (line: number, here: Path): boolean => {
    const isOnTheWay = here.every((key, index) => String(key).toLowerCase() === wanted[index]);
    if (isOnTheWay && here.length > 0 && here.length >= depth) [found, depth] = [line + 1, here.length];
    return isOnTheWay;
  };
  visit(text, {
    onObjectBegin: (_offset, _length, line, _column, here) => meet(line, here()),
    onArrayBegin: (_offset, _length, line, _column, here) => meet(line, here()),
    onLiteralValue: (_value, _offset, _length, line, _column, here) => void meet(line, here()),
    // The parser passes over a branch that is off the way, and only resumes if it has these to call.
    onObjectEnd: () => {},
    onArrayEnd: () => {},
  });
  return found;
}
