import type { LogicPicture } from "./logic-picture.ts";
import type { Matter } from "./matter.ts";

export type LogicMatter = Matter<undefined, LogicPicture>;

export async function createLogicMatter(_rigid: unknown): Promise<LogicMatter> {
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
