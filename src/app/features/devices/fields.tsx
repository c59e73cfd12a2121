// What the inspector shows of devices and scores, beyond their plain properties.
import type { JSX } from "preact";
import { valuesOf } from "../../../scene/entities.ts";
import type { Driver } from "../../../scene/kinds/devices.ts";
import { type Entity, kindOf } from "../../../scene/kinds/index.ts";
import { isScore, type Score } from "../../../scene/kinds/scores.ts";
import { isShape } from "../../../scene/kinds/shapes.ts";
import { TextField } from "../../controls/fields.tsx";
import { Segmented, Select, wordsOf } from "../../controls/index.ts";
import { client, edit } from "../../state.ts";
import { useAnswer } from "../measure/fields.tsx";
import { adjustable } from "../measure/making.ts";
import { emits } from "./making.ts";

const NONE = "none";
const LOADS = ["force.x", "force.y", "torque"];
const SENSOR_LINKS = { counter: ["sensor"], timer: ["start", "stop"], leaderboard: ["finish"] };

const EMISSIONS = [
  { label: "Model", name: "model" },
  { label: "Water", name: "water" },
  { label: "Element", name: "element" },
] as const;

export const EmitterOptions = (): JSX.Element => (
  <Segmented
    label="What it sends out"
    value={EMISSIONS.find(({ name }) => name === emits.value) ?? EMISSIONS[0]}
    options={EMISSIONS}
    onChange={({ name }) => {
      emits.value = name;
    }}
  />
);

function SensorFields({ score }: { readonly score: Score }): JSX.Element {
  const sensors = client.frame.peek()?.rigid.layout.filter((item) => isShape(item) && item.sensor) ?? [];
  return (
    <>
      {SENSOR_LINKS[score.kind].map((name) => (
        <Select
          key={name}
          label={wordsOf(name)}
          help={kindOf(score).properties[name].help}
          value={String((valuesOf(score)[name] as number[])[0] ?? NONE)}
          options={[
            [NONE, "No sensor"],
            ...sensors.map(({ id, name }) => [String(id), name || `Sensor ${id}`] as const),
          ]}
          onChange={(chosen) =>
            edit({
              type: "set",
              ids: [score.id],
              values: { [name]: chosen === NONE ? null : Number(chosen) },
            })
          }
        />
      ))}
    </>
  );
}

function DriverFields({ driver }: { readonly driver: Driver }): JSX.Element {
  const spans = useAnswer(() => adjustable(driver.subject), driver.subject);
  const set = (values: Partial<Record<keyof Driver, unknown>>): unknown =>
    edit({ type: "set", ids: [driver.id], values });
  return (
    <>
      <Select
        label="Drives"
        options={[...(driver.subject === null ? [] : LOADS), ...(spans?.keys() ?? [])]}
        value={driver.property}
        onChange={(property) => set({ property })}
      />
      {driver.wave === "curve" && (
        <TextField
          label="Points"
          help="Seconds and a value for each point, with commas between the points: 0 0, 1 5, 3 0"
          value={driver.points.map((point) => point.join(" ")).join(", ")}
          onChange={(typed) =>
            set({ points: typed.split(",").map((point) => point.trim().split(/\s+/).map(Number)) })
          }
        />
      )}
    </>
  );
}

export function DeviceFields({ entities }: { readonly entities: readonly Entity[] }): JSX.Element | null {
  const [entity] = entities;
  if (entities.length !== 1) return null;
  if (entity.kind === "driver") return <DriverFields driver={entity} />;
  return isScore(entity) ? <SensorFields score={entity} /> : null;
}
