// Frames cross from a worker many times a second. A layout is sent only when it is not the one sent last.
import type { Frame } from "../world/frame.ts";

type Parts = Record<string, unknown>;
type WithLayout = { readonly layout?: unknown };

const hasLayout = (part: unknown): part is WithLayout =>
  typeof part === "object" && part !== null && "layout" in part;

/** A frame whose repeated layouts are `undefined`. */
export type ThinFrame = Readonly<Parts>;

export class FrameSender {
  private last: Parts = {};

  thin(frame: Frame): ThinFrame {
    const parts = Object.entries(frame).map(([name, part]) => {
      const isRepeat = hasLayout(part) && part.layout === (this.last[name] as WithLayout | undefined)?.layout;
      return [name, isRepeat ? { ...part, layout: undefined } : part];
    });
    this.last = { ...frame };
    return Object.fromEntries(parts);
  }
}

export class FrameReceiver {
  private last: Parts = {};

  complete(frame: ThinFrame): Frame {
    const parts = Object.entries(frame).map(([name, part]) => {
      const isRepeat = hasLayout(part) && part.layout === undefined;
      return [name, isRepeat ? { ...part, layout: (this.last[name] as WithLayout).layout } : part];
    });
    this.last = Object.fromEntries(parts);
    return this.last as unknown as Frame;
  }
}
