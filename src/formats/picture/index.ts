import { startsWith } from "../../base/bytes.ts";
import { readScene } from "../../scene/scene.ts";
import type { Format } from "../format.ts";
import { decodeBmp, isBmp } from "./bmp.ts";
import { pictureObjects } from "./objects.ts";
import { decodePng, PNG_SIGNATURE } from "./png.ts";

/** Metres above the ground at which a picture that is opened alone starts. */
const DROP_HEIGHT = 1;

/** Pictures are decoded here and never by the platform, whose colour handling differs and would change the objects. */
export const pictureFormat: Format = {
  name: "picture",
  description: "a BMP or PNG picture",
  endings: [".png", ".bmp"],
  recognizes: (bytes) => startsWith(bytes, PNG_SIGNATURE) || isBmp(bytes),
  read: (bytes) =>
    readScene({
      entities: pictureObjects(isBmp(bytes) ? decodeBmp(bytes) : decodePng(bytes), [0, DROP_HEIGHT]),
    }),
};
