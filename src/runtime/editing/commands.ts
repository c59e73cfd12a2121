import type { Session } from "../session.ts";

/** The commands that an editor needs beyond plain edits. */
export type EditingCommands = Record<never, never>;

export function editingHandlers(_session: () => Session): EditingCommands {
  return {};
}
