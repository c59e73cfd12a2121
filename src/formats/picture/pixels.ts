import { InputError } from "../../base/errors.ts";
import { checkLimit } from "../../base/limits.ts";

/** Red, green, blue and opacity bytes, in rows from the top. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly rgba: Uint8Array;
}

/** 4096 × 4096. Checked against the header, before anything is unpacked. */
export const MOST_PIXELS = 16_777_216;

export function checkDimensions(width: number, height: number): void {
  if (width < 1 || height < 1) throw new InputError("the picture has no pixels");
  checkLimit(width * height, MOST_PIXELS, "pixels");
}
