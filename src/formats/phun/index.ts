import { decodeText } from "../../base/bytes.ts";
import type { Format } from "../format.ts";
import { isArchive, readArchive } from "./archive.ts";
import { runSceneScript } from "./document.ts";
import { sceneFromDocument } from "./scene.ts";

const SIGNS_OF_THYME =
  /\b(Scene|Sim|App|FileInfo)\s*(\.\s*\w|->)|^\W*version\s*=\s*1\s*;|^\W*FileVersion \d|\w\s*:=/im;

export const phunFormat: Format = {
  name: "phun",
  description: "a Phun or Algodoo scene",
  endings: [".phn", ".phz"],
  recognizes: (bytes, start) => isArchive(bytes) || (!start.includes("\0") && SIGNS_OF_THYME.test(start)),
  read(bytes, warn) {
    const { script, pictures } = isArchive(bytes) ? readArchive(bytes) : { script: bytes, pictures: {} };
    return sceneFromDocument(runSceneScript(decodeText(script), warn), pictures, warn);
  },
};
