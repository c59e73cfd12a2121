// A value that cannot be written out leaves a note in its place, so that whoever saves the scene can report it.
import type { Scene } from "../scene/scene.ts";

const MARK = " // lost: ";

export const withLossNote = (source: string, message: string): string => source + MARK + message;

/** What the note in a source says, if it has one. */
export function lossIn(source: string): string | undefined {
  const at = source.lastIndexOf(MARK);
  const message = source.slice(at + MARK.length);
  return at >= 0 && /^[^\n"]* cannot be saved[^\n"]*$/.test(message) ? message : undefined;
}

export function lossesIn({ world, entities }: Scene): string[] {
  const all = [world.scripts, world.globals, ...entities.map(({ scripts }) => scripts)];
  return all.flatMap((sources) => Object.values(sources).flatMap((source) => lossIn(source) ?? []));
}
