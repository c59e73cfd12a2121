import { unzipSync } from "fflate";
import { startsWith } from "../../base/bytes.ts";
import { InputError } from "../../base/errors.ts";
import { checkSize, limits } from "../../base/limits.ts";
import type { Textures } from "../../scene/scene.ts";

export const isArchive = (bytes: Uint8Array): boolean => startsWith(bytes, [0x50, 0x4b]) && bytes[2] < 8;

const SCRIPT = /\.phn$/i;
const PICTURE = /\.(png|jpe?g|bmp)$/i;
const THUMBNAIL = "thumb.png";

export const baseName = (path: string): string => path.slice(path.search(/[^/\\]*$/));

/** A `.phz` is a zip of the scene's script and its textures. */
export function readArchive(bytes: Uint8Array): { script: Uint8Array; pictures: Textures } {
  let unpackedBytes = 0;
  let files: [string, Uint8Array][];
  try {
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      if (name === THUMBNAIL || !(SCRIPT.test(name) || PICTURE.test(name))) return false;
      unpackedBytes += originalSize;
      checkSize(unpackedBytes, limits.unpackedBytes, "the unpacked data");
      return true;
    };
    files = Object.entries(unzipSync(bytes, { filter }));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError("the zip archive is damaged or cut short");
  }
  const script = files.find(([name]) => name === "scene.phn") ?? files.find(([name]) => SCRIPT.test(name));
  if (!script) throw new InputError("the zip archive is not a Phun scene: it holds no scene.phn");
  const pictures = files
    .filter(([name]) => PICTURE.test(name))
    .map(([name, picture]) => [baseName(name), picture]);
  return { script: script[1], pictures: Object.fromEntries(pictures) };
}
