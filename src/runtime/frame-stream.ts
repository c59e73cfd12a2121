// Frames cross from a worker many times a second. A layout is sent only when it is not the one sent last, and of
// one that is a list, only the items that are new.
import type { Frame } from "../world/frame.ts";

type Parts = Record<string, unknown>;
type WithLayout = { readonly layout?: unknown };

/** For each item, its place in the last list, or −1 for the next of `fresh`. */
interface ListPatch {
  readonly places: Int32Array;
  readonly fresh: readonly unknown[];
}

const hasLayout = (part: unknown): part is WithLayout =>
  typeof part === "object" && part !== null && "layout" in part;

const layoutOf = (part: unknown): unknown => (hasLayout(part) ? part.layout : undefined);

function patchFor(list: readonly unknown[], last: readonly unknown[]): ListPatch {
  const placeOf = new Map(last.map((item, place) => [item, place]));
  const places = Int32Array.from(list, (item) => placeOf.get(item) ?? -1);
  return { places, fresh: list.filter((_, index) => places[index] < 0) };
}

function patched(last: readonly unknown[], { places, fresh }: ListPatch): unknown[] {
  let next = 0;
  return Array.from(places, (place) => (place < 0 ? fresh[next++] : last[place]));
}

/** A frame whose repeated layouts are `undefined`, and whose changed lists are patches. */
export type ThinFrame = Readonly<Parts>;

export class FrameSender {
  private last: Parts = {};

  thin(frame: Frame): ThinFrame {
    const parts = Object.entries(frame).map(([name, part]) => {
      if (!hasLayout(part)) return [name, part];
      const [layout, last] = [part.layout, layoutOf(this.last[name])];
      if (layout === last) return [name, { ...part, layout: undefined }];
      return [
        name,
        Array.isArray(layout) && Array.isArray(last)
          ? { ...part, layout: undefined, patch: patchFor(layout, last) }
          : part,
      ];
    });
    this.last = { ...frame };
    return Object.fromEntries(parts);
  }
}

export class FrameReceiver {
  private last: Parts = {};

  complete(frame: ThinFrame): Frame {
    const parts = Object.entries(frame).map(([name, part]) => {
      if (!hasLayout(part) || part.layout !== undefined) return [name, part];
      const { patch, ...rest } = part as { patch?: ListPatch };
      const last = layoutOf(this.last[name]);
      return [name, { ...rest, layout: patch ? patched(last as unknown[], patch) : last }];
    });
    this.last = Object.fromEntries(parts);
    return this.last as unknown as Frame;
  }
}
