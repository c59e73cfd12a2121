// Contacts and joints between proxies that only the coupling knows of; see kernels/vertices/rows.ts.

import { constants } from "#generated/vertices-kernel";
import { length, ORIGIN } from "../../base/vector.ts";
import { TOUCHING_GAP } from "../../solvers/vertices/contacts.ts";
import type { Proxies, RowRecord } from "../../solvers/vertices/proxies.ts";
import type { TangleTable } from "../../solvers/vertices/tangle-table.ts";
import { GROUND_ID } from "../matter/rigid/roster.ts";
import type { Meeting } from "./contact-ledger.ts";

/** One end of a row: a proxy, and the point of the world that is its centre of mass. */
export interface Holder {
  readonly proxy: number;
  readonly x: number;
  readonly y: number;
}

const SORTS = { axis: constants.ROW_AXIS, spring: constants.ROW_SPRING, rope: constants.ROW_ROPE };

/** The normal points from the first holder to the second. */
export interface Row {
  /** With the second holder's entity, this names the row from one step to the next. */
  readonly key: number;
  /** The entity that the second holder meets here. Joints, and a model's own walls, have none. */
  readonly other?: number;
  /** Metres from the point to the second holder's surface. */
  readonly radius?: number;
  readonly x: number;
  readonly y: number;
  /** Where it holds the second, if that is another point. */
  readonly farPoint?: readonly [number, number];
  readonly normalX: number;
  readonly normalY: number;
  readonly gap: number;
  readonly friction?: number;
  /** Newtons at which a contact yields. */
  readonly strength?: number;
  /** Newtons: the most with which it undoes an overlap. */
  readonly recoveryForce?: number;
  /** A spring or a wall of the masses' own model. */
  readonly isOwn?: boolean;
  /** How a joint from the first holder's centre follows its ends within the step. */
  readonly sort?: keyof typeof SORTS;
  /** It can pull as well as push. */
  readonly isJoint?: boolean;
  readonly stiffness?: number;
  readonly damping?: number;
}

/**
 * Names a contact by a part of the second holder's entity, the first one's entity, and a number within those two. Two
 * contacts may, very rarely, get the same key; one then merely starts from a poorer guess.
 */
export function rowKey(part: number, other: number, slot: number): number {
  return (Math.imul(Math.imul(part, 0x9e37_79b1) ^ other, 0x85eb_ca6b) + slot) & 0x3fff_ffff;
}

/** By entity and key: the force on the second holder, in the world's directions. Each step starts from the last one's. */
export type RowForces = ReadonlyMap<number, ReadonlyMap<number, readonly [number, number]>>;

/** The contacts of masses that an edit has put too deep, and that have not been clear since. Each is a hash of its entity and key. */
export type Embeddings = ReadonlySet<number>;

/** Metres: the gap that is undone at the speed with which a pressed vertex creeps out. */
const CREEPING_GAP = -0.003;
/** m/s². A mass creeps out with twice its model's weight at most. With more, a model that straddles a shape would wind itself up. */
const CREEPING_PUSH = 20;

/** Metres. Things that touch have not parted until they are this far apart, or rough cells would make them chatter. */
const PARTING_GAP = 0.01;

/** Metres. No load presses things this far into each other. */
const DEEP_OVERLAP = 0.005;
/** m/s²: the most with which a shallower overlap is undone. A body that is jammed would otherwise be pressed ever harder. */
const SHALLOW_PUSH_OUT = 600;

/** The constraint rows of one step. */
export class Rows {
  readonly embeddings = new Set<number>();
  /** What each contact would report if it touched, by its place among the constraint rows. */
  private readonly prospects = new Map<number, Omit<Meeting, "isTouching">>();
  private readonly added: { readonly id: number; readonly key: number }[] = [];

  constructor(
    private readonly proxies: Proxies,
    private readonly tangles: TangleTable,
    private readonly before: RowForces,
    private readonly embeddingsBefore: Embeddings,
    private readonly notesCollisions: boolean,
  ) {}

  get count(): number {
    return this.added.length;
  }

  /** Newtons that a row gave in the last step. */
  lastForce(id: number, key: number): number {
    return length(this.before.get(id)?.get(key) ?? ORIGIN);
  }

  /**
   * A mass's contact, as it is to undo its overlap. One that a blow or a load has pressed in creeps out, or each tremor
   * would press it deeper. One that was put there has only its gentle push; see kernels/vertices/overlaps.ts.
   */
  recovering(id: number, modelMass: number, row: Row): Row {
    const { key, gap, recoveryForce = Infinity, strength } = row;
    if (recoveryForce === Infinity) return row;
    const name = rowKey(key, id, 0);
    const force = this.lastForce(id, key);
    const mayBeEmbedded = this.embeddingsBefore.has(name) || (this.tangles.isOpen && force === 0);
    if (mayBeEmbedded && gap < -constants.TANGLED_OVERLAP) this.embeddings.add(name);
    else if (strength === Infinity && force > constants.LOADED * recoveryForce)
      return {
        ...row,
        gap: Math.max(gap, CREEPING_GAP),
        recoveryForce: Math.max(recoveryForce, CREEPING_PUSH * modelMass),
      };
    return row;
  }

  /** A contact, turned toward the way out if the two are tangled. Returns nothing if it is to be dropped. */
  steered(id: number, row: Row): Row | undefined {
    if (!this.tangles.isOpen || row.other === undefined) return row;
    const force = this.lastForce(id, row.key);
    const steering = this.tangles.steer(
      id,
      row.other,
      [row.x, row.y],
      [row.normalX, row.normalY],
      row.gap,
      force,
    );
    if (!steering) return row;
    const { mostForce, normal } = steering;
    if (!normal) return { ...row, recoveryForce: Math.max(row.recoveryForce ?? 0, mostForce) };
    if (mostForce === 0) return undefined;
    const push = { gap: constants.STEERED_GAP, friction: 0, strength: mostForce, recoveryForce: mostForce };
    return { ...row, ...push, normalX: normal[0], normalY: normal[1] };
  }

  add(id: number, a: Holder, b: Holder, row: Row): void {
    const { key, x, y, normalX, normalY, friction = 0, strength = Infinity } = row;
    this.proxies.at(a.proxy).isTouched = 1;
    this.proxies.at(b.proxy).isTouched = 1;
    const record = this.proxies.rowAt(this.proxies.addRow());
    const armX = (row.farPoint?.[0] ?? x) - b.x;
    const armY = (row.farPoint?.[1] ?? y) - b.y;
    record.a = a.proxy;
    record.b = b.proxy;
    record.normalX = normalX;
    record.normalY = normalY;
    record.leverA = (x - a.x) * normalY - (y - a.y) * normalX;
    record.tangentLeverA = (x - a.x) * normalX + (y - a.y) * normalY;
    record.leverB = armX * normalY - armY * normalX;
    record.tangentLeverB = armX * normalX + armY * normalY;
    record.gap = row.gap;
    record.leastForce = row.isJoint ? -Infinity : 0;
    record.mostForce = strength;
    record.recoveryForce =
      row.recoveryForce ?? (row.sort || row.isOwn ? Infinity : this.gentleForce(a, b, row.gap));
    record.isOwn = Number(row.isOwn === true);
    record.sort = row.sort ? SORTS[row.sort] : constants.ROW_CONTACT;
    record.armX = armX;
    record.armY = armY;
    record.friction = friction;
    record.stiffness = row.stiffness ?? Infinity;
    record.damping = row.damping ?? 0;
    const last = this.before.get(id)?.get(key);
    const along = last ? last[0] * normalX + last[1] * normalY : 0;
    const force = row.isJoint ? along : Math.max(0, Math.min(along, strength));
    const grip = friction * force;
    record.force = force;
    record.frictionForce = last ? Math.max(-grip, Math.min(last[1] * normalX - last[0] * normalY, grip)) : 0;
    if (this.notesCollisions) this.noteProspect(id, row, record);
    this.added.push({ id, key });
  }

  /** Newtons. With more, contacts that push a thing opposite ways would wind each other up. */
  private gentleForce(a: Holder, b: Holder, gap: number): number {
    const inverseMass = this.proxies.at(a.proxy).inverseMass + this.proxies.at(b.proxy).inverseMass;
    return (gap < -DEEP_OVERLAP ? constants.TIED_PUSH_OUT : SHALLOW_PUSH_OUT) / inverseMass;
  }

  /** Call it before the solve changes the speed at which they close. */
  private noteProspect(id: number, row: Row, record: RowRecord): void {
    const { a, b, leverA, leverB, force } = record;
    const { other, radius = 0, x, y, normalX, normalY } = row;
    if (other === undefined) return;
    const mobilityOf = (proxy: number, lever: number): number => {
      const { inverseMass, inverseInertia } = this.proxies.at(proxy);
      return inverseMass + lever * lever * inverseInertia;
    };
    const speed = this.proxies.approachOf(record);
    const mobility = mobilityOf(a, leverA) + mobilityOf(b, leverB);
    this.prospects.set(this.count, {
      id,
      other: other === GROUND_ID ? null : other,
      point: [x - radius * normalX, y - radius * normalY],
      normal: [-normalX, -normalY],
      speed,
      impulse: mobility > 0 ? speed / mobility : 0,
      wasTouching: row.gap < TOUCHING_GAP || force > 0,
    });
  }

  /** Call it after the solve. */
  meetings(): Meeting[] {
    return [...this.prospects].flatMap(([index, prospect]) => {
      const { gap, force } = this.proxies.rowAt(index);
      return force > 0 || gap < PARTING_GAP
        ? { ...prospect, isTouching: force > 0 || gap < TOUCHING_GAP }
        : [];
    });
  }

  /** Call it after the solve. */
  forces(): RowForces {
    const forces = new Map<number, Map<number, readonly [number, number]>>();
    for (const [index, { id, key }] of this.added.entries()) {
      const record = this.proxies.rowAt(index);
      if (record.force === 0) continue;
      const { force, frictionForce, normalX, normalY } = record;
      if (!forces.has(id)) forces.set(id, new Map());
      forces
        .get(id)
        ?.set(key, [force * normalX - frictionForce * normalY, force * normalY + frictionForce * normalX]);
    }
    return forces;
  }
}
