// The masses of spring models in the coupled solve. A model first advances as if it were alone. Each mass that
// meets something then makes the same move again as a disc, with the mean acceleration that its springs gave it.
// That would wind up stiff springs, which answer a blow within the step. So a stiff model is copied whole, springs and all.
import { type Bounds, overlap } from "../../base/bounds.ts";
import { distance, length, ORIGIN, scale, subtract, type Vector } from "../../base/vector.ts";
import type { SpringModel } from "../../scene/kinds/spring-model.ts";
import { type Disc, RUNAWAY_SPEED, type SpringSolver } from "../../solvers/springs/solver.ts";
import { followsXSpringies } from "../../solvers/springs/stability.ts";
import { type PackedPiece, packDisc } from "../../solvers/vertices/pieces.ts";
import type { Proxies } from "../../solvers/vertices/proxies.ts";
import { type Holder, type Rows, rowKey } from "./rows.ts";

/** That of a default shape. */
export const MASS_FRICTION = 0.5;

/** A mass as the step began. */
export interface Mass extends Disc {
  readonly solver: SpringSolver;
  /** Its number in the model, and its place there. */
  readonly id: number;
  readonly index: number;
  /** Kilograms: of all its model's masses. */
  readonly modelMass: number;
  /** What the model alone made of its velocity. */
  freeVelocity: Vector;
  /** Metres that it may move in the step. */
  travel: number;
  /** m/s² from all but its springs, if its model is stiff. */
  readonly outerAcceleration: Vector | undefined;
}

/** m/s in one step. A model from XSpringies in which a mass gains more is blowing up, and touches nothing while it does. */
const WILDEST_CHANGE = 200;

export function listMasses(solvers: Iterable<SpringSolver>, seconds: number, gravity: Vector): Mass[] {
  const masses: Mass[] = [];
  for (const solver of solvers) {
    const outer = solver.isStiffOver(seconds) ? solver.outerAccelerations(seconds, gravity) : undefined;
    const modelMass =
      solver.model.masses.reduce((sum, mass) => sum + mass, 0) * solver.model.kilogramsPerUnit;
    for (let index = 0; index < solver.count; index++) {
      const { position, velocity, mass, radius } = solver.disc(index);
      const id = solver.model.massIds[index];
      masses.push({
        position,
        velocity,
        mass,
        radius,
        solver,
        id,
        index,
        modelMass,
        freeVelocity: ORIGIN,
        travel: 0,
        outerAcceleration: outer?.[index],
      });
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
  private byModel: Map<number | null, Map<number, Mass>> | undefined;

  /** Make it once the models have advanced, from the masses as they were before. */
  constructor(
    before: readonly Mass[],
    private readonly proxies: Proxies,
    private readonly seconds: number,
  ) {
    const wild = new Set<SpringSolver>();
    for (const mass of before) {
      const { solver, id, velocity } = mass;
      // A mass that has blown up is gone, and those after it have moved down.
      const isInPlace = solver.model.massIds[mass.index] === id;
      if (isInPlace) mass.freeVelocity = solver.disc(mass.index).velocity;
      const speed = Math.max(length(velocity), length(mass.freeVelocity));
      mass.travel = speed * seconds;
      const gain = followsXSpringies(solver.model) ? length(mass.freeVelocity) - length(velocity) : 0;
      const isTame = speed < RUNAWAY_SPEED && gain < WILDEST_CHANGE;
      if (!isInPlace || !isTame) wild.add(solver);
    }
    this.all = wild.size > 0 ? before.filter(({ solver }) => !wild.has(solver)) : before;
  }

  find(model: number | null, id: number): Mass | undefined {
    if (!this.byModel) {
      this.byModel = new Map();
      for (const mass of this.all) {
        const { id: owner } = mass.solver.model;
        if (!this.byModel.get(owner)?.set(mass.id, mass)) this.byModel.set(owner, new Map([[mass.id, mass]]));
      }
    }
    return this.byModel.get(model)?.get(id);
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
    [proxy.accelerationX, proxy.accelerationY] =
      mass.outerAcceleration ?? scale(subtract(freeVelocity, velocity), 1 / this.seconds);
    proxy.inverseMass = 1 / mass.mass;
    return holder;
  }

  /** For this step, a mass has at least this much inertia, and the same forces on it. */
  scaleMass(mass: Mass, kilograms: number): void {
    const proxy = this.proxies.at(this.holderOf(mass).proxy);
    const share = 1 / (kilograms * proxy.inverseMass);
    if (!(share < 1)) return;
    proxy.inverseMass *= share;
    proxy.accelerationX *= share;
    proxy.accelerationY *= share;
  }

  /** Lets vertices and water meet the masses that lie within their bounds. */
  addDiscsWithin(bounds: Bounds): void {
    for (const mass of this.all) {
      const [[x, y], reach] = [mass.position, mass.radius + mass.travel];
      const own: Bounds = [x - reach, y - reach, x + reach, y + reach];
      if (!overlap(bounds, own)) continue;
      this.proxies.noteSpeed(own, mass.velocity, distance(mass.velocity, mass.freeVelocity));
      this.proxies.addPiece(this.holderOf(mass).proxy, pieceOf(mass));
    }
  }

  /** Copies the springs, and the other masses, of each stiff model that has a proxy. */
  copyStiffModels(rows: Rows): void {
    for (const [first, { solver, index, outerAcceleration }] of this.all.entries()) {
      if (index > 0 || !outerAcceleration) continue;
      const masses = this.all.slice(first, first + solver.count);
      if (!masses.some((mass) => this.holders.has(mass))) continue;
      const holders = masses.map((mass) => this.holderOf(mass));
      const { id, restLengths } = solver.model;
      for (let spring = 0; spring < restLengths.length; spring++) {
        const { a, b, length: restLength, stiffness, damping } = solver.spring(spring);
        const [x, y] = masses[a].position;
        const farPoint = masses[b].position;
        const span = distance(masses[a].position, farPoint);
        if (span === 0) continue;
        rows.add(id, holders[a], holders[b], {
          key: rowKey(0, id, spring),
          x,
          y,
          farPoint,
          normalX: (farPoint[0] - x) / span,
          normalY: (farPoint[1] - y) / span,
          gap: span - restLength,
          stiffness,
          damping,
          isJoint: true,
          isOwn: true,
          sort: "spring",
        });
      }
    }
  }

  /** A mass that nothing has pushed stays exactly where its own solver put it. A stiff model is pushed as a whole. */
  applyMoves(): void {
    const isPushed = ({ proxy }: Holder): boolean => {
      const { impulseX, impulseY } = this.proxies.at(proxy);
      return impulseX !== 0 || impulseY !== 0;
    };
    const pushedModels = new Set<SpringSolver>();
    for (const [mass, holder] of this.holders)
      if (mass.mass < Infinity && isPushed(holder)) pushedModels.add(mass.solver);
    for (const [{ solver, index, mass, outerAcceleration }, holder] of this.holders) {
      if (mass === Infinity || !(outerAcceleration ? pushedModels.has(solver) : isPushed(holder))) continue;
      const { movedX, movedY, velocityX, velocityY } = this.proxies.at(holder.proxy);
      // What ran away is about to be removed, and must not take the mass with it.
      if (!Number.isFinite(movedX + movedY + velocityX + velocityY)) continue;
      solver.place(index, [holder.x + movedX, holder.y + movedY], [velocityX, velocityY]);
    }
  }
}
