import { TAU } from "../../../base/math.ts";
import { type Driver, drivenValue } from "../../../scene/kinds/devices.ts";
import { isShape } from "../../../scene/kinds/shapes.ts";
import { stepSeconds } from "../../../scene/settings.ts";
import type { StepContext } from "../../context.ts";
import type { Draft } from "../../draft.ts";
import { loadOf, writeProperty } from "../logic/properties.ts";

/** How fast each part of a shape's pose changes. */
const RATES = new Map([
  ["position.x", "velocity.x"],
  ["position.y", "velocity.y"],
  ["angle", "spin"],
]);

/** The phase is summed, so that a sine stays smooth when its frequency changes. */
export const advanced = (driver: Driver, seconds: number): Driver => ({
  ...driver,
  elapsed: driver.elapsed + seconds,
  phase: (driver.phase + TAU * driver.frequency * seconds) % TAU,
});

/** A force takes the value in the middle of the coming step, and a property the value at its end. */
export function drive(driver: Driver, draft: Draft, context: StepContext): void {
  const seconds = stepSeconds(context.settings);
  const { property } = driver;
  const subject = driver.subject ?? undefined;
  const entity = subject === undefined ? undefined : draft.peek(subject);
  const load = loadOf(property, drivenValue(driver, seconds / 2));
  const rate = RATES.get(property);
  const next = drivenValue(driver, seconds);
  if (entity && load) context.applyForce(entity.id, [load[0], load[1]], load[2]);
  else if (entity && rate && isShape(entity) && !entity.static && entity.kind !== "plane") {
    // It travels to its next place, so that it pushes and carries what it touches.
    const now = drivenValue(driver, 0);
    writeProperty(draft, subject, property, now);
    writeProperty(draft, subject, rate, (next - now) / seconds);
  } else writeProperty(draft, subject, property, next);
}
