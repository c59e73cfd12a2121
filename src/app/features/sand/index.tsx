import "./sand.css";
import {
  FileCode,
  FileDown,
  FileUp,
  Grid2x2Plus,
  Hourglass,
  ImageDown,
  ImageUp,
  RefreshCw,
  RotateCcw,
  Star,
  Thermometer,
  Trash2,
} from "lucide-preact";
import type { JSX } from "preact";
import { physicsOf } from "../../../sand-rules/index.ts";
import { sand } from "../../../scene/kinds/sand.ts";
import { Button, PropertyFields, Section } from "../../controls/index.ts";
import type { Action, Feature } from "../../feature.ts";
import { attempt, notify } from "../../notices.tsx";
import { chooseTool } from "../../state.ts";
import { cellsToShape } from "./cells-to-shape.ts";
import { keepAsDefault } from "./default-physics.ts";
import {
  loadDrawing,
  loadPhysics,
  noteOpened,
  offerAsDrawing,
  reloadPhysics,
  saveDrawing,
  savePhysics,
} from "./files.ts";
import { editPhysics } from "./physics-editor.tsx";
import { questionAbout } from "./shrinking.ts";
import { addGrid, grid, gridAt, setGrid, source } from "./state.ts";
import { cellAt, SAND_BRUSH, sandMaterial, sandTools } from "./tools.ts";

const hasGrid = (): boolean => grid.value !== undefined;

function makeDefault(): void {
  keepAsDefault(source.value);
  notify("note", "New sand grids will use this physics.");
}

const physicsActions: readonly Action[] = [
  { label: "Edit sand physics…", icon: FileCode, menu: "Simulation", section: "sand", run: editPhysics },
  { label: "Load sand physics…", icon: FileUp, run: loadPhysics },
  { label: "Reload sand physics from disk", icon: RefreshCw, run: reloadPhysics },
  { label: "Save sand physics as text", icon: FileDown, run: () => savePhysics() },
  { label: "Make this physics the default", icon: Star, run: makeDefault },
  {
    label: "Use the built-in physics",
    icon: RotateCcw,
    isEnabled: () => source.value !== null,
    run: () => setGrid({ physics: null, flow: null }),
  },
];

const drawingActions: readonly Action[] = [
  { label: "Load a sand drawing…", icon: ImageUp, run: loadDrawing },
  {
    label: "Save the sand drawing as PNG",
    icon: ImageDown,
    isEnabled: hasGrid,
    run: () => saveDrawing(".png"),
  },
  {
    label: "Save the sand drawing as BMP",
    icon: ImageDown,
    isEnabled: hasGrid,
    run: () => saveDrawing(".bmp"),
  },
  { label: "Empty the sand grid", icon: Trash2, isEnabled: hasGrid, run: () => setGrid({ cells: null }) },
];

const heatView: Action = {
  label: "Heat view of sand",
  icon: Thermometer,
  menu: "View",
  section: "sand",
  isEnabled: hasGrid,
  isChecked: () => grid.value?.view === "heat",
  run: () => setGrid({ view: grid.value?.view === "heat" ? "elements" : "heat" }),
};

const gridProperties = Object.fromEntries(
  Object.entries(sand.properties).filter(([, { section }]) => section && ["Grid", "Rules"].includes(section)),
);

function Buttons({ actions }: { readonly actions: readonly Action[] }): JSX.Element {
  return (
    <div class="sand-actions">
      {actions.map(({ label, icon, isEnabled, run }) => (
        <Button
          key={label}
          label={label}
          icon={icon}
          isDisabled={isEnabled?.() === false}
          onClick={() => attempt(label, run)}
        />
      ))}
    </div>
  );
}

function SandPanel(): JSX.Element {
  return (
    <>
      <div class="row">
        <Button label="Paint" icon={Hourglass} onClick={() => chooseTool(SAND_BRUSH)} />
        {!grid.value && <Button label="Add a grid" icon={Grid2x2Plus} onClick={() => addGrid()} />}
      </div>
      {grid.value && (
        <PropertyFields properties={gridProperties} values={{ ...grid.value }} onChange={setGrid} />
      )}
      <Section title="Physics">
        <Buttons actions={physicsActions} />
      </Section>
      <Section title="Drawing">
        <Buttons actions={drawingActions} />
      </Section>
    </>
  );
}

export const feature: Feature = {
  actions: [...physicsActions, ...drawingActions, heatView],
  tools: [...sandTools, cellsToShape],
  materials: [sandMaterial],
  panels: [{ title: "Sand", icon: Hourglass, Content: SandPanel }],
  onOpened: noteOpened,
  onPictureDropped: offerAsDrawing,
  questionAbout,
  async describe(point) {
    const cell = await cellAt(point);
    if (!cell) return undefined;
    const degrees = physicsOf(gridAt(point)?.physics ?? null).degrees[cell.heat];
    return `${cell.element}, heat ${cell.heat} (${Math.round(degrees)} °C)`;
  },
};
