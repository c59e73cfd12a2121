import type { Hasher } from "../base/hash.ts";
import { distance, dot, toLocal, type Vector } from "../base/vector.ts";
import { readEntity } from "../scene/entities.ts";
import type { Entity } from "../scene/kinds/index.ts";
import { isJoint, JOINT_KINDS, type Joint } from "../scene/kinds/joints.ts";
import { isShape, SHAPE_KINDS, type Shape } from "../scene/kinds/shapes.ts";
import { type Json, saveNumber } from "../scene/property.ts";
import type { Settings } from "../scene/settings.ts";
import { massOf, shapeContains } from "../scene/shape-geometry.ts";
import type { Part } from "../solvers/rigid/body.ts";
import type { PartState } from "../solvers/rigid/body-states.ts";
import { type RigidSnapshot, RigidSolver } from "../solvers/rigid/solver.ts";
import type { Structure } from "../solvers/rigid/structure.ts";
import type { Matter, Totals } from "./matter.ts";
import { PLACE_NUMBERS, type RigidPicture } from "./rigid-picture.ts";

/** The ground plane is a setting, so it takes an id that no entity can have. */
export const GROUND_ID = -1;

/** With no bounce of its own, it leaves each shape its own restitution. */
const GROUND = readEntity({ kind: "plane", restitution: 0, layers: -1 }, GROUND_ID, () => {}) as Shape;

export class RigidMatter implements Matter<RigidSnapshot, RigidPicture> {
  readonly kinds = [...SHAPE_KINDS, ...JOINT_KINDS];
  private readonly layouts = new WeakMap<Structure, readonly (Shape | Joint)[]>();

  constructor(readonly solver: RigidSolver) {}

  apply(put: readonly Entity[], removed: readonly number[]): void {
    this.solver.apply({ shapes: put.filter(isShape), joints: put.filter(isJoint), removed });
  }

  configure({ gravity, groundPlane }: Settings): void {
    this.solver.setGravity(gravity);
    if (groundPlane === this.solver.structure.shapes.has(GROUND_ID)) return;
    this.apply(groundPlane ? [GROUND] : [], groundPlane ? [] : [GROUND_ID]);
  }

  private stateOf(id: number): PartState {
    return this.solver.states.ofPart(this.solver.structure.parts.get(id) as Part);
  }

  read(entity: Entity): Entity {
    return isShape(entity) ? { ...entity, ...this.stateOf(entity.id) } : entity;
  }

  report(entity: Entity): Record<string, Json> {
    if (isShape(entity)) return { ...this.stateOf(entity.id), mass: saveNumber(massOf(entity)) };
    const span = distance(...this.solver.anchorsOf(entity as Joint));
    return entity.kind === "spring" ? { length: span } : { gap: span };
  }

  /** K = ½·m·|v|² + ½·I·ω²      U = −m·g·x + ½·k·(|s| − L)² */
  addTotals(totals: Totals, { gravity }: Settings): void {
    const { states, structure } = this.solver;
    for (const body of structure.bodies.values()) {
      if (body.isStatic) continue;
      const { position, velocity, spin } = states.motion(body);
      totals.momentumX += body.mass * velocity[0];
      totals.momentumY += body.mass * velocity[1];
      totals.kinetic += (body.mass * dot(velocity, velocity) + body.inertia * spin * spin) / 2;
      totals.potential -= body.mass * dot(gravity, position);
    }
    for (const { joint } of structure.links.values()) {
      if (joint.kind !== "spring" || joint.stiffness === Infinity) continue;
      const stretch = distance(...this.solver.anchorsOf(joint)) - (joint.length ?? 0);
      totals.potential += (joint.stiffness * stretch * stretch) / 2;
    }
  }

  pick(point: Vector, tolerance: number): number | undefined {
    const shapeAt = (probe: Vector) =>
      this.layout().findLast(
        (item) => isShape(item) && shapeContains(item, toLocal(this.stateOf(item.id), probe)),
      );
    const [x, y] = point;
    const probes: Vector[] = [
      point,
      [x, y + tolerance],
      [x - tolerance, y],
      [x + tolerance, y],
      [x, y - tolerance],
    ];
    for (const probe of probes) {
      const shape = shapeAt(probe);
      if (shape) return shape.id;
    }
    return undefined;
  }

  grab(id: number, point: Vector): void {
    this.solver.grab(id, point);
  }

  get isHolding(): boolean {
    return this.solver.hand !== undefined;
  }

  drag(target: Vector): void {
    this.solver.drag(target);
  }

  release(): void {
    this.solver.release();
  }

  /** At equal depth, joints lie in front of shapes, and later entities in front of earlier ones. */
  private layout(): readonly (Shape | Joint)[] {
    const { structure } = this.solver;
    let layout = this.layouts.get(structure);
    if (!layout) {
      const items = [...structure.shapes.values(), ...structure.joints.values()];
      layout = items.filter(({ id }) => id !== GROUND_ID).sort((a, b) => a.depth - b.depth);
      this.layouts.set(structure, layout);
    }
    return layout;
  }

  draw(): RigidPicture {
    const { hand, states } = this.solver;
    const layout = this.layout();
    const places = new Float32Array(layout.length * PLACE_NUMBERS);
    layout.forEach((item, index) => {
      if (isShape(item)) {
        const { position, angle } = this.stateOf(item.id);
        places.set([position[0], position[1], angle], index * PLACE_NUMBERS);
      } else places.set(this.solver.anchorsOf(item).flat(), index * PLACE_NUMBERS);
    });
    return { layout, places, pull: hand && [states.toWorld(hand.body, hand.anchor), hand.target] };
  }

  hash(hasher: Hasher): void {
    this.solver.hash(hasher);
  }

  snapshot(previous?: RigidSnapshot): RigidSnapshot {
    return this.solver.snapshot(previous);
  }

  restore(snapshot: RigidSnapshot): void {
    this.solver.restore(snapshot);
  }
}

export async function createRigidMatter(): Promise<RigidMatter> {
  return new RigidMatter(await RigidSolver.create());
}
