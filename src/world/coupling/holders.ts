// The proxies of one step, as ends for constraint rows.
import { constants } from "#generated/coupling-kernel";
import { toLocal, type Vector } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { geometryOf, shapeContains } from "../../scene/shape-geometry.ts";
import type { Body, Part } from "../../solvers/rigid/body.ts";
import type { RigidSolver } from "../../solvers/rigid/solver.ts";
import type { CellField } from "./cell-field.ts";
import type { FaceRecord } from "./cell-kernel.ts";
import type { Holder } from "./rows.ts";
import type { ShapeProxies } from "./shape-proxies.ts";

interface Movable {
  readonly part: Part;
  readonly shape: Shape;
  readonly center: Vector;
  readonly reach: number;
}

export class Holders {
  private readonly known = new Map<Body, Holder>();
  private movable: Movable[] | undefined;
  private last: Movable | undefined;

  constructor(
    private readonly rigid: RigidSolver,
    private readonly shapes: ShapeProxies,
  ) {}

  get background(): Holder {
    return this.of(this.rigid.structure.background);
  }

  of(body: Body): Holder {
    let holder = this.known.get(body);
    if (!holder) {
      const [x, y] = this.rigid.states.motion(body).position;
      holder = { proxy: this.shapes.proxyOf(body), x, y };
      this.known.set(body, holder);
    }
    return holder;
  }

  /** What a face of cells rests on, and passes its load to. */
  under({ entity: { origin, cellSize } }: CellField, { column, footing }: FaceRecord): Holder {
    if (footing === constants.GROUNDED) return this.background;
    return this.at(origin[0] + (column + 0.5) * cellSize, origin[1] + (footing + 0.5) * cellSize);
  }

  /** The movable body at a point of the world, or else the background. */
  private at(x: number, y: number): Holder {
    // A heap's faces come one after another, and most stand on the same shape.
    if (!this.last || !this.covers(this.last, x, y)) {
      this.movable ??= this.listMovable();
      this.last = this.movable.find((each) => this.covers(each, x, y));
    }
    return this.last ? this.of(this.last.part.body) : this.background;
  }

  private covers({ part, shape, center, reach }: Movable, x: number, y: number): boolean {
    if (Math.abs(x - center[0]) > reach || Math.abs(y - center[1]) > reach) return false;
    return shapeContains(shape, toLocal(part.pose, this.rigid.states.toLocal(part.body, [x, y])));
  }

  private listMovable(): Movable[] {
    const { structure, states } = this.rigid;
    const movable: Movable[] = [];
    for (const part of structure.parts.values()) {
      if (part.body.isStatic) continue;
      const shape = structure.shapes.get(part.id) as Shape;
      const center = states.toWorld(part.body, part.pose.position);
      movable.push({ part, shape, center, reach: geometryOf(shape).reach });
    }
    return movable;
  }
}
