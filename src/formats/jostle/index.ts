import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";
import { decodeText, encodeText } from "../../base/bytes.ts";
import { InputError } from "../../base/errors.ts";
import { checkLimit, limits } from "../../base/limits.ts";
import type { Json } from "../../scene/property.ts";
import { readScene, type Scene, saveScene } from "../../scene/scene.ts";
import { asInput, withKnownSpelling } from "../../scene/values.ts";
import type { Format } from "../format.ts";

export const jostleFormat: Format = {
  name: "jostle",
  description: "a Jostle scene",
  endings: [".jostle"],
  recognizes: (_bytes, start) => /^\s*\{\s*("|\}|$)/.test(start),
  read(bytes, warn) {
    const file = withKnownSpelling(asInput(parseJson(tidied(decodeText(bytes))), "a scene"), ["jostle"]);
    if (file.jostle === undefined)
      throw new InputError('this JSON is not a Jostle scene: it has no "jostle" version');
    return readScene(file, warn);
  },
  writers: { ".jostle": (scene) => encodeText(sceneText(scene)) },
};

/** One entity on each line, so that saved scenes diff well. */
function sceneText(scene: Scene): string {
  const lines = Object.entries(saveScene(scene)).map(([key, value]) => {
    if (key !== "entities") return `  "${key}": ${JSON.stringify(value)}`;
    return `  "entities": [${(value as Json[]).map((entity) => `\n    ${JSON.stringify(entity)}`).join(",")}\n  ]`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}

/**
 * Mends what editors and habits do to JSON, outside its strings: unusual spaces, `TRUE` for `true`, and a decimal
 * comma in a property's value, where it can mean nothing else. In a list a comma always separates.
 */
function tidied(text: string): string {
  const parts = text.split(/("[^"\\]*(?:\\.[^"\\]*)*")/);
  const tidy = (part: string): string =>
    part
      .replace(/[^\S\n ]/g, " ")
      .replace(/\b(true|false|null)\b/gi, (word) => word.toLowerCase())
      .replace(/^(\s*:\s*-?\d+),(?=\d)/, "$1.");
  return parts.map((part, index) => (index % 2 === 0 ? tidy(part) : part)).join("");
}

/** Engines word their JSON errors differently and give no line, so a second parser finds the fault. */
function parseJson(text: string): unknown {
  let depth = 0;
  let values = 0;
  const count = (): void => checkLimit(++values, limits.tokens, "values");
  const open = (_offset: number, _length: number, line: number): void => {
    count();
    if (++depth > limits.nesting)
      throw new InputError(`nesting is deeper than the limit of ${limits.nesting}`, line + 1);
  };
  const close = (): void => void depth--;
  const onError = (code: ParseErrorCode, offset: number, length: number, line: number): never => {
    const cause = printParseErrorCode(code)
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
