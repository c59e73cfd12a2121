import type { Edit, Editable } from "../../scene/edits.ts";
import { type Divided, type Division, followVertices } from "./vertex-parts.ts";

/** Gathers the parts of one `revise` edit. */
export class Revision {
  private readonly put = new Map<number, object>();
  private readonly added: object[] = [];
  private readonly removed: number[] = [];
  private readonly divided = new Map<number, Divided>();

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

  remove(id: number): void {
    this.removed.push(id);
  }

  /** Replaces an entity with pieces, of which the first keeps its id. Returns their ids. */
  replace(id: number, [first, ...others]: readonly object[]): number[] {
    if (first) this.set(id, first);
    else this.remove(id);
    return first ? [id, ...others.map((piece) => this.add(piece))] : [];
  }

  divide(id: number, division: Division): void {
    this.divided.set(id, { division, ids: this.replace(id, division.pieces) });
  }

  /** Gives `undefined` if nothing would change. */
  finish(): Edit | undefined {
    for (const entity of this.divided.size > 0 ? this.world.declared() : []) {
      const moved = followVertices(entity, this.divided);
      if (!moved) this.remove(entity.id);
      else if (moved !== entity) this.set(entity.id, { ...moved, ...this.put.get(entity.id) });
    }
    // A constraint that has lost its vertex is still checked before it is removed, so it must not be put.
    for (const id of this.removed) this.put.delete(id);
    if (this.put.size + this.added.length + this.removed.length === 0) return undefined;
    return { type: "revise", put: [...this.put.values()], add: this.added, remove: this.removed };
  }
}
