import { decodeLatin1, startsWith } from "../../base/bytes.ts";
import { InputError } from "../../base/errors.ts";
import type { Vector } from "../../base/vector.ts";
import { readScene, type Scene } from "../../scene/scene.ts";
import { shifted } from "../../scene/transform.ts";
import type { Format } from "../format.ts";
import { decodeBmp, isBmp } from "./bmp.ts";
import { buildPicture, type PictureOptions } from "./build.ts";
import { decodeJpeg, JPEG_SIGNATURE } from "./jpeg.ts";
import type { Pixels } from "./pixels.ts";
import { decodePng, PNG_SIGNATURE } from "./png.ts";

/** Metres above the ground at which a picture that is opened alone starts. */
const DROP_HEIGHT = 1;

const DESCRIPTION = "a BMP, PNG or JPEG picture";

/** Sorts of picture that are known by their first bytes, and not read. */
const UNREAD = {
  GIF: /^GIF8[79]a/,
  WebP: /^RIFF.{4}WEBP/s,
  HEIC: /^.{4}ftyp(hei[cx]|mif1)/s,
  AVIF: /^.{4}ftypavi[fs]/s,
  TIFF: /^(II\*\0|MM\0\*)/,
  SVG: /^\s*(<\?xml[^>]*>\s*)?(<!DOCTYPE svg|<svg)/,
};
const SIGNATURE_BYTES = 256;

function unreadNameOf(bytes: Uint8Array): string | undefined {
  const start = decodeLatin1(bytes.subarray(0, SIGNATURE_BYTES));
  return Object.entries(UNREAD).find(([, signature]) => signature.test(start))?.[0];
}

function decoderOf(bytes: Uint8Array): ((bytes: Uint8Array) => Pixels) | undefined {
  if (startsWith(bytes, PNG_SIGNATURE)) return decodePng;
  if (startsWith(bytes, JPEG_SIGNATURE)) return decodeJpeg;
  return isBmp(bytes) ? decodeBmp : undefined;
}

/** Pictures are decoded here and never by the platform, whose colour handling differs and would change the objects. */
export function decodePicture(bytes: Uint8Array): Pixels {
  const decode = decoderOf(bytes);
  if (decode) return decode(bytes);
  const name = unreadNameOf(bytes);
  throw new InputError(
    name
      ? `${name} pictures cannot be opened: save it as PNG or JPEG first`
      : `the file is not ${DESCRIPTION}`,
  );
}

/** `room` is as for `buildPicture`. */
export function sceneOfPicture(pixels: Pixels, options?: PictureOptions, room?: Vector): Scene {
  const scene = readScene(buildPicture(pixels, options, room));
  return { ...scene, entities: shifted(scene.entities, [0, DROP_HEIGHT]) };
}

export const pictureFormat: Format = {
  name: "picture",
  description: DESCRIPTION,
  endings: [".png", ".bmp", ".jpg", ".jpeg"],
  recognizes: (bytes) => decoderOf(bytes) !== undefined || unreadNameOf(bytes) !== undefined,
  read: (bytes, _warn, options) => sceneOfPicture(decodePicture(bytes), options?.picture),
};
