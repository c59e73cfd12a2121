// Finds the form of each thing that may be tangled.
import { constants } from "#generated/vertices-kernel";
import { pointAt } from "../../../base/vector.ts";
import type { Shape } from "../../../scene/kinds/shapes.ts";
import type { Part } from "../../../solvers/rigid/body.ts";
import { type Placement, vertexMassOf } from "../../../solvers/vertices/arrangement.ts";
import type { Matters } from "../../matter/matters.ts";
import type { CellField } from "../cell-field.ts";
import { CellsForm } from "./cells-form.ts";
import { DiscsForm } from "./discs-form.ts";
import { type Disc, type Form, type Link, movable } from "./form.ts";
import { ShapeForm } from "./shape-form.ts";

/** A shape, a spring model, the solid cells of a grid, or all that links connect to one vertex of an object, which is counted from 0. */
export interface Thing {
  readonly id: number;
  readonly vertex?: number;
}

/** Those of a flat list of pairs that have a disc at both ends. */
function linksOf(pairs: ArrayLike<number>, discAt: (index: number) => Disc | undefined): Link[] {
  const links: Link[] = [];
  for (let index = 0; index < pairs.length; index += 2) {
    const from = discAt(pairs[index]);
    const to = from && discAt(pairs[index + 1]);
    if (from && to) links.push([from.position, to.position]);
  }
  return links;
}

/** It is valid until anything moves or is edited. */
export class Forms {
  private readonly ofEntities = new Map<number, Form>();
  private readonly ofComponents = new Map<number, Form>();
  private knownWorldMass: number | undefined;

  constructor(
    private readonly matters: Matters,
    private readonly fields: readonly CellField[],
  ) {}

  /** Kilograms: of all the shapes, vertices, water and masses that can move. */
  get worldMass(): number {
    if (this.knownWorldMass !== undefined) return this.knownWorldMass;
    const { rigid, vertices, springModels } = this.matters;
    let sum = 0;
    for (const { mass } of rigid.solver.structure.bodies.values()) sum += movable(mass);
    for (const { object, vertexCount } of vertices.solver.status.arrangement.ordered)
      sum += vertexCount * movable(vertexMassOf(object));
    for (const id of springModels.solvers.keys()) sum += this.of({ id }).mass;
    this.knownWorldMass = sum;
    return sum;
  }

  of({ id, vertex }: Thing): Form {
    if (vertex !== undefined) return this.ofVertex(id, vertex);
    let form = this.ofEntities.get(id);
    if (!form) {
      form = this.ofEntity(id);
      this.ofEntities.set(id, form);
    }
    return form;
  }

  private ofEntity(id: number): Form {
    const masses = this.matters.springModels.solvers.get(id);
    if (masses) {
      const discs = masses.discs();
      return new DiscsForm(discs, () => linksOf(masses.model.springs, (index) => discs[index]));
    }
    const field = this.fields.find(({ entity }) => entity.id === id);
    if (field) return new CellsForm(field);
    const { structure, states } = this.matters.rigid.solver;
    const part = structure.parts.get(id) as Part;
    const { position, angle } = states.ofPart(part);
    return new ShapeForm(structure.shapes.get(id) as Shape, position, angle, movable(part.body.mass));
  }

  private ofVertex(id: number, place: number): Form {
    const { solver } = this.matters.vertices;
    const { components, positions } = solver;
    const { object, firstVertex, vertexCount } = solver.status.arrangement.placements.get(id) as Placement;
    const component = components[firstVertex + place];
    let form = this.ofComponents.get(component);
    if (form) return form;
    // Water and heaps have many components, each of one vertex.
    const end = solver.isLinked(component) ? firstVertex + vertexCount : component + 1;
    const mass = vertexMassOf(object);
    const discs = new Map<number, Disc>();
    for (let vertex = component; vertex < end; vertex++)
      if (components[vertex] === component)
        discs.set(vertex - firstVertex, {
          position: pointAt(positions, vertex),
          radius: constants.RADIUS,
          mass,
        });
    const lists = object.kind === "vertexObject" && discs.size > 1 ? [object.rods, object.sticks] : [];
    form = new DiscsForm([...discs.values()], () =>
      lists.flatMap((pairs) => linksOf(pairs, (index) => discs.get(index))),
    );
    this.ofComponents.set(component, form);
    return form;
  }
}
