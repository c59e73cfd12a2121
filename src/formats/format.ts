import type { Scene, Warn } from "../scene/scene.ts";

import type { PictureOptions } from "./picture/build.ts";

export interface ReadOptions {
  /** How a picture becomes bodies. */
  readonly picture?: PictureOptions | undefined;
}

export interface Format {
  /** As `jostle info` prints it. */
  readonly name: string;
  /** For a user, such as "a Phun or Algodoo scene". */
  readonly description: string;
  /** For file pickers. Files are recognised by content, never by these. */
  readonly endings: readonly string[];
  /** `start` is the file's first 64 kB as text. */
  recognizes(bytes: Uint8Array, start: string): boolean;
  /** Throws an `InputError` for a file that cannot be used at all. */
  read(bytes: Uint8Array, warn: Warn, options?: ReadOptions): Scene;
  /** By file ending, such as ".jostle". */
  readonly writers?: Readonly<Record<string, (scene: Scene, warn: Warn) => Uint8Array>>;
}
