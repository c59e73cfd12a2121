import type { Command } from "commander";
import { savedEndings } from "../formats/index.ts";
import { createSimulation } from "../script/simulation.ts";
import { printingTo, printWarnings, savePath } from "./files.ts";
import {
  type Duration,
  pathEndingIn,
  secondsOption,
  stepsIn,
  stepsOption,
  threadsOption,
  wholeNumber,
} from "./options.ts";
import { openScene, withSceneOptions } from "./scene-source.ts";

interface RunOptions extends Duration {
  readonly json?: boolean;
  readonly threads?: number;
  readonly seed?: number;
  readonly save?: string;
}

export function addRun(program: Command): void {
  withSceneOptions(program.command("run"))
    .description("simulate without a window")
    .argument("<file>")
    .addOption(stepsOption())
    .addOption(secondsOption())
    .addOption(threadsOption())
    .option("--seed <S>", "use this seed instead of the scene's", wholeNumber(0, 0xffff_ffff))
    .option("--save <file>", "save the world as it ends", pathEndingIn(savedEndings))
    .option("--json", "print totals and every entity's state as JSON")
    .action(run);
}

async function run(path: string, options: RunOptions, command: Command): Promise<void> {
  if (options.steps === undefined && options.seconds === undefined)
    command.error("error: give --steps or --seconds");
  const { scene, warnings: fileWarnings } = openScene(path, options);
  const settings = { ...scene.world, seed: options.seed ?? scene.world.seed };
  const simulation = await createSimulation(
    { ...scene, world: settings },
    // With --json, standard output holds nothing else.
    { threads: options.threads, onLog: printingTo(options.json ? console.error : console.log) },
  );
  const { world } = simulation;
  try {
    const steps = stepsIn(options, world.settings);
    const started = performance.now();
    simulation.step(steps);
    const stepMs = steps === 0 ? 0 : (performance.now() - started) / steps;

    const warnings = [...fileWarnings, ...world.warnings];
    printWarnings(path, warnings);
    if (options.save) savePath(options.save, simulation.toScene());
    const { entities, ...totals } = simulation.report();
    if (options.json)
      console.log(JSON.stringify({ ...totals, stepMs, threads: world.threads, warnings, entities }));
    else {
      console.log(
        `${steps} steps, ${totals.time.toFixed(3)} s of world time, ${stepMs.toFixed(3)} ms a step`,
      );
      console.log(`energy ${totals.energy.total.toPrecision(6)} J, hash ${totals.hash}`);
    }
  } finally {
    simulation.dispose();
  }
}
