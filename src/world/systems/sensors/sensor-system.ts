// Sensors follow each thing along its way through a step, so that none is too fast to be seen.
import { type Bounds, overlap, unite } from "../../../base/bounds.ts";
import type { Hasher } from "../../../base/hash.ts";
import type { Shape } from "../../../scene/kinds/shapes.ts";
import { stepSeconds } from "../../../scene/settings.ts";
import type { Body, Part } from "../../../solvers/rigid/body.ts";
import type { StepContext } from "../../context.ts";
import type { Matters } from "../../matter/matters.ts";
import type { Stateful } from "../../system.ts";
import { canReach, type Moment, momentOf, sweepOfShape, sweepsOfDiscs } from "./movers.ts";
import { firstTouch, type Piece, type Sweep, sweptBounds, touchAtEnd } from "./sweeps.ts";

/** An entity that was in a sensor at some time of a step. */
export interface Visit {
  readonly id: number;
  /** The share of the step after which it first touched; 0 if it began so. */
  readonly share: number;
  /** Whether it is still there at the end of the step. */
  readonly stays: boolean;
  /** Whether it has an `enter` event in this step. */
  readonly isNew: boolean;
  /** The places of the vertices, particles or masses that came in during the step. */
  readonly arrivals: readonly number[];
}

type Touch = Pick<Visit, "share" | "stays">;

/** Those of the last step, by sensor. */
type Visits = ReadonlyMap<number, readonly Visit[]>;

type BoundedPiece = readonly [piece: Piece, bounds: Bounds];

const isScenery = ({ isStatic, isDriven }: Body): boolean => isStatic && !isDriven;

const piecesOf = (sweep: Sweep): BoundedPiece[] =>
  sweep.hulls.map((hull) => [[sweep, hull], sweptBounds(sweep, [hull])]);

function touchOf(sensor: readonly BoundedPiece[], other: Sweep): Touch {
  let share = Infinity;
  let stays = false;
  for (const [piece, bounds] of piecesOf(other))
    for (const [own, ownBounds] of sensor) {
      if (!overlap(bounds, ownBounds)) continue;
      share = Math.min(share, firstTouch(piece, own));
      stays ||= touchAtEnd(piece, own);
    }
  return { share, stays };
}

export class SensorSystem implements Stateful<Visits> {
  private visits: Visits = new Map();

  constructor(private readonly matters: Matters) {}

  /** In the order in which they came. There are none for what is not a sensor. */
  visitsTo(sensor: number | null | undefined): readonly Visit[] {
    return this.visits.get(sensor ?? Number.NaN) ?? [];
  }

  /** Call it before the solve, and what it returns after. Nothing may be edited in between. */
  watch(context: StepContext): () => void {
    const { sensors } = this.matters.rigid;
    if (sensors.length + this.visits.size === 0) return () => {};
    const before = momentOf(this.matters);
    return () => {
      const after = momentOf(this.matters);
      this.visits = new Map(sensors.map((sensor) => [sensor.id, this.sense(sensor, before, after, context)]));
    };
  }

  private sense(sensor: Shape, before: Moment, after: Moment, context: StepContext): Visit[] {
    const known = new Set(this.visitsTo(sensor.id).flatMap(({ id, stays }) => (stays ? id : [])));
    // What was inside when a run was saved has entered already.
    const isResumed = context.stepCount === 0 && context.time > 0;
    const visits = Array.from(
      this.touches(sensor, before, after, stepSeconds(context.settings)),
      (touch) => ({
        ...touch,
        isNew: !known.has(touch.id) && !(isResumed && touch.share === 0),
      }),
    );
    for (const { id, isNew, stays } of visits) {
      known.delete(id);
      if (isNew) context.emit({ type: "enter", id: sensor.id, other: id });
      if (!stays) context.emit({ type: "leave", id: sensor.id, other: id });
    }
    for (const other of known) context.emit({ type: "leave", id: sensor.id, other });
    return visits.sort((a, b) => a.share - b.share || a.id - b.id);
  }

  private *touches(
    sensor: Shape,
    before: Moment,
    after: Moment,
    seconds: number,
  ): Generator<Omit<Visit, "isNew">> {
    const { bodies, parts, shapes } = this.matters.rigid.solver.structure;
    const sweepOf = (part: Part): Sweep =>
      sweepOfShape(
        shapes.get(part.id) as Shape,
        before.shapes.ofPart(part),
        after.shapes.ofPart(part),
        seconds,
      );
    const own = parts.get(sensor.id) as Part;
    const pieces = piecesOf(sweepOf(own));
    const bounds = pieces.map(([, each]) => each).reduce(unite);

    for (const body of bodies.values()) {
      if (body === own.body || (isScenery(body) && isScenery(own.body))) continue;
      if (!canReach(body, before, after, bounds, seconds)) continue;
      for (const part of body.parts) {
        // The ground is no entity, and the solver holds other sensors on no layer.
        if (part.id < 0 || ((shapes.get(part.id) as Shape).layers & sensor.layers) === 0) continue;
        const touch = touchOf(pieces, sweepOf(part));
        if (touch.share <= 1) yield { id: part.id, ...touch, arrivals: [] };
      }
    }

    for (const [id, discs] of after.discs) {
      if ((discs.layers & sensor.layers) === 0) continue;
      const whole = { id, share: Infinity, stays: false, arrivals: [] as number[] };
      for (const [place, sweep] of sweepsOfDiscs(before.discs.get(id) ?? discs, discs, bounds, seconds)) {
        const { share, stays } = touchOf(pieces, sweep);
        if (share > 0 && share <= 1) whole.arrivals.push(place);
        whole.share = Math.min(whole.share, share);
        whole.stays ||= stays;
      }
      if (whole.share <= 1) yield whole;
    }
  }

  hash(hasher: Hasher): void {
    for (const visits of this.visits.values()) hasher.word(visits.length);
  }

  snapshot(): Visits {
    return this.visits;
  }

  restore(snapshot: Visits): void {
    this.visits = snapshot;
  }
}
