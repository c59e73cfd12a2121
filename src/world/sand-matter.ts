import type { Matter } from "./matter.ts";
import type { SandPicture } from "./sand-picture.ts";

export type SandMatter = Matter<undefined, SandPicture>;

export async function createSandMatter(_threads: number): Promise<SandMatter> {
  const nothing = (): undefined => undefined;
  return {
    kinds: [],
    apply: nothing,
    read: (entity) => entity,
    report: () => ({}),
    draw: nothing,
    hash: nothing,
    snapshot: nothing,
    restore: nothing,
  };
}
