import type { Edit, Editable } from "../../scene/edits.ts";
import { isVertexConstraint } from "../../scene/kinds/vertex-constraints.ts";
import type { VertexObject } from "../../scene/kinds/vertex-object.ts";
import { type Relocation, relocated, splitObject } from "../../scene/vertex-parts.ts";
import { holdersOf } from "./links.ts";
import { GONE } from "./vertices.ts";

/** Gathers the parts of one `revise` edit. */
export class Revision {
  private readonly put = new Map<number, object>();
  private readonly added: object[] = [];
  private readonly removed: number[] = [];
  private readonly relocations = new Map<number, Relocation>();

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

  /** Replaces an object with the connected pieces of what is left of it. `places` are those of `partOf`. */
  split(rest: VertexObject, places?: Int32Array): void {
    let nextId = this.world.nextId + this.added.length;
    const [pieces, relocate] = splitObject(rest, () => nextId++);
    this.replace(rest.id, pieces);
    this.relocations.set(rest.id, (vertex) =>
      places?.[vertex] === GONE ? [GONE, 0] : relocate(places?.[vertex] ?? vertex),
    );
  }

  /** Gives `undefined` if nothing would change. */
  finish(): Edit | undefined {
    for (const moved of relocated([...this.world.declared()].filter(isVertexConstraint), this.relocations)) {
      if (holdersOf(moved).includes(GONE)) this.remove(moved.id);
      else this.set(moved.id, { ...moved, ...this.put.get(moved.id) });
    }
    // What is put is checked, and a joint that is on its way out may no longer be sound.
    for (const id of this.removed) this.put.delete(id);
    if (this.put.size + this.added.length + this.removed.length === 0) return undefined;
    return { type: "revise", put: [...this.put.values()], add: this.added, remove: this.removed };
  }
}
