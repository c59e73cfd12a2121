import { signal } from "@preact/signals";
import { Cable, Cpu } from "lucide-preact";
import type { JSX } from "preact";
import { subtract, type Vector } from "../../../base/vector.ts";
import { outputOf, paintWire } from "../../../render/paint-logic.ts";
import { type Logic, OPERATIONS, type Operation } from "../../../scene/kinds/logic.ts";
import { componentAt } from "../../../world/systems/logic/picture.ts";
import { view } from "../../camera.ts";
import { Select } from "../../controls/index.ts";
import { wordsOf } from "../../controls/property-fields.tsx";
import type { Feature, Tool, ToolEvent } from "../../feature.ts";
import { notify } from "../../notices.tsx";
import { client, edit, openPanel, selection } from "../../state.ts";
import { LogicFields } from "./logic-fields.tsx";

/** Pixels. A new component is this wide, at any zoom. */
const NEW_WIDTH = 72;
const WIRE_COLOR = "#2f6fd0";

const ROLES = [
  ["inputs", "Input"],
  ["pc", "Program counter"],
  ["target", "Target"],
  ["other", "Touching shape"],
] as const;

const operation = signal<Operation>("register");
const role = signal<(typeof ROLES)[number][0]>("inputs");
const wire = signal<{ readonly from: Logic; readonly to: Vector } | undefined>(undefined);
let moving: { readonly id: number; readonly grip: Vector; hasMoved: boolean } | undefined;

/** The worker is asked, since the last frame may be older than the last edit. */
async function componentUnder({ exactPoint }: ToolEvent): Promise<Logic | undefined> {
  const id = await client.execute({ type: "pick", point: exactPoint });
  const [entity] = id === undefined ? [] : await client.execute({ type: "read", ids: [id] });
  return entity?.kind === "logic" ? entity : undefined;
}

function inspect(id: number): void {
  selection.value = [id];
  openPanel("Inspector");
}

function OperationChoice(): JSX.Element {
  const options = Object.keys(OPERATIONS).map((name) => [name as Operation, wordsOf(name)] as const);
  return (
    <>
      <Select
        label="Component"
        value={operation.value}
        options={options}
        onChange={(chosen) => (operation.value = chosen)}
      />
      <p class="hint">{OPERATIONS[operation.value].help}</p>
    </>
  );
}

const placeTool: Tool = {
  label: "Logic",
  icon: Cpu,
  group: "logic",
  shortcut: "Q",
  hint: "Click to place a component. Drag one to move it.",
  Options: OperationChoice,
  async press(event) {
    const present = await componentUnder(event);
    const size = Number((NEW_WIDTH / view.value.zoom).toPrecision(1));
    const made = { kind: "logic", operation: operation.value, position: event.point, size };
    const [id] = present ? [present.id] : ((await edit({ type: "add", entities: [made] })) ?? []);
    if (id === undefined) return;
    inspect(id);
    moving = { id, grip: subtract(event.point, present?.position ?? event.point), hasMoved: !present };
  },
  async drag({ point }) {
    const held = moving;
    if (!held) return;
    await edit(
      { type: "set", ids: [held.id], values: { position: subtract(point, held.grip) } },
      held.hasMoved,
    );
    held.hasMoved = true;
  },
  release: () => (moving = undefined),
  cancel: () => (moving = undefined),
};

/** A value flows along the drag. A target is the other way round: the component that the drag starts at takes it. */
async function connect(from: Logic, event: ToolEvent): Promise<void> {
  const to = await componentUnder(event);
  const chosen = event.original.shiftKey ? "pc" : role.value;
  const set = (id: number, values: Record<string, unknown>) => {
    inspect(id);
    return edit({ type: "set", ids: [id], values });
  };
  if (to && chosen === "pc") return void (await set(to.id, { pc: from.id }));
  if (to && chosen === "inputs") {
    const { inputs, isOpen, sign } = OPERATIONS[to.operation];
    if (isOpen || to.inputs.length < inputs.length) await set(to.id, { inputs: [...to.inputs, from.id] });
    else notify("note", `${sign} takes no ${inputs.length > 0 ? "more " : ""}inputs.`);
    return;
  }
  const id = await client.execute({ type: "pick", point: event.exactPoint, tolerance: event.tolerance });
  const link = chosen === "other" ? "other" : "target";
  if (id === undefined) return;
  if (OPERATIONS[from.operation].uses?.includes(link)) await set(from.id, { [link]: id });
  else notify("note", `${OPERATIONS[from.operation].sign} has no use for that.`);
}

let hasLeftStart = false;

const wireTool: Tool = {
  label: "Wire",
  icon: Cable,
  group: "logic",
  shortcut: "Shift+Q",
  hint: "Drag from a component to another to feed it, or to a thing to make that its target. Shift wires a program counter.",
  Options: () => (
    <Select label="Wire as" value={role.value} options={ROLES} onChange={(chosen) => (role.value = chosen)} />
  ),
  async press(event) {
    const from = await componentUnder(event);
    wire.value = from && { from, to: event.exactPoint };
    hasLeftStart = false;
    return from ? undefined : "pan";
  },
  drag(event) {
    if (wire.value && !componentAt([wire.value.from], event.exactPoint)) hasLeftStart = true;
    wire.value &&= { ...wire.value, to: event.exactPoint };
  },
  async release(event) {
    const from = wire.value?.from;
    wire.value = undefined;
    // A mere click selects. To feed a component its own value, the drag leaves it and comes back.
    if (from && (hasLeftStart || !componentAt([from], event.exactPoint))) await connect(from, event);
    else if (from) inspect(from.id);
  },
  cancel: () => (wire.value = undefined),
  paint(brush) {
    if (wire.value)
      paintWire(brush, outputOf(wire.value.from), wire.value.to, wire.value.from.size, WIRE_COLOR);
  },
};

export const feature: Feature = { tools: [placeTool, wireTool], InspectorSection: LogicFields };
