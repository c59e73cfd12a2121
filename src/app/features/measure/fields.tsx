// What the inspector shows of instruments, beyond their plain properties.
import { ChartLine, Image, Sheet, SlidersHorizontal } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { PAPER } from "../../../render/card.ts";
import { paintPlot } from "../../../render/paint-plot.ts";
import { csvOf } from "../../../runtime/csv.ts";
import { middleOf } from "../../../runtime/editing/outlines.ts";
import { type Entity, kindOf } from "../../../scene/kinds/index.ts";
import type { Control, Plot } from "../../../scene/kinds/instruments.ts";
import { isShape } from "../../../scene/kinds/shapes.ts";
import { view } from "../../camera.ts";
import { Button, Checkbox, PropertyFields, Section, Select } from "../../controls/index.ts";
import { download, nameWith } from "../../files.ts";
import { attempt } from "../../notices.tsx";
import { canvasHost } from "../../shell/stage.tsx";
import { client, edit } from "../../state.ts";
import { addControl, addPlot, adjustable, arrowsOf, toggleArrows } from "./making.ts";

/** Pixels in which an exported plot is laid out, and how many of the picture's go to each. */
const [EXPORT_WIDTH, EXPORT_HEIGHT, EXPORT_SHARPNESS] = [640, 400, 2.5];

export function useAnswer<Answer>(ask: () => Promise<Answer>, subject: unknown): Answer | undefined {
  const [answer, setAnswer] = useState<Answer | undefined>(undefined);
  // The subject can be removed before the question reaches it.
  useEffect(() => void ask().then(setAnswer, () => setAnswer(undefined)), [subject]);
  return answer;
}

async function exportPlot({ id, name }: Plot, ending: ".csv" | ".png"): Promise<void> {
  const table = await client.execute({ type: "samples", id });
  const fileName = nameWith(` ${name || "plot"}${ending}`);
  // Without the byte order mark, Excel garbles units such as m/s².
  if (ending === ".csv") return download(fileName, `\ufeff${csvOf(table)}`);
  const context = canvasHost.createContext(EXPORT_WIDTH * EXPORT_SHARPNESS, EXPORT_HEIGHT * EXPORT_SHARPNESS);
  context.scale(EXPORT_SHARPNESS, EXPORT_SHARPNESS);
  context.fillStyle = PAPER;
  context.fillRect(0, 0, EXPORT_WIDTH, EXPORT_HEIGHT);
  paintPlot(context, name, table, EXPORT_WIDTH, EXPORT_HEIGHT);
  context.canvas.toBlob((picture) => picture && download(fileName, picture));
}

async function quantitiesOf([subject]: readonly number[]): Promise<string[]> {
  const own = subject === undefined ? [] : await client.execute({ type: "quantities", id: subject });
  return [...own, ...(await client.execute({ type: "quantities", id: null })).map((name) => `world.${name}`)];
}

function PlotFields({ plot }: { readonly plot: Plot }): JSX.Element {
  const names = useAnswer(() => quantitiesOf(plot.subjects), plot.subjects[0]) ?? [];
  const set = (values: Partial<Plot>): unknown => edit({ type: "set", ids: [plot.id], values });
  const choosing = { value: undefined, placeholder: "choose…", options: names };
  const save = (ending: ".csv" | ".png") => () =>
    attempt("The plot was not saved", () => exportPlot(plot, ending));
  return (
    <Section title="Curves">
      <Select key={`y ${plot.y}`} label="Plot" {...choosing} onChange={(y) => set({ y })} />
      <Select
        key={`also ${plot.y}`}
        label="Also plot"
        {...choosing}
        onChange={(name) => set({ y: `${plot.y}, ${name}` })}
      />
      <Select
        label="Against"
        options={[...new Set(["time", plot.x, ...names.filter((name) => !names.includes(`${name}.x`))])]}
        value={plot.x}
        onChange={(x) => set({ x })}
      />
      <div class="row">
        <Button icon={Sheet} label="Save as CSV" onClick={save(".csv")} />
        <Button icon={Image} label="Save as PNG" onClick={save(".png")} />
      </div>
    </Section>
  );
}

function ControlFields({ control }: { readonly control: Control }): JSX.Element {
  const spans = useAnswer(() => adjustable(control.subject), control.subject);
  return (
    <Select
      label="Adjusts"
      options={[...(spans?.keys() ?? [])]}
      value={control.property}
      onChange={(property) =>
        edit({ type: "set", ids: [control.id], values: { property, ...spans?.get(property) } })
      }
    />
  );
}

function ArrowFields({ id }: { readonly id: number }): JSX.Element {
  const arrows = arrowsOf(id);
  const { name: _name, ...properties } = arrows ? kindOf(arrows).properties : { name: undefined };
  return (
    <>
      <Checkbox label="Arrows and trail" value={arrows !== undefined} onChange={() => toggleArrows(id)} />
      {arrows && (
        <PropertyFields
          properties={properties}
          values={arrows}
          onChange={(values, continues) => edit({ type: "set", ids: [arrows.id], values }, continues)}
        />
      )}
    </>
  );
}

export const canHaveArrows = (entity: Entity): boolean => isShape(entity) || entity.kind === "vertexObject";

export function MeasureFields({ entities }: { readonly entities: readonly Entity[] }): JSX.Element | null {
  const [first] = entities;
  const isAlone = entities.length === 1;
  if (isAlone && first.kind === "plot") return <PlotFields plot={first} />;
  if (isAlone && first.kind === "control") return <ControlFields control={first} />;
  if (["plot", "control", "note", "ruler", "protractor"].includes(first.kind)) return null;
  const place = () => middleOf(entities) ?? view.value.center;
  return (
    <Section title="Measure" isOpen={arrowsOf(first.id) !== undefined}>
      <div class="row">
        <Button
          icon={ChartLine}
          label="Add a plot"
          onClick={() =>
            addPlot(
              entities.map(({ id }) => id),
              place(),
            )
          }
        />
        {isAlone && (
          <Button
            icon={SlidersHorizontal}
            label="Add a slider"
            onClick={() => addControl(first.id, place())}
          />
        )}
      </div>
      {isAlone && canHaveArrows(first) && <ArrowFields id={first.id} />}
    </Section>
  );
}
