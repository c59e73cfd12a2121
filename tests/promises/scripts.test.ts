// The names that a release has promised to scripts. The list that this reads is frozen.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openFile } from "../../src/formats/index.ts";
import { simulationOf } from "../support/scripts.ts";
import { idInSample } from "./support.ts";

const read = (name) => readFileSync(new URL(`../scene/versions/${name}`, import.meta.url));
const { objects, entities } = JSON.parse(read("1-thyme.json"));

/** Format version 2 rewrites these in stored scripts. CHANGELOG.md has the step for other programs. */
const UPGRADED = ["addVertexSpring", "addMassSpring", "addMassPin"];

test("every object, and every kind of entity, keeps its names", async () => {
  const { simulation } = await simulationOf(openFile(read("1.jostle")).scene);
  for (const [path, names] of Object.entries(objects))
    expect(simulation.namesAfter(path.split(".").filter(Boolean)), path).toEqual(
      expect.arrayContaining(names.filter((name) => !UPGRADED.includes(name))),
    );
  for (const [kind, names] of Object.entries(entities)) {
    expect(simulation.namesAfter(["e", "this"], idInSample(kind)), kind).toEqual(
      expect.arrayContaining(names),
    );
  }
});

test("saved objects and functions open, with what they share", async () => {
  const globals = {
    own: "{ __object := alloc; __object -> { n := 5 }; __object }()",
    first: "{ __object := __shared(1); __object -> { n := 1; itself := __shared(1) }; __object }()",
    second: "{ __object := __shared(1); __object -> { n := 1; itself := __shared(1) }; __object }()",
    raise: "__shared(2, { count := 7; ()=>{ count = count + 1 } })",
    read: "__shared(2, { count := 7; { step := 2; ()=>{ count * step } }() })",
  };
  const { evaluate } = await simulationOf({ jostle: 1, world: { globals } });
  expect(evaluate("first.n = 3; raise(); [own.n, second.itself.n, read()]")).toBe("[5, 3, 16]");
});
