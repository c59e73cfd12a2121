// Parts things that have been put in each other, such as a jelly drawn across a wall. Each contact pushes toward the nearest
// surface, so those of such a tangle cancel out. It is given one way out instead, along which all of them then push.
// Only an edit starts one. What a blow or a load has driven in stays, for pushing that out would be a source of energy.
import { constants } from "#generated/vertices-kernel";
import { grown } from "../../../base/bounds.ts";
import type { Hasher } from "../../../base/hash.ts";
import { length } from "../../../base/vector.ts";
import { gravityOf, type Settings, stepSeconds } from "../../../scene/settings.ts";
import { ownerOf } from "../../../solvers/vertices/arrangement.ts";
import { keyOfEntity, type Overlap } from "../../../solvers/vertices/tangle-table.ts";
import type { StepContext } from "../../context.ts";
import type { Matters } from "../../matter/matters.ts";
import type { Stateful } from "../../system.ts";
import type { CellField } from "../cell-field.ts";
import { Forms, type Thing } from "./forms.ts";
import { isNailedIn } from "./nails.ts";
import { type Contacts, directionOf, followTangle, mostForceOf, startTangle, type Tangle } from "./tangle.ts";

/** Metres around a tangle's contacts, within which others may block its way in the next step. */
const MARGIN = 0.2;

/** The entities that edits have placed since the last step. */
interface Placed {
  readonly ids: readonly number[];
  readonly earlier: Placed | undefined;
}

interface Snapshot {
  readonly all: readonly Tangle[];
  readonly placed: Placed | undefined;
}

export class Tangles implements Stateful<Snapshot> {
  private all: readonly Tangle[] = [];
  private placed: Placed | undefined;

  constructor(private readonly matters: Matters) {}

  notePlaced(ids: readonly number[]): void {
    if (ids.length > 0) this.placed = { ids, earlier: this.placed };
  }

  /** For a step in which no two things can meet. */
  clear(): void {
    if (this.all.length > 0) this.all = [];
    this.placed = undefined;
  }

  /** Call it before the contacts of a step are found. */
  beginStep(settings: Settings): void {
    if (this.all.length === 0 && !this.placed) return;
    const table = this.matters.vertices.solver.tangles;
    table.open();
    const gravity = length(gravityOf(settings));
    this.all = this.all.filter((tangle) => {
      const first = this.keyOf(tangle.first);
      const second = this.keyOf(tangle.second);
      if (first === undefined || second === undefined) return false;
      return table.add(first, second, {
        way: directionOf(tangle),
        bounds: grown(tangle.contacts.bounds, MARGIN),
        mostForce: mostForceOf(tangle, gravity),
        isNudge: tangle.isNudge,
      });
    });
  }

  /** Call it once everything has moved, and before any edit. */
  endStep(fields: readonly CellField[], context: StepContext): void {
    const { rigid, vertices } = this.matters;
    const table = vertices.solver.tangles;
    if (!table.isOpen) return;
    const overlaps = table.close();
    const forms = new Forms(this.matters, fields);
    const seconds = stepSeconds(context.settings);
    const old = this.all.flatMap(
      (tangle, index) => followTangle(tangle, this.contactsOf(overlaps[index]), seconds, forms) ?? [],
    );

    const placed = new Set<number>();
    for (let each = this.placed; each; each = each.earlier) for (const id of each.ids) placed.add(id);
    const found = overlaps.slice(this.all.length).flatMap((overlap) => {
      const first = this.thingOf(overlap.first);
      const second = this.thingOf(overlap.second);
      if (!placed.has(first.id) && !placed.has(second.id)) return [];
      if (isNailedIn(first.id, forms.of(first), forms.of(second), rigid.solver, context)) return [];
      return startTangle(first, second, this.contactsOf(overlap), forms) ?? [];
    });
    this.all = [...old, ...found];
    this.placed = undefined;
  }

  /** A vertex's contacts are found in each pass, and all others once in a step. */
  private contactsOf({ first, bounds, count, support }: Overlap): Contacts {
    const passes = first < constants.FIRST_OWNER ? this.matters.vertices.solver.passes : 1;
    return { bounds, count: count / passes, support: support / passes };
  }

  /** Its name in the kernel, unless it is gone. */
  private keyOf({ id, vertex }: Thing): number | undefined {
    const { rigid, springModels, sand, vertices } = this.matters;
    if (vertex === undefined) {
      const isThere =
        rigid.solver.structure.parts.has(id) || springModels.solvers.has(id) || sand.grids.has(id);
      return isThere ? keyOfEntity(id) : undefined;
    }
    const placement = vertices.solver.status.arrangement.placements.get(id);
    return placement && vertex < placement.vertexCount
      ? vertices.solver.components[placement.firstVertex + vertex]
      : undefined;
  }

  private thingOf(key: number): Thing {
    if (key >= constants.FIRST_OWNER) return { id: (key - constants.FIRST_OWNER) | 0 };
    const { object, firstVertex } = ownerOf(this.matters.vertices.solver.status.arrangement, key);
    return { id: object.id, vertex: key - firstVertex };
  }

  hash(hasher: Hasher): void {
    for (const { way, idleReviews, load, isNudge } of this.all)
      hasher.numbers([way.direction, idleReviews, load, Number(isNudge)]);
  }

  snapshot(): Snapshot {
    return { all: this.all, placed: this.placed };
  }

  restore({ all, placed }: Snapshot): void {
    this.all = all;
    this.placed = placed;
  }
}
