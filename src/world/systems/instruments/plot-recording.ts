import { InputError } from "../../../base/errors.ts";
import { checkLimit } from "../../../base/limits.ts";
import type { Plot } from "../../../scene/kinds/instruments.ts";
import type { Table } from "./picture.ts";
import type { Meter, Quantity } from "./quantities.ts";
import { Samples } from "./samples.ts";

/** More could not be told apart. */
const MOST_CURVES = 32;

export interface Recording {
  /** The columns after time. */
  readonly quantities: readonly Quantity[];
  readonly curves: Table["curves"];
  readonly samples: Samples;
  readonly fault?: string;
  /** The plot has been told to show other things since. */
  readonly isOutdated?: boolean;
}

/** A subject that is destroyed drops out of the list, and its curves must stay. */
export const canGoOn = (before: Plot, after: Plot): boolean =>
  before.x === after.x && before.y === after.y && after.subjects.every((id) => before.subjects.includes(id));

/** A plot that names something unknown records nothing, and says why. */
export function startRecording(plot: Plot, meter: Meter): Recording {
  const columns = new Map<string, Quantity>();
  const columnOf = (quantity: Quantity): number =>
    [...columns.set(quantity.key, quantity).keys()].indexOf(quantity.key) + 1;
  const curves = new Map<string, readonly [number, number]>();
  const names = new Set(plot.y.split(",").flatMap((each) => each.trim() || []));
  try {
    checkLimit(names.size, MOST_CURVES, "curves");
    for (const subject of plot.subjects.length > 0 ? new Set(plot.subjects) : [undefined]) {
      const across = plot.x.trim() === "time" ? [] : meter.find(plot.x, subject);
      if (across.length > 1) throw new InputError(`x must be one number, such as "${plot.x}.x"`);
      const x = across.length > 0 ? columnOf(across[0]) : 0;
      for (const name of names) {
        for (const y of meter.find(name, subject).map(columnOf)) curves.set(`${x} ${y}`, [x, y]);
        checkLimit(curves.size, MOST_CURVES, "curves");
      }
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { quantities: [], curves: [], samples: new Samples(1), fault: error.message };
  }
  return {
    quantities: [...columns.values()],
    curves: [...curves.values()],
    samples: new Samples(columns.size + 1),
  };
}

/** `fresh`, with all that `earlier` has recorded of the same quantities. A mistyped name loses none of it. */
export function continued(earlier: Recording, fresh: Recording): Recording | undefined {
  if (fresh.fault) return { ...earlier, curves: [], fault: fresh.fault };
  const keys = earlier.quantities.map(({ key }) => key);
  const places = fresh.quantities.map(({ key }) => (keys.includes(key) ? keys.indexOf(key) + 1 : -1));
  if (places.every((place) => place < 0)) return undefined;
  return { ...fresh, samples: earlier.samples.withColumns([0, ...places]) };
}

export function tableOf(
  { quantities, curves, samples, fault }: Recording,
  since: number,
  mostRows?: number,
): Table {
  const columns = [{ label: "time", unit: "s" }, ...quantities.map(({ label, unit }) => ({ label, unit }))];
  return { columns, curves, numbers: samples.since(since, mostRows), fault };
}
