// The masses of spring models in the coupled solve. A model first advances as if it were alone. Each mass that
// meets something then makes the same move again as a disc, with the mean acceleration that its springs gave it.
import { type Bounds, overlap } from "../../base/bounds.ts";
import { length, ORIGIN, type Vector } from "../../base/vector.ts";
import type { SpringModel } from "../../scene/kinds/spring-model.ts";
import type { Disc, SpringSolver } from "../../solvers/springs/solver.ts";
import { type PackedPiece, packDisc } from "../../solvers/vertices/pieces.ts";
import type { Proxies } from "../../solvers/vertices/proxies.ts";
import type { Holder } from "./rows.ts";

/** That of a default shape. */
export const MASS_FRICTION = 0.5;

/** A mass as the step began. */
export interface Mass extends Disc {
  readonly solver: SpringSolver;
  /** Its number in the model, and its place there. */
  readonly id: number;
  index: number;
  /** What the model alone made of its velocity. */
  freeVelocity: Vector;
  /** Metres that it may move in the step. */
  travel: number;
}

export function listMasses(solvers: Iterable<SpringSolver>): Mass[] {
  const masses: Mass[] = [];
  for (const solver of solvers) {
    for (let index = 0; index < solver.count; index++) {
      const { position, velocity, mass, radius } = solver.disc(index);
      const id = solver.model.massIds[index];
      masses.push({ position, velocity, mass, radius, solver, id, index, freeVelocity: ORIGIN, travel: 0 });
    }
  }
  return masses;
}

const packedModels = new WeakMap<SpringModel, Map<number, PackedPiece>>();

/** Masses of one model and one size share a piece. */
function pieceOf({ solver: { model }, radius }: Mass): PackedPiece {
  let byRadius = packedModels.get(model);
  if (!byRadius) {
    byRadius = new Map();
    packedModels.set(model, byRadius);
  }
  let piece = byRadius.get(radius);
  if (!piece) {
    const { id, layers, collideWater } = model;
    piece = packDisc(ORIGIN, radius, { id, layers, collideWater, friction: MASS_FRICTION });
    byRadius.set(radius, piece);
  }
  return piece;
}

export class MassProxies {
  readonly all: readonly Mass[];
  readonly holders = new Map<Mass, Holder>();

  /** Make it once the models have advanced, from the masses as they were before. */
  constructor(
    before: readonly Mass[],
    private readonly proxies: Proxies,
    private readonly seconds: number,
  ) {
    this.all = before.filter((mass) => {
      const { solver, id } = mass;
      // A mass that has blown up is gone, and those after it have moved down.
      if (solver.model.massIds[mass.index] !== id) mass.index = solver.model.massIds.indexOf(id);
      if (mass.index < 0) return false;
      mass.freeVelocity = solver.disc(mass.index).velocity;
      mass.travel = Math.max(length(mass.velocity), length(mass.freeVelocity)) * seconds;
      return Number.isFinite(mass.travel);
    });
  }

  find(model: number | null, id: number): Mass | undefined {
    return this.all.find((mass) => mass.id === id && mass.solver.model.id === model);
  }

  holderOf(mass: Mass): Holder {
    let holder = this.holders.get(mass);
    if (holder) return holder;
    const { position, velocity, freeVelocity } = mass;
    holder = { proxy: this.proxies.add(), x: position[0], y: position[1] };
    this.holders.set(mass, holder);
    const proxy = this.proxies.at(holder.proxy);
    [proxy.x, proxy.y] = position;
    [proxy.velocityX, proxy.velocityY] = velocity;
    proxy.cosine = 1;
    proxy.accelerationX = (freeVelocity[0] - velocity[0]) / this.seconds;
    proxy.accelerationY = (freeVelocity[1] - velocity[1]) / this.seconds;
    proxy.inverseMass = 1 / mass.mass;
    return holder;
  }

  /** Lets vertices and water meet the masses that lie within their bounds. */
  addDiscsWithin(bounds: Bounds): void {
    for (const mass of this.all) {
      const [[x, y], reach] = [mass.position, mass.radius + mass.travel];
      if (!overlap(bounds, [x - reach, y - reach, x + reach, y + reach])) continue;
      this.proxies.noteSpeed(mass.travel / this.seconds);
      this.proxies.addPiece(this.holderOf(mass).proxy, pieceOf(mass));
    }
  }

  /** A mass that nothing has pushed stays exactly where its own solver put it. */
  applyMoves(): void {
    for (const [{ solver, index, mass }, { proxy: number, x, y }] of this.holders) {
      const proxy = this.proxies.at(number);
      if (mass === Infinity || (proxy.impulseX === 0 && proxy.impulseY === 0)) continue;
      solver.place(index, [x + proxy.movedX, y + proxy.movedY], [proxy.velocityX, proxy.velocityY]);
    }
  }
}
