import type { JSX } from "preact";
import type { Vector } from "../../base/vector.ts";
import type { Color, Properties, Property } from "../../scene/property.ts";
import type { Input } from "../../scene/values.ts";
import {
  Checkbox,
  ColorField,
  Field,
  type FieldProps,
  MaskField,
  Section,
  Select,
  TextField,
} from "./fields.tsx";
import { KeyField } from "./key-field.tsx";
import { NumberField, NumberInput, Slider } from "./number-field.tsx";

const DEGREES_PER_RADIAN = 180 / Math.PI;
const LONG_TEXTS = ["description", "text"];
const UNEDITED: readonly Property<unknown>["type"][] = ["data", "reference", "references"];

/** "motorSpeed" gives "Motor speed". */
export function wordsOf(name: string): string {
  const words = name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace("color", "colour");
  return words[0].toUpperCase() + words.slice(1);
}

/** The value that all have, or `undefined`. */
export function shared<Value>(values: readonly Value[]): Value | undefined {
  const first = String(values[0]);
  return values.every((value) => value === values[0] || String(value) === first) ? values[0] : undefined;
}

/** A thing at rest still has a speed of a few micrometres a second. */
const NOISE = 1e-5;

const withoutNoise = (value: unknown): unknown =>
  Array.isArray(value)
    ? value.map(withoutNoise)
    : typeof value === "number" && Math.abs(value) < NOISE
      ? 0
      : value;

interface PropertyFieldProps extends Omit<FieldProps<unknown>, "value" | "onChange"> {
  onChange(value: unknown, continues: boolean, each?: readonly unknown[]): unknown;
  readonly name: string;
  readonly property: Property<unknown>;
  readonly values: readonly unknown[];
}

function NumberProperty({ property, values, ...field }: PropertyFieldProps): JSX.Element {
  const value = shared(values) as number | null | undefined;
  const factor = property.unit === "rad" ? DEGREES_PER_RADIAN : 1;
  const range = property.range && ([property.range[0] * factor, property.range[1] * factor] as const);
  const props = {
    ...field,
    range,
    value: typeof value === "number" ? value * factor : undefined,
    unit: factor === 1 ? property.unit : "°",
    isInteger: property.type === "integer",
    placeholder: value === null ? "unset" : "mixed",
    onChange: (typed: number, continues: boolean) => field.onChange(typed / factor, continues),
    onClear: property.default === null ? () => field.onChange(null, false) : undefined,
  };
  return range?.[0] === 0 && range[1] === 1 ? (
    <Slider {...props} min={0} max={1} />
  ) : (
    <NumberField {...props} />
  );
}

function VectorProperty({ label, help, property, values, onChange }: PropertyFieldProps): JSX.Element {
  const vectors = values.map((value) => (value ?? [0, 0]) as Vector);
  return (
    <Field label={property.unit ? `${label} (${property.unit})` : label} help={help}>
      {["x", "y"].map((axis, index) => (
        <NumberInput
          key={axis}
          label={`${label} ${axis}`}
          range={property.range}
          value={shared(vectors.map((vector) => vector[index]))}
          onChange={(typed) =>
            onChange(
              vectors[0].with(index, typed),
              false,
              shared(vectors.map((vector) => vector[1 - index])) === undefined
                ? vectors.map((vector) => vector.with(index, typed))
                : undefined,
            )
          }
        />
      ))}
    </Field>
  );
}

function PropertyField(props: PropertyFieldProps): JSX.Element {
  const { name, property, values, ...field } = props;
  const value = shared(values) ?? undefined;
  switch (property.type) {
    case "boolean":
      return <Checkbox {...field} value={value as boolean} />;
    case "choice":
      return (
        <Select
          {...field}
          value={value as string}
          options={(property.choices ?? []).map((each) => [each, wordsOf(each)] as const)}
        />
      );
    case "color":
      return <ColorField {...field} value={(values[0] ?? undefined) as Color} />;
    case "mask":
      return <MaskField {...field} value={(values as number[]).reduce((all, each) => all & each)} />;
    case "vector":
      return <VectorProperty {...props} />;
    case "number":
    case "integer":
      return <NumberProperty {...props} />;
    default:
      if (/^key$|Key$/.test(name)) return <KeyField {...field} value={value as string} />;
      return <TextField {...field} value={value as string} isMultiline={LONG_TEXTS.includes(name)} />;
  }
}

interface PropertyFieldsProps {
  readonly properties: Properties;
  /** One thing's values, or those of several that are edited together. */
  readonly values: object | readonly object[];
  /** The heading for properties that declare no section. Without it they come first, under none. */
  readonly otherSection?: string;
  /** Only these sections are open at first. By default all are. */
  readonly openSections?: readonly string[];
  /** Gets the one property that has changed; and, if the things are to differ in it still, each one's own value. */
  onChange(values: Input, continues: boolean, each?: readonly Input[]): unknown;
}

/** Edits any declared properties, grouped by their sections. A text whose name ends in "Key" is a key binding. */
export function PropertyFields({
  properties,
  values,
  otherSection = "",
  openSections,
  onChange,
}: PropertyFieldsProps): JSX.Element {
  const owners = (Array.isArray(values) ? values : [values]) as readonly Input[];
  const shown = Object.entries(properties).filter(
    ([, { isHidden, type }]) => !isHidden && !UNEDITED.includes(type),
  );
  const sectionOf = ({ section }: Property<unknown>): string => section ?? otherSection;
  const fieldsIn = (section: string): JSX.Element[] =>
    shown
      .filter(([, property]) => sectionOf(property) === section)
      .map(([name, property]) => (
        <PropertyField
          key={name}
          name={name}
          label={wordsOf(name)}
          help={property.help}
          property={property}
          values={owners.map((owner) => (property.isState ? withoutNoise(owner[name]) : owner[name]))}
          onChange={(value, continues, each) =>
            onChange(
              { [name]: value },
              continues,
              each?.map((own) => ({ [name]: own })),
            )
          }
        />
      ));
  const sections = [...new Set(shown.map(([, property]) => sectionOf(property)))].filter(Boolean);
  return (
    <>
      {fieldsIn("")}
      {sections.map((section) => (
        <Section key={section} title={section} isOpen={openSections?.includes(section)}>
          {fieldsIn(section)}
        </Section>
      ))}
    </>
  );
}
