// The proxies of one step, as ends for bonds.
import { toLocal, type Vector } from "../../base/vector.ts";
import type { Shape } from "../../scene/kinds/shapes.ts";
import { geometryOf, shapeContains } from "../../scene/shape-geometry.ts";
import type { Body, Part } from "../../solvers/rigid/body.ts";
import type { RigidSolver } from "../../solvers/rigid/solver.ts";
import type { ShapeProxies } from "../shape-proxies.ts";
import type { Holder } from "./bonds.ts";

export class Holders {
  private readonly known = new Map<Body, Holder>();
  private movable:
    | { readonly part: Part; readonly shape: Shape; readonly center: Vector; readonly reach: number }[]
    | undefined;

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

  /** The movable body at a point of the world, or else the background. */
  at(x: number, y: number): Holder {
    const { structure, states } = this.rigid;
    this.movable ??= [...structure.parts.values()].flatMap((part) => {
      if (part.body.isStatic) return [];
      const shape = structure.shapes.get(part.id) as Shape;
      return {
        part,
        shape,
        center: states.toWorld(part.body, part.pose.position),
        reach: geometryOf(shape).reach,
      };
    });
    for (const { part, shape, center, reach } of this.movable) {
      if (Math.abs(x - center[0]) > reach || Math.abs(y - center[1]) > reach) continue;
      if (shapeContains(shape, toLocal(part.pose, states.toLocal(part.body, [x, y]))))
        return this.of(part.body);
    }
    return this.background;
  }
}
