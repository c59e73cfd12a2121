// Phun numbers every body, even one that only fixjoints hold together.
import { DisjointSets } from "../../base/disjoint-sets.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import { isJoint } from "../../scene/kinds/joints.ts";
import { isShape, type Shape } from "../../scene/kinds/shapes.ts";
import { massOf } from "../../scene/shape-geometry.ts";
import { type GlueGroup, glueGroups } from "../../solvers/rigid/glue.ts";

/** What a file says about a shape's body. The number 0 is the background. */
export interface BodyClaim {
  readonly body: number | undefined;
  readonly isGlued: boolean;
}

/** Gives shapes only the glue that their fixjoints do not explain, so that removing a fixjoint frees what it held. */
export function withGlue(entities: readonly Entity[], claims: ReadonlyMap<number, BodyClaim>): Shape[] {
  const shapes = entities.filter(isShape);
  const slots = new Map<number | null, number>(shapes.map(({ id }, index) => [id, index + 1]));
  const slotOf = (id: number | null): number => slots.get(id) ?? 0;
  const sets = new DisjointSets(shapes.length + 1);
  const isStatic = ({ id, kind }: Shape): boolean =>
    claims.get(id)?.body === 0 && (kind === "plane" || claims.get(id)?.isGlued === true);
  for (const shape of shapes) if (isStatic(shape)) sets.join(slotOf(shape.id), 0);
  for (const entity of entities)
    if (entity.kind === "fixjoint") sets.join(slotOf(entity.a), slotOf(entity.b));

  // For each body number, the first shape in each of the clumps that fixjoints make.
  const clumps = new Map<number | undefined, Map<number, number>>();
  for (const { id } of shapes) {
    const [body, clump] = [claims.get(id)?.body, sets.find(slotOf(id))];
    if (!clumps.has(body)) clumps.set(body, new Map());
    if (!clumps.get(body)?.has(clump)) clumps.get(body)?.set(clump, id);
  }
  return shapes.map((shape) => {
    const [body, clump] = [claims.get(shape.id)?.body, sets.find(slotOf(shape.id))];
    const firsts = clumps.get(body) ?? new Map();
    const isFirst = firsts.get(clump) === shape.id;
    if (body === 0)
      return {
        ...shape,
        static: shape.kind !== "plane" && (isStatic(shape) || (isFirst && clump !== sets.find(0))),
      };
    return body !== undefined && isFirst && firsts.size > 1 ? { ...shape, body } : shape;
  });
}

export const bodiesOf = (entities: readonly Entity[]): GlueGroup[] =>
  glueGroups(entities.filter(isShape), entities.filter(isJoint));

/** Gives m₁·m₂/(m₁ + m₂) for the whole bodies of two shapes, or 1 kg if neither can move. */
export function reducedMasses(entities: readonly Entity[]): (a: number | null, b: number | null) => number {
  const masses = new Map(entities.filter(isShape).map((shape) => [shape.id, massOf(shape)]));
  const inverses = new Map<number | null, number>();
  for (const { ids, isStatic } of bodiesOf(entities)) {
    const mass = ids.reduce((sum, id) => sum + (masses.get(id) ?? 0), 0);
    for (const id of isStatic ? [] : ids) inverses.set(id, 1 / mass);
  }
  return (a, b) => 1 / ((inverses.get(a) ?? 0) + (inverses.get(b) ?? 0) || 1);
}
