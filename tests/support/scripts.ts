import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { openFile } from "../../src/formats/index.ts";
import { createSimulation } from "../../src/script/simulation.ts";
import { root } from "./cli.ts";

/** A simulation that is disposed of when the test ends. `evaluate` runs Thyme that must have no faults. */
export async function simulationOf(scene = {}) {
  const printed = [];
  const simulation = await createSimulation(scene, {
    onLog: ({ type, text }) => type === "print" && printed.push(text),
  });
  onTestFinished(() => simulation.dispose());
  function evaluate(source) {
    const { value, faults } = simulation.run(source);
    expect(faults, source).toEqual([]);
    return value;
  }
  const named = (name) => simulation.toScene().entities.find((entity) => entity.name === name);
  return { simulation, world: simulation.world, printed, evaluate, named };
}

export const examplePath = (name) => join(root, "examples", name);

export const exampleScene = (name) => openFile(readFileSync(examplePath(`${name}.jostle`))).scene;
