import type { Editable } from "../../scene/change.ts";
import type { Edit } from "../../scene/edits.ts";

/** Gathers the parts of one `revise` edit. */
export class Revision {
  private readonly put = new Map<number, object>();
  private readonly added: object[] = [];

  constructor(private readonly world: Editable) {}

  set(id: number, values: object): void {
    this.put.set(id, { ...this.put.get(id), ...values, id });
  }

  /** Returns the id that the entity will get. */
  add(entity: object): number {
    const id = this.world.nextId + this.added.length;
    this.added.push({ ...entity, id });
    return id;
  }

  /** Gives `undefined` if nothing would change. */
  finish(): Edit | undefined {
    if (this.put.size + this.added.length === 0) return undefined;
    return { type: "revise", put: [...this.put.values()], add: this.added };
  }
}
