import { signal } from "@preact/signals";
import { Fan, Gauge, SprayCan } from "lucide-preact";
import type { JSX } from "preact";
import type { Vector } from "../../../base/vector.ts";
import { DEGREES_RANGE } from "../../../sand-rules/physics.ts";
import { FASTEST_WIND, MOST_PRESSURE } from "../../../scene/kinds/atmosphere.ts";
import { view } from "../../camera.ts";
import { Checkbox, KeyField, NumberField, Segmented } from "../../controls/index.ts";
import type { Tool } from "../../feature.ts";
import { spanning } from "../../sketch.ts";
import { edit, isPlaying, pointer, select } from "../../state.ts";
import { aimedMount, mount, rounded, targetAt } from "../mechanics/targets.ts";
import { airAt } from "./state.ts";

const GROUP = "air";
/** Milliseconds between the dabs of a brush that is held still. */
const DAB_INTERVAL = 50;
/** Pixels across a new gauge. */
const GAUGE_PIXELS = 44;

const EFFECTS = [
  { label: "Smoke", name: "smoke" },
  { label: "Pressure", name: "pressure" },
  { label: "Heat", name: "temperature" },
] as const;

const options = signal({
  speed: 8,
  width: 0.8,
  hasSmoke: true,
  key: "",
  effect: EFFECTS[0] as (typeof EFFECTS)[number],
  radius: 0.3,
  smoke: 1,
  pressure: 200,
  temperature: 400,
});

const setter = (name: keyof typeof options.value) => (value: unknown) => {
  options.value = { ...options.value, [name]: value };
};

const FanOptions = (): JSX.Element => (
  <>
    <NumberField
      label="Speed"
      unit="m/s"
      value={options.value.speed}
      range={[0, FASTEST_WIND]}
      onChange={setter("speed")}
    />
    <NumberField
      label="Width"
      unit="m"
      value={options.value.width}
      range={[0.1, 100]}
      onChange={setter("width")}
    />
    <Checkbox label="Streaks of smoke" value={options.value.hasSmoke} onChange={setter("hasSmoke")} />
    <KeyField
      label="Key"
      help="With none, it is always on."
      value={options.value.key}
      onChange={setter("key")}
    />
  </>
);

function BrushOptions(): JSX.Element {
  const { effect, radius, pressure, temperature } = options.value;
  return (
    <>
      <Segmented label="What it paints" value={effect} options={EFFECTS} onChange={setter("effect")} />
      {effect.name === "pressure" && (
        <NumberField
          label="Pressure"
          unit="N/m"
          help="Still air has 100, and a vacuum 0."
          value={pressure}
          range={[0, MOST_PRESSURE]}
          onChange={setter("pressure")}
        />
      )}
      {effect.name === "temperature" && (
        <NumberField
          label="Temperature"
          unit="°C"
          value={temperature}
          range={DEGREES_RANGE}
          onChange={setter("temperature")}
        />
      )}
      <NumberField label="Radius" unit="m" value={radius} range={[0.05, 100]} onChange={setter("radius")} />
    </>
  );
}

/** Adds a thing that needs air, and the air if there is none, as one edit to undo. */
async function makeInAir(entity: object, point: Vector): Promise<void> {
  const { isEdited } = await airAt(point);
  const ids = await edit({ type: "add", entities: [entity] }, isEdited);
  if (ids) select({ ids });
}

function airBrush(): Partial<Tool> {
  let stroke: { readonly id: number; last: Vector; isFirst: boolean; isBusy: boolean } | undefined;
  let timer = 0;
  const paintTo = async (point: Vector): Promise<void> => {
    const own = stroke;
    if (!own) return;
    const { effect, radius } = options.value;
    const action = { path: [own.last, point], radius, [effect.name]: options.value[effect.name] };
    const continues = !own.isFirst;
    Object.assign(own, { last: point, isFirst: false, isBusy: true });
    await edit({ type: "act", id: own.id, action }, continues);
    own.isBusy = false;
  };
  const stop = (): void => {
    clearInterval(timer);
    stroke = undefined;
  };
  return {
    async press({ exactPoint }) {
      stop();
      const { id, isEdited } = await airAt(exactPoint);
      if (id === undefined) return;
      stroke = { id, last: exactPoint, isFirst: !isEdited, isBusy: false };
      timer = window.setInterval(
        () => stroke && isPlaying.value && !stroke.isBusy && paintTo(stroke.last),
        DAB_INTERVAL,
      );
      await paintTo(exactPoint);
    },
    drag: ({ exactPoint }) => paintTo(exactPoint),
    release: stop,
    cancel: stop,
    paint({ context, zoom }) {
      if (!pointer.value) return;
      context.beginPath();
      context.arc(...pointer.value, options.value.radius, 0, 2 * Math.PI);
      context.lineWidth = 1 / zoom;
      context.strokeStyle = "rgb(140,140,140)";
      context.stroke();
    },
  };
}

export const airTools: readonly Tool[] = [
  {
    label: "Fan",
    icon: Fan,
    group: GROUP,
    hint: "Drag the way that it is to blow. On a shape, it pushes that shape back.",
    Options: FanOptions,
    ...spanning({
      preview: (from, to) => [[from, to]],
      finish(from, to, { isClick }) {
        const { speed, width: size, hasSmoke, key } = options.value;
        const place = aimedMount(targetAt(from), targetAt(to), isClick, 0);
        return makeInAir({ kind: "fan", ...place, speed, size, key, smoke: hasSmoke ? 0.6 : 0 }, from);
      },
    }),
  },
  {
    label: "Air brush",
    icon: SprayCan,
    group: GROUP,
    hint: "Drag or hold to put smoke, pressure or heat into the air.",
    Options: BrushOptions,
    ...airBrush(),
  },
  {
    label: "Gauge",
    icon: Gauge,
    group: GROUP,
    hint: "Click where the air is to be measured. The Plot tool can then plot the gauge.",
    release: ({ point }) =>
      makeInAir(
        { kind: "gauge", ...mount(targetAt(point)), size: rounded(GAUGE_PIXELS / view.value.zoom) },
        point,
      ),
  },
];
