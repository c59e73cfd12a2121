// The names that a release has promised to scripts. The list that this reads is frozen.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openFile } from "../../src/formats/index.ts";
import { simulationOf } from "../support/scripts.ts";

const read = (name) => readFileSync(new URL(`../scene/versions/${name}`, import.meta.url));
const { objects, entities } = JSON.parse(read("1-thyme.json"));

test("every object, and every kind of entity, keeps its names", async () => {
  const { simulation, world } = await simulationOf(openFile(read("1.jostle")).scene);
  for (const [path, names] of Object.entries(objects))
    expect(simulation.namesAfter(path.split(".").filter(Boolean)), path).toEqual(
      expect.arrayContaining(names),
    );
  for (const [kind, names] of Object.entries(entities)) {
    const { id } = [...world.declared()].find((each) => each.kind === kind);
    expect(simulation.namesAfter(["e", "this"], id), kind).toEqual(expect.arrayContaining(names));
  }
});
