import { type Canvas, createCanvas, loadImage } from "@napi-rs/canvas";
import { encodeBmp } from "../formats/picture/encode.ts";
import type { CanvasHost, Picture } from "../render/textures.ts";

/** The package follows the browser's interface under type names of its own. */
export const canvasHost: CanvasHost = {
  decode: async (file) => (await loadImage(Buffer.from(file))) as unknown as Picture,
  createContext: (width, height) =>
    createCanvas(width, height).getContext("2d") as unknown as CanvasRenderingContext2D,
};

const JPEG_QUALITY = 92;

export function encodePicture(context: CanvasRenderingContext2D, name: string): Uint8Array {
  const canvas = context.canvas as unknown as Canvas;
  if (/\.bmp$/i.test(name)) {
    const { width, height, data } = context.getImageData(0, 0, canvas.width, canvas.height);
    return encodeBmp({ width, height, rgba: new Uint8Array(data.buffer) });
  }
  return /\.png$/i.test(name) ? canvas.encodeSync("png") : canvas.encodeSync("jpeg", JPEG_QUALITY);
}
