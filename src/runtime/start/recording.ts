// Finds out what an input does to a simulation.
import type { Entity } from "../../scene/kinds/index.ts";
import type { Simulation } from "../../script/simulation.ts";
import type { WorldInput } from "../inputs.ts";
import { type Difference, isSame } from "./difference.ts";

function namesSetBy(input: WorldInput): Difference["namedIn"] {
  const edit = input.type === "edit" ? input.edit : undefined;
  if (input.type === "source") return (id) => (id === input.id ? [`scripts.${input.name}`] : []);
  if (edit?.type === "settings") return (id) => (id === null ? Object.keys(edit.values) : []);
  if (edit?.type !== "set") return () => [];
  const ids = new Set<number | null>(edit.ids);
  return (id) => (ids.has(id) ? Object.keys(edit.values) : []);
}

/**
 * Runs `apply`, which applies `input`. Scripts are compared as they stand while running, so a variable counts as
 * changed only if this input changed it. If time has not run, nothing need be read from the solvers.
 */
export function recording<Outcome>(
  simulation: Simulation,
  input: WorldInput,
  hasRun: boolean,
  apply: () => Outcome,
): { outcome: Outcome; difference: Difference } {
  const { world } = simulation;
  const { settings, textures } = world;
  const sourcesBefore = input.type === "script" ? simulation.allSources() : undefined;
  const olds = new Map<number, Entity | undefined>();
  const runningScripts = new Map<number, Entity["scripts"]>();
  world.beforeChange = (ids) => {
    for (const id of ids) {
      if (olds.has(id)) continue;
      const old = hasRun ? world.find(id) : world.entities.get(id);
      olds.set(id, old);
      if (old && !sourcesBefore) runningScripts.set(id, simulation.scriptsOf(old));
    }
  };
  let outcome: Outcome;
  try {
    outcome = apply();
  } finally {
    world.beforeChange = undefined;
  }

  const sourcesAfter = sourcesBefore && simulation.allSources();
  const befores = new Map<number, Entity | undefined>();
  const afters = new Map<number, Entity | undefined>();
  for (const [id, old] of olds) {
    const declared = world.entities.get(id);
    // Painting changes a grid in its solver alone.
    const now = declared?.kind === "sand" ? world.find(id) : declared;
    const scripts = old && now?.scripts !== old.scripts ? runningScripts.get(id) : undefined;
    befores.set(id, old && scripts ? { ...old, scripts } : old);
    afters.set(id, now);
  }
  for (const [id, scripts] of sourcesAfter?.byId ?? []) {
    const earlier = sourcesBefore?.byId.get(id);
    if (!olds.has(id) && isSame(scripts, earlier)) continue;
    const now = (afters.get(id) ?? world.find(id)) as Entity;
    if (earlier) befores.set(id, { ...(befores.get(id) ?? now), scripts: earlier });
    afters.set(id, { ...now, scripts });
  }
  const finder = (known: typeof olds) => (id: number) => (afters.has(id) ? known.get(id) : world.find(id));
  return {
    outcome,
    difference: {
      before: { settings: sourcesBefore?.settings ?? settings, find: finder(befores) },
      after: { settings: sourcesAfter?.settings ?? world.settings, find: finder(afters) },
      ids: [...afters.keys()],
      nextId: world.nextId,
      textures:
        world.textures === textures || isSame(Object.keys(textures), Object.keys(world.textures))
          ? undefined
          : world.textures,
      namedIn: namesSetBy(input),
    },
  };
}
