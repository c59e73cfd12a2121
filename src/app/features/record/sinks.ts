// Where a recording's pictures go. Each is taken in full before the next is drawn.
import { Zip, ZipPassThrough } from "fflate";
import { encodeBmp } from "../../../formats/picture/encode.ts";
import { frameName } from "../../../render/film.ts";
import { download, nameWith } from "../../files.ts";

export type Ending = ".mp4" | ".webm" | ".png" | ".jpg" | ".bmp";

export interface Sink {
  /** Takes the canvas as it is now. Frames count from 0. */
  add(frame: number): Promise<void>;
  /** Left and right in turn. */
  addSound?(samples: Float32Array): Promise<void>;
  save(): Promise<void>;
  discard(): Promise<void>;
}

const JPEG_QUALITY = 0.92;
/** A plain zip file holds no more than 65,535 files or 4 GB, so a long film is saved in parts. */
const [MOST_PART_FILES, MOST_PART_BYTES] = [60_000, 1e9];

async function pictureOf(context: CanvasRenderingContext2D, ending: Ending): Promise<Uint8Array> {
  const { width, height } = context.canvas;
  if (ending === ".bmp")
    return encodeBmp({
      width,
      height,
      rgba: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer),
    });
  const type = ending === ".png" ? "image/png" : "image/jpeg";
  const picture = await new Promise<Blob | null>((resolve) =>
    context.canvas.toBlob(resolve, type, JPEG_QUALITY),
  );
  if (!picture) throw new Error("a frame could not be encoded");
  return new Uint8Array(await picture.arrayBuffer());
}

/** The bytes are kept as blobs, which a browser may move to disk. */
export function openFrames(context: CanvasRenderingContext2D, ending: Ending): Sink {
  const parts: { readonly zip: Zip; readonly pieces: Blob[]; files: number; bytes: number }[] = [];
  return {
    async add(frame) {
      const picture = await pictureOf(context, ending);
      const last = parts.at(-1);
      if (!last || last.files === MOST_PART_FILES || last.bytes > MOST_PART_BYTES) {
        const pieces: Blob[] = [];
        parts.push({
          zip: new Zip((_, piece) => pieces.push(new Blob([piece as BlobPart]))),
          pieces,
          files: 0,
          bytes: 0,
        });
      }
      const [part, file] = [parts[parts.length - 1], new ZipPassThrough(frameName(frame + 1, ending))];
      part.zip.add(file);
      file.push(picture, true);
      part.files++;
      part.bytes += picture.length;
    },
    async save() {
      for (const [index, { zip, pieces }] of parts.entries()) {
        zip.end();
        download(nameWith(parts.length > 1 ? ` frames ${index + 1}.zip` : " frames.zip"), new Blob(pieces));
      }
    },
    discard: async () => void parts.splice(0),
  };
}

export const isVideo = (ending: Ending): ending is ".mp4" | ".webm" =>
  ending === ".mp4" || ending === ".webm";
