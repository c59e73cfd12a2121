import { InputError } from "../base/errors.ts";
import { checkLimit, limits } from "../base/limits.ts";

export interface Token {
  readonly type: "integer" | "float" | "string" | "name" | "symbol" | "end";
  /** As written; for a string, its contents with escapes resolved. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
}

const BLANK = /\s+|\/\/[^\n]*/y;
const PATTERNS: readonly [Token["type"], RegExp][] = [
  ["float", /(?:\d+\.(?!\.)\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+/iy],
  ["integer", /0x[\da-f]+|0b[01]+|\d+/iy],
  ["name", /[\p{L}_][\p{L}\p{M}\p{N}_]*/uy],
  ["symbol", /:=|=>|->|\+\+|\.\.|&&|\|\||[<>=!]=|[-+*/%^!<>=?:;,.()[\]{}]/y],
];
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", '"': '"', "\\": "\\" };

/** Reads tokens on demand, since a large scene has millions of them. */
export class Tokenizer {
  private offset = 0;
  private line = 1;
  private count = 0;
  /** Operators that the text has declared, which come before the usual ones. */
  readonly operators: string[] = [];

  constructor(private readonly source: string) {}

  next(): Token {
    checkLimit(++this.count, limits.tokens, "words and signs");
    this.skipBlanks();
    const { source, offset: start, line } = this;
    if (start >= source.length) return { type: "end", text: "", start, end: start, line };
    if (source[start] === '"' || source.startsWith('@"', start)) {
      return { type: "string", text: this.readString(), start, end: this.offset, line };
    }
    for (const text of this.operators) {
      if (!source.startsWith(text, start)) continue;
      this.offset += text.length;
      return { type: "symbol", text, start, end: this.offset, line };
    }
    for (const [type, pattern] of PATTERNS) {
      pattern.lastIndex = start;
      if (!pattern.test(source)) continue;
      this.offset = pattern.lastIndex;
      return { type, text: source.slice(start, this.offset), start, end: this.offset, line };
    }
    // Web pages and word processors write this for a minus sign.
    if (source[start] === "−") return { type: "symbol", text: "-", start, end: ++this.offset, line };
    const [character] = source.slice(start, start + 2);
    throw new InputError(`unexpected character ${JSON.stringify(character)}`, line);
  }

  private skipBlanks(): void {
    for (;;) {
      BLANK.lastIndex = this.offset;
      if (BLANK.test(this.source)) this.advanceTo(BLANK.lastIndex);
      else if (this.source.startsWith("/*", this.offset)) {
        const close = this.source.indexOf("*/", this.offset + 2);
        if (close < 0) throw new InputError("this comment is never closed", this.line);
        this.advanceTo(close + 2);
      } else return;
    }
  }

  private readString(): string {
    const { source } = this;
    const isRaw = source[this.offset] === "@";
    const first = this.offset + (isRaw ? 2 : 1);
    let close = first;
    while (close < source.length && source[close] !== '"') close += source[close] === "\\" && !isRaw ? 2 : 1;
    if (close >= source.length)
      throw new InputError("this text is never closed; the file may be cut short", this.line);
    this.advanceTo(close + 1);
    const text = source.slice(first, close);
    return isRaw ? text : text.replace(/\\(.)/g, (written, letter) => ESCAPES[letter] ?? written);
  }

  advanceTo(offset: number): void {
    for (; this.offset < offset; this.offset++) if (this.source[this.offset] === "\n") this.line++;
  }
}
