import type { LogLine } from "../script/runner.ts";

const MOST_LINES = 500;

/** The latest lines that scripts have printed or reported. Lines are numbered from 0, and keep their numbers. */
export class Log {
  count = 0;
  private readonly lines: LogLine[] = [];

  add(line: LogLine): void {
    this.count++;
    if (this.lines.push(line) > MOST_LINES) this.lines.shift();
  }

  linesFrom(first: number): LogLine[] {
    return this.lines.slice(Math.max(0, first - (this.count - this.lines.length)));
  }
}
