import { distanceToSegment, scale, subtract, type Vector } from "../../../base/vector.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import {
  type Arrows,
  type Instrument,
  instrumentKinds,
  type Plot,
} from "../../../scene/kinds/instruments.ts";
import type { Json } from "../../../scene/property.ts";
import type { RigidSolver } from "../../../solvers/rigid/solver.ts";
import type { StepContext } from "../../context.ts";
import type { System } from "../../system.ts";
import { settingOf } from "./controls.ts";
import { type Dynamics, ForceGauge, sumOf } from "./force-gauge.ts";
import type { Arrow, ArrowSet, InstrumentPicture, Setting, Table } from "./picture.ts";
import { canGoOn, continued, type Recording, startRecording, tableOf } from "./plot-recording.ts";
import { Meter, needsGauge, type Quantity } from "./quantities.ts";
import { Samples } from "./samples.ts";

/** Points of a curve or a trail in a frame. A screen could not show more. */
const MOST_DRAWN_ROWS = 2000;
/** m/s². Unless a scale is given, a force that accelerates its subject this much is a metre long. */
const STANDARD_GRAVITY = 9.81;

interface InstrumentSnapshot {
  readonly layout: readonly Instrument[];
  /** Lists, and not maps, so that history can weigh them. */
  readonly recordings: readonly (readonly [number, Recording])[];
  readonly trails: readonly (readonly [number, Samples])[];
  readonly dynamics: ReadonlyMap<number, Dynamics>;
}

const copied = (recordings: Iterable<readonly [number, Recording]>): [number, Recording][] =>
  [...recordings].map(([id, recording]) => [id, { ...recording, samples: recording.samples.copy() }]);

const copiedTrails = (trails: Iterable<readonly [number, Samples]>): [number, Samples][] =>
  [...trails].map(([id, trail]) => [id, trail.copy()]);

/** Plots, arrows, sliders and notes. What they record rewinds with the world, and is no part of its hash. */
export class InstrumentSystem implements System<InstrumentSnapshot, InstrumentPicture> {
  readonly kinds = instrumentKinds.map(({ name }) => name);
  private readonly gauge: ForceGauge;
  private layout: readonly Instrument[] = [];
  private recordings = new Map<number, Recording>();
  private trails = new Map<number, Samples>();
  /** Measured from outside the scene. */
  private readonly tracked: Quantity[] = [];

  constructor(rigid: RigidSolver) {
    this.gauge = new ForceGauge(rigid);
  }

  meter(context: StepContext): Meter {
    return new Meter(context, this.gauge);
  }

  /** Has forces measured from now on, if these quantities need them. */
  track(quantities: readonly Quantity[]): void {
    this.tracked.push(...quantities);
  }

  apply(put: readonly Entity[], removed: readonly number[]): void {
    const items = new Map(this.layout.map((item) => [item.id, item]));
    for (const id of removed) for (const map of [items, this.recordings, this.trails]) map.delete(id);
    for (const item of put as Instrument[]) {
      const old = items.get(item.id);
      const recording = this.recordings.get(item.id);
      if (item.kind === "plot" && recording && !canGoOn(old as Plot, item))
        this.recordings.set(item.id, { ...recording, isOutdated: true });
      if (
        item.kind === "arrows" &&
        (item.trail === 0 || item.subject !== (old as Arrows | undefined)?.subject)
      )
        this.trails.delete(item.id);
      items.set(item.id, item);
    }
    this.layout = [...items.values()];
  }

  /** Call it before anything loads a body. */
  watch(context: StepContext): void {
    const watched = new Set<number>();
    const quantities = [...this.tracked];
    const meter = this.meter(context);
    for (const item of this.layout) {
      if (item.kind === "arrows" && (item.forces || item.netForce || item.acceleration))
        watched.add(item.subject as number);
      if (item.kind !== "plot") continue;
      const recording = this.recordingOf(item, context, meter);
      this.recordings.set(item.id, recording);
      if (recording.fault) context.warn(`plot ${item.id}: ${recording.fault}`);
      quantities.push(...recording.quantities);
    }
    for (const { subject } of quantities.filter(needsGauge)) watched.add(subject as number);
    this.gauge.begin(watched, context);
  }

  observe(context: StepContext): void {
    this.gauge.finish(context);
    const meter = this.meter(context);
    for (const item of this.layout) {
      const recording = this.recordings.get(item.id);
      if (item.kind === "plot" && recording) this.sample(item, recording, context, meter);
      if (item.kind !== "arrows" || item.trail === 0) continue;
      const movement = this.gauge.movementOf(item.subject as number, context);
      if (!this.trails.has(item.id)) this.trails.set(item.id, new Samples(3));
      if (movement) this.trails.get(item.id)?.add([context.time, ...movement.position], item.trail);
    }
  }

  /** Until time runs, a new plot shows the present, and so follows edits. */
  private recordingOf(plot: Plot, context: StepContext, meter = this.meter(context)): Recording {
    const known = this.recordings.get(plot.id);
    if (known && !known.fault && !known.isOutdated) return known;
    const recording = startRecording(plot, meter);
    const longer = known && continued(known, recording);
    if (longer) return longer;
    this.sample(plot, recording, context, meter);
    return recording;
  }

  private sample(plot: Plot, { quantities, samples }: Recording, context: StepContext, meter: Meter): void {
    samples.add([context.time, ...quantities.map((quantity) => meter.read(quantity))], plot.seconds);
  }

  tableOf(plot: Plot, context: StepContext, mostRows?: number): Table {
    return tableOf(this.recordingOf(plot, context), context.time - plot.seconds, mostRows);
  }

  private arrowsOf(item: Arrows, context: StepContext): ArrowSet | undefined {
    const movement = this.gauge.movementOf(item.subject as number, context);
    if (!movement) return undefined;
    const { position, velocity, mass } = movement;
    const dynamics = this.gauge.results.get(item.subject as number);
    const forceScale = item.forceScale ?? 1 / (mass * STANDARD_GRAVITY);
    const arrows: Arrow[] = [];
    const show = (meaning: Arrow["meaning"], value: Vector, metres: number): unknown =>
      arrows.push({ meaning, value, reach: scale(value, metres) });
    if (item.forces) for (const { cause, force } of dynamics?.forces ?? []) show(cause, force, forceScale);
    if (item.netForce && dynamics) show("net", sumOf(dynamics.forces), forceScale);
    if (item.acceleration && dynamics) show("acceleration", dynamics.acceleration, item.accelerationScale);
    if (item.momentum && mass < Infinity) show("momentum", scale(velocity, mass), item.momentumScale);
    if (item.velocity) show("velocity", velocity, item.velocityScale);
    return {
      origin: position,
      arrows,
      trail: this.trails.get(item.id)?.since(context.time - item.trail, MOST_DRAWN_ROWS),
    };
  }

  draw(context: StepContext): InstrumentPicture {
    const tables: Record<number, Table> = {};
    const arrows: Record<number, ArrowSet> = {};
    const settings: Record<number, Setting> = {};
    for (const item of this.layout) {
      if (item.kind === "plot") tables[item.id] = this.tableOf(item, context, MOST_DRAWN_ROWS);
      if (item.kind === "control") settings[item.id] = settingOf(item, context);
      const set = item.kind === "arrows" && this.arrowsOf(item, context);
      if (set) arrows[item.id] = set;
    }
    return { layout: this.layout, tables, arrows, settings };
  }

  pick(point: Vector, tolerance: number): number | undefined {
    return this.layout.findLast((item) => {
      if (item.kind === "arrows") return false;
      if (item.kind === "ruler") return distanceToSegment(point, item.from, item.to) <= tolerance;
      if (item.kind === "protractor")
        return [item.from, item.to].some((end) => distanceToSegment(point, item.corner, end) <= tolerance);
      return subtract(point, item.position).every((offset, axis) => Math.abs(offset) <= item.size[axis] / 2);
    })?.id;
  }

  read(entity: Entity): Entity {
    return entity;
  }

  report(): Record<string, Json> {
    return {};
  }

  hash(): void {}

  snapshot(): InstrumentSnapshot {
    const { layout, recordings, trails, gauge } = this;
    return { layout, recordings: copied(recordings), trails: copiedTrails(trails), dynamics: gauge.results };
  }

  restore({ layout, recordings, trails, dynamics }: InstrumentSnapshot): void {
    this.layout = layout;
    this.recordings = new Map(copied(recordings));
    this.trails = new Map(copiedTrails(trails));
    this.gauge.results = dynamics;
  }
}
