// The tools that select masses, and move or throw them.
import { signal } from "@preact/signals";
import { Send, SquareDashedMousePointer } from "lucide-preact";
import { boundsOf, overlap } from "../../../base/bounds.ts";
import { ORIGIN, scale, subtract, type Vector } from "../../../base/vector.ts";
import type { Tool, ToolEvent } from "../../feature.ts";
import { client } from "../../state.ts";
import { act, choose, chosenMasses, currentModel, idsOf, type Mass, massAt, massesOf } from "./chosen.ts";
import { GROUP, strokeMark } from "./marks.ts";

/** Milliseconds of the pointer's path from which a throw takes its speed. */
const THROW_WINDOW = 120;

interface Carry {
  readonly modelId: number;
  readonly masses: readonly Mass[];
  readonly path: { readonly point: Vector; readonly time: number }[];
}

let carry: Carry | undefined;
const box = signal<readonly [from: Vector, to: Vector] | undefined>(undefined);

function press({ point, exactPoint, tolerance, original }: ToolEvent): void {
  const mass = massAt(exactPoint, tolerance);
  if (!mass) {
    box.value = [exactPoint, exactPoint];
    return;
  }
  const { modelId, id } = mass;
  const ids = idsOf(chosenMasses().filter((each) => each.modelId === modelId));
  if (original.shiftKey) choose(modelId, ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]);
  else {
    if (!ids.includes(id)) choose(modelId, [id]);
    carry = { modelId, masses: chosenMasses(), path: [{ point, time: original.timeStamp }] };
  }
}

async function drag({ point, exactPoint, original }: ToolEvent): Promise<void> {
  box.value &&= [box.value[0], exactPoint];
  if (!carry) return;
  const { modelId, path } = carry;
  const masses = idsOf(carry.masses);
  // They are fixed while they are carried, or a running world would pull them away from the pointer.
  if (path.length === 1) await act(modelId, { type: "change", masses, fixed: true });
  await act(modelId, { type: "move", masses, offset: subtract(point, path[path.length - 1].point) }, true);
  path.push({ point, time: original.timeStamp });
}

function velocityAlong(path: Carry["path"], now: number): Vector {
  const last = path[path.length - 1];
  if (now - last.time > THROW_WINDOW) return ORIGIN;
  const first = path.findLast(({ time }) => time < last.time - THROW_WINDOW) ?? path[0];
  return scale(subtract(last.point, first.point), 1000 / Math.max(last.time - first.time, 1));
}

function chooseWithin(corners: readonly Vector[], keepsOthers: boolean): void {
  const bounds = boundsOf(corners);
  const models = [currentModel.value, ...(client.frame.value?.springModels.layout ?? [])];
  const found = models
    .map((drawn) =>
      massesOf(drawn?.model.id).filter(({ position }) => overlap([...position, ...position], bounds)),
    )
    .find((masses) => masses.length > 0);
  const modelId = found?.[0].modelId ?? currentModel.value?.model.id;
  const kept = keepsOthers ? chosenMasses().filter((mass) => mass.modelId === modelId) : [];
  if (modelId !== undefined) choose(modelId, idsOf([...kept, ...(found ?? [])]));
}

function carryingTool(throws: boolean): Omit<Tool, "label" | "icon" | "hint"> {
  return {
    group: GROUP,
    cursor: "default",
    press,
    drag,
    async release({ original }) {
      const [carried, corners] = [carry, box.value];
      [carry, box.value] = [undefined, undefined];
      if (corners) chooseWithin(corners, original.shiftKey);
      if (!carried || carried.path.length === 1) return;
      const masses = idsOf(carried.masses.filter(({ isFixed }) => !isFixed));
      const velocity = throws ? velocityAlong(carried.path, original.timeStamp) : ORIGIN;
      await act(carried.modelId, { type: "change", masses, fixed: false }, true);
      await act(carried.modelId, { type: "throw", masses, velocity }, true);
    },
    async cancel() {
      const hasMoved = carry !== undefined && carry.path.length > 1;
      [carry, box.value] = [undefined, undefined];
      if (hasMoved) await client.execute({ type: "undo" });
    },
    paint(brush) {
      const corners = box.value;
      if (corners)
        strokeMark(brush, (context) => context.rect(...corners[0], ...subtract(corners[1], corners[0])));
    },
  };
}

export const moveTool: Tool = {
  ...carryingTool(false),
  label: "Move masses",
  icon: SquareDashedMousePointer,
  shortcut: "U",
  hint: "Click, Shift-click or draw a box to select masses. Drag one of them to move them all.",
};

export const throwTool: Tool = {
  ...carryingTool(true),
  label: "Throw masses",
  icon: Send,
  hint: "Drag the selected masses, and let go while the pointer moves.",
};
