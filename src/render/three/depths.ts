import { isShape } from "../../scene/kinds/shapes.ts";
import type { Frame } from "../../world/frame.ts";

/** Where something lies along z, in metres. */
export interface Slab {
  readonly middle: number;
  readonly thickness: number;
}

/** The share of a layer's depth that is left empty, so that layers can be told apart. */
const GAP = 0.2;

/** Gives each collision layer a depth, the first in front. Things that can touch then always share a depth. */
export class Depths {
  /** One bit each. A layer gets a place only if it is the first of something, or there could be 32 places. */
  private readonly places: number[];

  constructor(
    frame: Frame,
    readonly spacing: number,
  ) {
    const masks = [
      ...frame.rigid.layout.filter(isShape),
      ...frame.vertices.layout.objects,
      ...frame.springModels.layout.map(({ model }) => model),
    ].map(({ layers }) => (layers & -layers) >>> 0);
    this.places = [...new Set(masks)].filter(Boolean).sort((a, b) => a - b);
  }

  of(layers: number): Slab {
    const first = Math.max(
      0,
      this.places.findIndex((bit) => bit & layers),
    );
    const last = Math.max(
      0,
      this.places.findLastIndex((bit) => bit & layers),
    );
    const front = Math.max(0, this.places.length - 1) / 2;
    return {
      middle: (front - (first + last) / 2) * this.spacing,
      thickness: (last - first + 1 - GAP) * this.spacing,
    };
  }

  get whole(): Slab {
    return this.of(-1);
  }
}
