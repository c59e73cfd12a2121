import type { Bounds } from "../../base/bounds.ts";
import type { Vector } from "../../base/vector.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import type { Settings } from "../../scene/settings.ts";
import type { Site } from "../../scene/site.ts";
import type { Input } from "../../scene/values.ts";
import type { StepContext } from "../context.ts";
import type { Totals } from "../report.ts";
import type { System } from "../system.ts";
import type { Influence, Points } from "./points.ts";

export interface RayHit {
  readonly id: number;
  readonly point: Vector;
  readonly normal: Vector;
  /** Metres from the ray's start. */
  readonly distance: number;
}

/** A push on a whole entity, in N and N·m: at a point of the world, or else at its centre of mass. */
export interface Load {
  readonly id: number;
  readonly force: Vector;
  readonly torque: number;
  readonly point: Vector | undefined;
}

/** What has mass. Joints, fields and the pointer reach every sort of it through this alone. */
export interface Matter<Snapshot = unknown, Picture = unknown> extends System<Snapshot, Picture> {
  /** The frontmost site within `reach` metres of a point. */
  siteAt(point: Vector, reach: number): Site | undefined;
  positionOf(site: Site): Vector | undefined;
  castRay(from: Vector, to: Vector): RayHit | undefined;
  /** Its points, for a field to push. It may give more than lie within the bounds. They are valid until the next call. */
  sample(within: Bounds, influence: Influence): Points;
  // Each of these three acts throughout the coming solve. Nothing may be edited until that is over.
  push(site: Site, force: Vector, context: StepContext): void;
  pushWhole(load: Load, context: StepContext): void;
  /** Takes the forces that a field has written into the last sample. */
  pushSample(influence: Influence, context: StepContext): void;
  addTotals(totals: Totals, settings: Settings): void;
  /** Carries out an `act` edit, and returns the ids that it made. It checks the action before it changes anything. */
  act(entity: Entity, action: Input, context: StepContext): number[];
}

/** A mouse joint's pull, from the point that is held to the pointer. */
export type Pull = readonly [from: Vector, to: Vector];

/** Matter that has a mouse joint. */
export interface Draggable {
  grab(id: number, point: Vector): void;
  readonly isHolding: boolean;
  /** Both are ignored if nothing of this matter is held. */
  drag(target: Vector): void;
  release(): void;
}
