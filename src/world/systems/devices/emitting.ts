import { InputError } from "../../../base/errors.ts";
import { clamp } from "../../../base/math.ts";
import { add, perpendicular, rotate, scale, type Vector } from "../../../base/vector.ts";
import { planEdit } from "../../../scene/edits.ts";
import type { Emitter } from "../../../scene/kinds/devices.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { inCells } from "../../../scene/kinds/sand.ts";
import { WATER_SPACING } from "../../../scene/kinds/water.ts";
import { shifted } from "../../../scene/transform.ts";
import { commitWithEvents, type StepContext } from "../../context.ts";
import { filledOut, withVelocities } from "./velocities.ts";

/** m/s. Slower water would not make room for the next row, and faster would pass through walls. */
const WATER_SPEEDS = [1, 50] as const;

const speedOf = ({ emits, speed }: Emitter): number =>
  emits === "water" ? clamp(speed, ...WATER_SPEEDS) : speed;

/** Emissions in a second. Water leaves in rows, at its spacing of rest. */
export const rateOf = (emitter: Emitter): number =>
  emitter.emits === "water" ? speedOf(emitter) / WATER_SPACING : emitter.rate;

/** What one emission counts towards the limit. */
export const countOf = ({ emits, size }: Emitter): number =>
  emits === "water" ? Math.max(1, Math.round(size / WATER_SPACING)) : 1;

/** Where something that left so many seconds ago is now, and its velocity. */
function launch(
  emitter: Emitter,
  age: number,
  { random }: StepContext,
): [position: Vector, velocity: Vector] {
  const stray = emitter.spread > 0 ? random.between(-emitter.spread, emitter.spread) : 0;
  const velocity = rotate([speedOf(emitter), 0], emitter.angle + stray);
  return [add(emitter.position, scale(velocity, age)), velocity];
}

/** The model is read in an empty world, so that it can hold on to nothing outside itself. */
function entitiesOf({ model }: Emitter, { settings }: StepContext): readonly Entity[] {
  return planEdit(
    { type: "add", entities: model },
    { settings, nextId: 1, find: () => undefined, declared: () => [] },
  ).put;
}

export function emitModels(emitter: Emitter, ages: readonly number[], context: StepContext): void {
  const model = entitiesOf(emitter, context);
  for (const age of ages) {
    const [position, velocity] = launch(emitter, age, context);
    const entities = shifted(model, position).map((entity) => ({
      ...withVelocities(entity, (own) => add(own, velocity)),
      ...("timeToLive" in entity && { timeToLive: Math.min(entity.timeToLive, emitter.lifetime) }),
    }));
    commitWithEvents(planEdit({ type: "add", entities }, context), context);
  }
}

/** Adds to the water `stream` if that is still there, and otherwise makes some. Returns its id. */
export function emitWater(
  emitter: Emitter,
  ages: readonly number[],
  stream: number | undefined,
  context: StepContext,
): number {
  const count = countOf(emitter);
  const across = perpendicular(rotate([WATER_SPACING, 0], emitter.angle));
  const particles: Vector[] = [];
  const velocities: Vector[] = [];
  for (const age of ages)
    for (let place = 0; place < count && emitter.emitted + particles.length < emitter.limit; place++) {
      const [position, velocity] = launch(emitter, age, context);
      particles.push(add(position, scale(across, place - (count - 1) / 2)));
      velocities.push(velocity);
    }
  const old = stream === undefined ? undefined : context.find(stream);
  if (old?.kind !== "water") {
    const change = planEdit({ type: "add", entities: [{ kind: "water", particles, velocities }] }, context);
    commitWithEvents(change, context);
    return change.put[0].id;
  }
  const values = {
    particles: joined(old.particles, particles),
    velocities: joined(filledOut(old.velocities, old.particles), velocities),
  };
  return context.edit({ type: "set", ids: [old.id], values })[0];
}

function joined(flat: Float64Array, more: readonly Vector[]): Float64Array {
  const all = new Float64Array(flat.length + 2 * more.length);
  all.set(flat);
  all.set(more.flat(), flat.length);
  return all;
}

export function emitElement({ position, size, element }: Emitter, context: StepContext): void {
  for (const grid of context.declared()) {
    if (grid.kind !== "sand" || !inCells(grid, position).every((at, axis) => at >= 0 && at < grid.size[axis]))
      continue;
    const pen = clamp(Math.round(size / grid.cellSize), 1, grid.size[0]);
    context.edit({ type: "act", id: grid.id, action: { element, path: [position], size: pen } });
    return;
  }
  throw new InputError("it must stand in a sand grid to pour an element");
}
