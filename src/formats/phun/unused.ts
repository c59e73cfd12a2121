// What an import keeps without acting on it.
import type { Entity } from "../../scene/kinds/index.ts";
import type { Warn } from "../../scene/scene.ts";

/** Values that would have no effect in Algodoo either. */
const IDLE = /^(0|0\.0|false|NaN|""|\[\]|\[false, false\])$/;

/** Properties that only serve Algodoo's own editor or solver, or that repeat others. */
const BOOKKEEPING = new Set(
  [
    ...[
      "geomID",
      "group",
      "materialName",
      "polyMeshResolution",
      "textFontSize",
      "legacyMode",
      "allowDirectSolve",
    ],
    ...[
      "showLaserBodyAttrib",
      "version",
      "chain",
      "SpringConstant",
      "maxCuts",
      "opaqueBorders",
      "followGeometry",
    ],
    ...["rotation", "FileInfo.version"],
  ].map((name) => name.toLowerCase()),
);

/** A longer list of names is cut short. */
const MOST_NAMES = 12;

function activeNames(imported: Readonly<Record<string, string>>): string[] {
  return Object.keys(imported).filter(
    (name) => !IDLE.test(imported[name]) && !BOOKKEEPING.has(name.toLowerCase()),
  );
}

function warnOf(owner: string, names: ReadonlySet<string>, warn: Warn): void {
  const more = names.size > MOST_NAMES ? ` and ${names.size - MOST_NAMES} more` : "";
  if (names.size > 0)
    warn(`${owner}: kept, but without effect here: ${[...names].slice(0, MOST_NAMES).join(", ")}${more}`);
}

/** One warning for each kind, and one for the settings. */
export function warnOfUnused(
  entities: readonly Entity[],
  settings: Readonly<Record<string, string>>,
  warn: Warn,
): void {
  const byKind = new Map<string, Set<string>>(entities.map(({ kind }) => [kind, new Set()]));
  for (const { kind, imported } of entities)
    for (const name of activeNames(imported)) byKind.get(kind)?.add(name);
  for (const [kind, names] of byKind) warnOf(kind, names, warn);
  // Algodoo saves some two hundred settings, so those that share a first name are listed as one.
  const families = new Map<string, string>();
  for (const path of activeNames(settings)) {
    const [family] = path.split(".");
    families.set(family, families.has(family) ? `other ${family} settings` : path);
  }
  warnOf("world", new Set(families.values()), warn);
}
