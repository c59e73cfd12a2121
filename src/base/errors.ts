/** Bad input from outside the program. Its message is written for the user, who is shown no stack trace. */
export class InputError extends Error {
  override readonly name = "InputError";
  /** The line of the text file at which the fault was found, counted from 1. */
  readonly line: number | undefined;

  constructor(message: string, line?: number) {
    super(line === undefined ? message : `line ${line}: ${message}`);
    this.line = line;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
