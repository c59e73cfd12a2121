import type { Color } from "../scene/property.ts";
import type { Textures } from "../scene/scene.ts";
import { cssColor } from "./colors.ts";

export type Picture = CanvasImageSource & { readonly width: number; readonly height: number };

/** What differs between a browser's canvas and the command line's. */
export interface CanvasHost {
  decode(file: Uint8Array): Promise<Picture>;
  createContext(width: number, height: number): CanvasRenderingContext2D;
}

/** Tinted copies that are kept. A script that cycles a colour would otherwise fill the memory with them. */
const MOST_TINTS = 256;

/** A scene's pictures, decoded, and tinted by the colours of the shapes that use them. */
export class TextureCache {
  private pictures = new Map<string, Picture>();
  private readonly tints = new Map<string, Picture>();

  constructor(readonly host: CanvasHost) {}

  /** Returns the names of the pictures that could not be decoded. Their shapes are drawn plain. */
  async load(textures: Textures): Promise<string[]> {
    const pictures = new Map<string, Picture>();
    const failed: string[] = [];
    for (const [name, file] of Object.entries(textures)) {
      await this.host.decode(file).then(
        (picture) => pictures.set(name, picture),
        () => failed.push(name),
      );
    }
    this.pictures = pictures;
    this.tints.clear();
    return failed;
  }

  tinted(name: string, [red, green, blue]: Color): Picture | undefined {
    const picture = this.pictures.get(name);
    if (!picture || (red === 1 && green === 1 && blue === 1)) return picture;
    const tint = cssColor([red, green, blue, 1]);
    const known = this.tints.get(tint + name);
    if (known) return known;
    const context = this.host.createContext(picture.width, picture.height);
    context.drawImage(picture, 0, 0);
    context.globalCompositeOperation = "multiply";
    context.fillStyle = tint;
    context.fillRect(0, 0, picture.width, picture.height);
    // Multiplying filled the clear parts too.
    context.globalCompositeOperation = "destination-in";
    context.drawImage(picture, 0, 0);
    if (this.tints.size >= MOST_TINTS) this.tints.clear();
    this.tints.set(tint + name, context.canvas);
    return context.canvas;
  }
}
