import { decode } from "jpeg-js";
import { InputError } from "../../base/errors.ts";
import { checkDimensions, MOST_PIXELS, type Pixels } from "./pixels.ts";

export const JPEG_SIGNATURE = [0xff, 0xd8, 0xff];

export function decodeJpeg(bytes: Uint8Array): Pixels {
  let pixels: Pixels;
  try {
    const { width, height, data } = decode(bytes, { useTArray: true, maxResolutionInMP: MOST_PIXELS / 1e6 });
    pixels = { width, height, rgba: data };
  } catch (error) {
    const isTooLarge = /limit exceeded/.test(String(error));
    throw new InputError(
      `the JPEG picture is ${isTooLarge ? "too large: the limit is 4096 × 4096 pixels" : "damaged or cut short"}`,
    );
  }
  checkDimensions(pixels.width, pixels.height);
  return pixels;
}
