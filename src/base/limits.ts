import { InputError } from "./errors.ts";

const MEGABYTE = 1024 * 1024;

/** Past these sizes input is refused at once, before it can exhaust memory or the stack. */
export const limits = {
  fileBytes: 128 * MEGABYTE,
  unpackedBytes: 512 * MEGABYTE,
  nesting: 200,
  vertices: 1_048_576,
  constraints: 4_194_304,
  shapes: 100_000,
  sandSide: 4096,
  sandElements: 255,
} as const;

/** Refuses a count that is past its limit. `what` is a plural, such as "shapes". */
export function checkLimit(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  throw new InputError(`too many ${what}: ${grouped(count)}, and the limit is ${grouped(limit)}`);
}

export function checkSize(bytes: number, limit: number, what: string): void {
  if (bytes > limit) throw new InputError(`${what} is larger than the limit of ${limit / MEGABYTE} MB`);
}

function grouped(count: number): string {
  return count.toLocaleString("en-US");
}
