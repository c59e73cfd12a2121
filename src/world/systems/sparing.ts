import { InputError } from "../../base/errors.ts";
import type { StepContext } from "../context.ts";

/** A fault in one part spares the rest. Its message loses the value, so that it is said only once. */
export function sparing(context: StepContext, owner: string, work: () => unknown): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    context.warn(`${owner}: ${error.message.replace(/, not .*/, "")}`);
  }
}
