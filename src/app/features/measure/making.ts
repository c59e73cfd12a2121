// New instruments, at a size that reads well at the present zoom.
import { add, scale, type Vector } from "../../../base/vector.ts";
import { valuesOf } from "../../../scene/entities.ts";
import { kindOf } from "../../../scene/kinds/index.ts";
import type { Arrows } from "../../../scene/kinds/instruments.ts";
import { worldProperties } from "../../../scene/settings.ts";
import type { Input } from "../../../scene/values.ts";
import { view } from "../../camera.ts";
import { client, edit, make, openPanel, settings } from "../../state.ts";

/** Pixels. */
const SIZES = { plot: [360, 220], control: [240, 56], note: [260, 100] } as const;
const GAP = 40;

/** What a new slider adjusts: the first of these that its subject has. */
const USUAL_SLIDERS = ["motorSpeed", "stiffness", "force", "density", "gravity.y"];

/** On the sky it is centred on the point. It stands beside a thing, on the side with more room. */
function cardAt(kind: keyof typeof SIZES, point: Vector, isBeside = false): object {
  const { center, zoom } = view.value;
  const size = scale(SIZES[kind], 1 / zoom);
  const [x, y] = [0, 1].map((axis) => (point[axis] > center[axis] ? -1 : 1) * (size[axis] / 2 + GAP / zoom));
  return { kind, size, position: isBeside ? add(point, [x, y]) : point };
}

async function makeAndShow(entity: object): Promise<void> {
  await make([entity]);
  openPanel("Inspector");
}

export async function addPlot(subjects: readonly number[], point: Vector): Promise<void> {
  const [first] = subjects.length > 0 ? await client.execute({ type: "quantities", id: subjects[0] }) : [];
  const gauge = client.frame.value?.air.gauges.find((each) => each.gauge.id === subjects[0])?.gauge;
  const measured = first
    ? { subjects, y: gauge?.shows ?? first }
    : { y: "world.kineticEnergy, world.potentialEnergy, world.energy" };
  await makeAndShow({ ...cardAt("plot", point, subjects.length > 0), ...measured });
}

/** The numbers that a slider could set, by their paths. */
export async function adjustable(
  subject: number | null,
): Promise<Map<string, { lowest: number; highest: number }>> {
  const [entity] = subject === null ? [] : await client.execute({ type: "read", ids: [subject] });
  const values = entity ? valuesOf(entity) : (settings.value as Input);
  const numbers = Object.entries(entity ? kindOf(entity).properties : worldProperties).flatMap(
    ([name, { type, isHidden, range }]) => {
      if (isHidden || !["number", "integer", "vector"].includes(type)) return [];
      const parts =
        type === "vector"
          ? ["x", "y"].map((axis, index) => [`${name}.${axis}`, (values[name] as Vector | null)?.[index]])
          : [[name, values[name]]];
      return parts.map(([path, value]) => [path as string, spanAround(Number(value ?? 0), range)] as const);
    },
  );
  return new Map(numbers);
}

/** From nothing to about twice the value, within what the property allows. */
function spanAround(
  value: number,
  [least, most]: readonly number[] = [-Infinity, Infinity],
): { lowest: number; highest: number } {
  const far = Number.isFinite(value) && value !== 0 ? Number((2 * value).toPrecision(1)) : undefined;
  const [lowest, highest] = far ? [Math.min(0, far), Math.max(0, far)] : [-10, 10];
  // Where only zero itself is ruled out, as for a density, the slider stops well short of it.
  return {
    lowest: Math.max(lowest, least > 0 && least < highest / 100 ? highest / 100 : least),
    highest: Math.min(highest, most),
  };
}

export async function addControl(subject: number | null, point: Vector): Promise<void> {
  const spans = await adjustable(subject);
  const property = [...USUAL_SLIDERS, ...spans.keys()].find((path) => spans.has(path)) ?? "";
  await makeAndShow({
    ...cardAt("control", point, subject !== null),
    subject,
    property,
    ...spans.get(property),
  });
}

export const addNote = (point: Vector): Promise<void> =>
  makeAndShow({ ...cardAt("note", point), text: "Write your note in the inspector." });

export const arrowsOf = (id: number): Arrows | undefined =>
  client.frame
    .peek()
    ?.instruments.layout.find((item): item is Arrows => item.kind === "arrows" && item.subject === id);

export function toggleArrows(subject: number): Promise<unknown> {
  const present = arrowsOf(subject);
  return edit(
    present
      ? { type: "remove", ids: [present.id] }
      : { type: "add", entities: [{ kind: "arrows", subject, forces: true }] },
  );
}
