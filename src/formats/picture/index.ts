import { startsWith } from "../../base/bytes.ts";
import { InputError } from "../../base/errors.ts";
import { readScene } from "../../scene/scene.ts";
import type { Format } from "../format.ts";
import { decodeBmp, isBmp } from "./bmp.ts";
import { decodeJpeg, JPEG_SIGNATURE } from "./jpeg.ts";
import { pictureObjects } from "./objects.ts";
import type { Pixels } from "./pixels.ts";
import { decodePng, PNG_SIGNATURE } from "./png.ts";

/** Metres above the ground at which a picture that is opened alone starts. */
const DROP_HEIGHT = 1;

const DESCRIPTION = "a BMP, PNG or JPEG picture";

function decoderOf(bytes: Uint8Array): ((bytes: Uint8Array) => Pixels) | undefined {
  if (startsWith(bytes, PNG_SIGNATURE)) return decodePng;
  if (startsWith(bytes, JPEG_SIGNATURE)) return decodeJpeg;
  return isBmp(bytes) ? decodeBmp : undefined;
}

/** Pictures are decoded here and never by the platform, whose colour handling differs and would change the objects. */
export function decodePicture(bytes: Uint8Array): Pixels {
  const decode = decoderOf(bytes);
  if (!decode) throw new InputError(`the file is not ${DESCRIPTION}`);
  return decode(bytes);
}

export const pictureFormat: Format = {
  name: "picture",
  description: DESCRIPTION,
  endings: [".png", ".bmp", ".jpg", ".jpeg"],
  recognizes: (bytes) => decoderOf(bytes) !== undefined,
  read(bytes) {
    const pixels = decodePicture(bytes);
    return readScene({ entities: pictureObjects(pixels, [0, DROP_HEIGHT]) });
  },
};
