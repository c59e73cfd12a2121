import type { Action, Tool } from "./feature.ts";
import { attempt } from "./notices.tsx";
import { actions, tools } from "./registry.ts";
import { chooseTool } from "./state.ts";

export const isEnabled = (action: Action): boolean => action.isEnabled?.() ?? true;

export async function perform(action: Action): Promise<void> {
  if (isEnabled(action)) await attempt(action.label, () => action.run());
}

export function actionNamed(label: string): Action {
  const action = actions.find((each) => each.label === label);
  if (!action) throw new Error(`no feature has the action "${label}"`);
  return action;
}

export const shortcutsOf = ({ shortcut, otherShortcuts = [] }: Action): readonly string[] =>
  shortcut ? [shortcut, ...otherShortcuts] : otherShortcuts;

const choosing = (tool: Tool): Action => ({
  label: `${tool.label} tool`,
  icon: tool.icon,
  hint: tool.hint,
  shortcut: tool.shortcut,
  otherShortcuts: tool.otherShortcuts,
  run: () => chooseTool(tool),
});

/** Every action, and one for choosing each tool. */
export const allCommands = (): Action[] => [...actions, ...tools.map(choosing)];
