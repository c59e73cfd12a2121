import { Globe } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { length, rotate } from "../../../base/vector.ts";
import type { Property } from "../../../scene/property.ts";
import { type Settings, stepSeconds, worldProperties } from "../../../scene/settings.ts";
import type { Input } from "../../../scene/values.ts";
import { formatNumber, NumberField, PropertyFields, Section, Slider } from "../../controls/index.ts";
import { wordsOf } from "../../controls/property-fields.tsx";
import type { Feature } from "../../feature.ts";
import { edit, settings } from "../../state.ts";

const DEGREES_PER_RADIAN = 180 / Math.PI;
/** m/s². The slider reaches Jupiter's gravity, and more can be typed. */
const STRONGEST_SLID_GRAVITY = 25;

const change = (values: Input, continues: boolean): unknown => edit({ type: "settings", values }, continues);

/** Gravity is saved as a vector, but is thought of as a strength and a direction. */
function GravityFields({ gravity }: Pick<Settings, "gravity">): JSX.Element {
  const strength = length(gravity);
  // A strength of zero has no direction, so the last one is remembered.
  const degrees = useRef(0);
  if (strength > 0) degrees.current = Math.atan2(gravity[0], -gravity[1]) * DEGREES_PER_RADIAN;
  const aim = (size: number, direction: number, continues: boolean): unknown => {
    degrees.current = direction;
    return change({ gravity: rotate([0, -size], direction / DEGREES_PER_RADIAN) }, continues);
  };
  return (
    <>
      <Slider
        label="Acceleration"
        help={worldProperties.gravity.help}
        unit="m/s²"
        min={0}
        max={STRONGEST_SLID_GRAVITY}
        range={[0, 1e6]}
        value={strength}
        onChange={(size, continues) => aim(size, degrees.current, continues)}
      />
      <NumberField
        label="Direction"
        help="Counter-clockwise from straight down."
        unit="°"
        value={degrees.current}
        onChange={(direction, continues) => aim(strength, direction, continues)}
      />
    </>
  );
}

const listed = Object.entries(worldProperties).filter(
  ([name, { isHidden }]) => !isHidden && name !== "gravity",
);
const sections = [...new Set(listed.map(([, { section = "Other" }]) => section))].map((title) => ({
  title,
  properties: listed.filter(([, { section = "Other" }]) => section === title),
}));

/** A number that may be left out is then chosen automatically. */
function SettingField({
  name,
  property,
  values,
}: {
  name: string;
  property: Property<unknown>;
  values: Input;
}): JSX.Element {
  const { type, help, unit, range } = property;
  if (property.default !== null || (type !== "number" && type !== "integer"))
    return (
      <PropertyFields
        properties={{ [name]: { ...property, section: undefined } }}
        values={values}
        onChange={change}
      />
    );
  return (
    <NumberField
      {...{ help, unit, range }}
      label={wordsOf(name)}
      isInteger={type === "integer"}
      placeholder="automatic"
      value={(values[name] as number | null) ?? undefined}
      onChange={(value, continues) => change({ [name]: value }, continues)}
      onClear={() => change({ [name]: null }, false)}
    />
  );
}

function WorldPanel(): JSX.Element | null {
  const values = settings.value;
  if (!values) return null;
  return (
    <>
      {sections.map(({ title, properties }) => (
        <Section key={title} title={title}>
          {properties.map(([name, property]) => (
            <SettingField key={name} name={name} property={property} values={values} />
          ))}
          {title === worldProperties.gravity.section && <GravityFields gravity={values.gravity} />}
          {title === worldProperties.substeps.section && (
            <p class="hint">{formatNumber(1 / stepSeconds(values))} steps a second</p>
          )}
        </Section>
      ))}
    </>
  );
}

export const feature: Feature = { panels: [{ title: "World", icon: Globe, Content: WorldPanel }] };
