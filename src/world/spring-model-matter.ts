import type { Matter } from "./matter.ts";
import type { SpringModelPicture } from "./spring-model-picture.ts";

export type SpringModelMatter = Matter<undefined, SpringModelPicture>;

export async function createSpringModelMatter(_threads: number): Promise<SpringModelMatter> {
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
