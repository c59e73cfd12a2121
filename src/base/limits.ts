import { InputError } from "./errors.ts";

export const MEGABYTE = 1024 * 1024;

/** Past these sizes input is refused at once, before it can exhaust memory or the stack. */
export const limits = {
  fileBytes: 128 * MEGABYTE,
  unpackedBytes: 512 * MEGABYTE,
  nesting: 200,
  /** Values of JSON, or tokens of Thyme, in one text. */
  tokens: 20_000_000,
  entities: 1_048_576,
  vertices: 1_048_576,
  constraints: 4_194_304,
  shapes: 100_000,
  /** Of all polygons, and of one. Splitting an outline takes time as the square of its corners. */
  corners: 2_000_000,
  cornersOfPolygon: 10_000,
  /** Each such pair is a contact, or a force, in every step. */
  overlappingPairs: 1_000_000,
  /** Each such pair is only looked at. */
  crowdedVertexPairs: 500_000_000,
  attractingPairs: 16_384 * 16_384,
  sandSide: 4096,
  sandElements: 255,
  sandGrids: 64,
  elementPairs: 8 * 256 * 256,
  sandCells: 4 * 4096 * 4096,
  atmospheres: 16,
  /** Of all atmospheres. Each takes some 400 bytes. */
  airNodes: 1_048_576,
  /** Nodes, times the spacings that sound crosses in one step. */
  airCrossings: 256 * 1_048_576,
  airPatches: 10_000,
  /** Filled by one edit, or ticked in one step. */
  cellsAtOnce: 16 * 4096 * 4096,
} as const;

/** Refuses a count that is past its limit. `what` is a plural, such as "shapes". */
export function checkLimit(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  throw new InputError(`too many ${what}: ${grouped(count)}, and the limit is ${grouped(limit)}`);
}

export function checkSize(bytes: number, limit: number, what: string): void {
  if (bytes > limit) throw new InputError(`${what} is larger than the limit of ${limit / MEGABYTE} MB`);
}

/** Real texts pack to no less than a 200th. One that swells more is costly to read, for all its small size. */
export function mostTextIn(packedBytes: number): number {
  return Math.min(limits.fileBytes, MEGABYTE * Math.max(8, Math.ceil((200 * packedBytes) / MEGABYTE)));
}

export function checkLines(text: string, limit: number): void {
  let lines = 1;
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) === 10) lines++;
  checkLimit(lines, limit, "lines");
}

function grouped(count: number): string {
  return count.toLocaleString("en-US");
}
