import { InputError } from "../../base/errors.ts";
import { checkLimit } from "../../base/limits.ts";

/** Red, green, blue and opacity bytes, in rows from the top. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly rgba: Uint8Array;
  /** Whether its file keeps colours only roughly, as a JPEG does. */
  readonly isLossy?: boolean;
}

/** 4096 × 4096. Checked against the header, before anything is unpacked. */
const MOST_PIXELS = 16_777_216;

export function checkDimensions(width: number, height: number, most = MOST_PIXELS): void {
  if (width < 1 || height < 1) throw new InputError("the picture has no pixels");
  checkLimit(width * height, most, "pixels");
}
