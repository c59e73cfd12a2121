import { JPG } from "image-size/types/jpg";
import { decode } from "jpeg-js";
import { InputError } from "../../base/errors.ts";
import { checkLimit } from "../../base/limits.ts";
import { pixelsPromisedBy } from "../../base/picture-size.ts";
import { checkDimensions, type Pixels } from "./pixels.ts";
import { upright } from "./resample.ts";

export const JPEG_SIGNATURE = [0xff, 0xd8, 0xff];

/** Enough for the 24 megapixels at which phones and cameras save. The decoder needs up to 30 bytes for each. */
const MOST_PHOTO_PIXELS = 25_000_000;
const MOST_MEGABYTES = 768;

/** A camera's notes may be damaged in a picture that is not. */
function orientationOf(bytes: Uint8Array): number | undefined {
  try {
    return JPG.calculate(bytes).orientation;
  } catch {
    return undefined;
  }
}

export function decodeJpeg(bytes: Uint8Array): Pixels {
  checkLimit(pixelsPromisedBy(bytes) ?? 0, MOST_PHOTO_PIXELS, "pixels");
  let pixels: Pixels;
  try {
    const { width, height, data } = decode(bytes, {
      useTArray: true,
      maxResolutionInMP: MOST_PHOTO_PIXELS / 1e6,
      maxMemoryUsageInMB: MOST_MEGABYTES,
    });
    pixels = upright({ width, height, rgba: data }, orientationOf(bytes));
  } catch {
    throw new InputError("the JPEG picture is damaged or cut short");
  }
  checkDimensions(pixels.width, pixels.height, MOST_PHOTO_PIXELS);
  return { ...pixels, isLossy: true };
}
