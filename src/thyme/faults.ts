import { InputError } from "../base/errors.ts";
import { parse } from "./parser.ts";
import type { Statement } from "./syntax.ts";

export interface ScriptFault {
  readonly message: string;
  readonly line: number;
}

/** A text with a fault of syntax does nothing. */
export function parseOrReport(source: string, report: (fault: ScriptFault) => void): Statement[] {
  try {
    return parse(source);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    report({ message: error.message.replace(/^line \d+: /, ""), line: error.line ?? 1 });
    return [];
  }
}
