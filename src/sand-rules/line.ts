import type { Fault, Rgb } from "./physics.ts";

/** Thrown to skip the line that is being read. It is not an `Error`, whose stack would cost time on every bad line. */
export class Skip {
  constructor(readonly message: string) {}
}

/** Characters of a wrong word to quote in a message. */
const LONGEST_QUOTE = 40;
/** Far beyond any value that means something, and small enough that products of two stay finite. */
const LARGEST_NUMBER = 1e9;

export const shortened = (word: string): string =>
  word.length > LONGEST_QUOTE ? `${word.slice(0, LONGEST_QUOTE)}…` : word;

/** One directive of a physics file, whose fields are taken from the left. */
export class Line {
  readonly keyword: string;
  readonly isLowerCase: boolean;
  readonly fields: string[];
  private next = 0;

  constructor(
    readonly number: number,
    text: string,
    private readonly faults: Fault[],
  ) {
    const [keyword, ...fields] = text.trim().split(/\s+/);
    this.keyword = keyword.toLowerCase();
    this.isLowerCase = keyword === this.keyword;
    this.fields = fields;
  }

  get remaining(): number {
    return this.fields.length - this.next;
  }

  warn(message: string, isSkipped = false): void {
    this.faults.push({ line: this.number, message, isSkipped });
  }

  /** Runs a reader of this line, and notes why if it gives up. */
  attempt(read: () => void): void {
    try {
      read();
    } catch (thrown) {
      if (!(thrown instanceof Skip)) throw thrown;
      this.warn(thrown.message, true);
    }
  }

  word(what: string): string {
    if (this.remaining <= 0) throw new Skip(`${this.keyword} lacks ${what}`);
    return this.fields[this.next++];
  }

  /** As in the original, a number ends at its first bad character. Fields have no commas between them, so one is a decimal point. */
  decimal(what: string): number {
    const word = this.word(what);
    const plain = word.replace(/^([+-]?\d*),(?=\d+(e[+-]?\d+)?$)/i, "$1.").replace(/^\u2212/, "-");
    const value = Math.max(-LARGEST_NUMBER, Math.min(LARGEST_NUMBER, Number.parseFloat(plain) || 0));
    if (Number.isNaN(Number(plain)))
      this.warn(`${what} ${shortened(word)} is not a number, and is read as ${value}`);
    return value;
  }

  whole(what: string): number {
    return Math.trunc(this.decimal(what));
  }

  chance(what: string): number {
    return Math.max(0, Math.min(1, this.decimal(what)));
  }

  /** Colours wrap at 256, as in the original. Parts past the end of the line come from `fallback`, if there is one. */
  color(fallback?: Rgb): Rgb {
    const part = (index: number): number =>
      fallback && this.remaining === 0 ? fallback[index] : this.whole("a colour") & 255;
    return [part(0), part(1), part(2)];
  }
}
