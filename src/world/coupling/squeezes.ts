// A light shape that vertices or masses press against something else cannot pass their load on: it trembles, and they
// sink into it. So while that lasts, its mass is scaled up, though not its weight.
import { hypot } from "../../base/math.ts";
import { distance, type Vector } from "../../base/vector.ts";
import type { Body } from "../../solvers/rigid/body.ts";
import type { ProxyRecord } from "../../solvers/vertices/proxies.ts";

/** m/s². It is given so much mass that the squeeze, acting alone, would cause no more. */
const MOST_SQUEEZE = 300;
/** The mass follows the squeeze within this many seconds. Any faster, and the load would bob, and a blow would lose momentum. */
const FOLLOWING_SECONDS = 0.5;
/** A grip adds no more than this share of the mass of the vertices that grip. With more, the body would carry them off. */
const GRIPPED_SHARE = 0.25;
/** Two bodies that lie flat on each other share their load between this many contacts. */
const CONTACTS_PER_FACE = 2;

/** Kilograms, by the id of each such body's first shape. */
export type SqueezedMasses = ReadonlyMap<number, number>;

/** Holds the masses for one step, and finds those for the next. */
export class Squeezes {
  readonly next = new Map<number, number>();

  constructor(
    private readonly masses: SqueezedMasses,
    private readonly seconds: number,
  ) {}

  /** Kilograms, or 0 if it is not squeezed. */
  massOf(body: Body): number {
    return this.masses.size === 0 || body.isStatic ? 0 : (this.masses.get(body.parts[0].id) ?? 0);
  }

  /** Kilograms, for what bears a body with so many newtons at one contact. */
  massUnder(body: Body, force: number): number {
    return Math.min(this.massOf(body), (CONTACTS_PER_FACE * force) / MOST_SQUEEZE);
  }

  /**
   * What pressed a body and did not speed it up has squeezed it. It has passed some of that on, and the rest is a grip:
   *   F_passed = (|ΣJ| − m·|Δv|)/Δt      F_grip = (Σ|J| − |ΣJ|)/Δt
   */
  follow(body: Body, proxy: ProxyRecord, startVelocity: Vector): void {
    const gain = distance([proxy.velocityX, proxy.velocityY], startVelocity) / proxy.inverseMass;
    const net = Math.min(hypot(proxy.impulseX, proxy.impulseY), proxy.pressing);
    const forGrip = Math.min((proxy.pressing - net) / MOST_SQUEEZE, GRIPPED_SHARE * proxy.pressers);
    const wanted = (Math.max(net - gain, 0) / MOST_SQUEEZE + forGrip) / this.seconds;
    const before = this.massOf(body) || body.mass;
    const mass = before + (wanted - before) * Math.min(this.seconds / FOLLOWING_SECONDS, 1);
    if (mass > body.mass) this.next.set(body.parts[0].id, mass);
  }
}
