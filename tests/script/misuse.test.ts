// Whatever a script passes, it gets a message and never breaks the program.
import fc from "fast-check";
import { expect, test } from "vitest";
import { openFile, saveFile } from "../../src/formats/index.ts";
import { mixedScene } from "../support/scenes.ts";
import { simulationOf } from "../support/scripts.ts";

const ODD_VALUES = [
  ...[
    "undefined",
    "null",
    "true",
    "0",
    "3",
    "-1",
    "0.5",
    "NaN",
    "+inf",
    "1e300",
    '""',
    '"constructor"',
    '"add"',
  ],
  ...[
    "[]",
    "[1]",
    "[1, 2]",
    "[NaN, 1]",
    "[[0, 0], [1, 0], [0, 1]]",
    "[[[0, 0], [1, 0], [0, 1]]]",
    '["a", null, alloc]',
  ],
  ...[
    "alloc",
    "Scene",
    "Sim",
    "sin",
    "{}",
    "{ nothing() }",
    "(e)=>{ e(e) }",
    "Scene.entityByID(1)",
    "Scene.entityByID(8)",
  ],
];
const value = fc.constantFrom(...ODD_VALUES);
const OBJECTS = ["Scene", "Sim", "App", "Keys", "rand", "math", "math.vec", "string", "Scene.Camera"];
const MORE = [
  { id: 20, kind: "sand", origin: [9, 0], size: [16, 16] },
  { id: 21, kind: "logic", operation: "write", target: 1 },
  { id: 22, kind: "water", particles: [[7, 1]] },
  { id: 23, kind: "laser", at: [0, 20] },
];

test("odd inputs to any function or property only give faults", async () => {
  const { simulation, world } = await simulationOf({ entities: [...mixedScene().entities, ...MORE] });
  const start = simulation.snapshot();
  const members = OBJECTS.flatMap((path) =>
    simulation.namesAfter(path.split(".")).map((name) => `${path}.${name}`),
  );
  const globals = simulation.namesAfter([]);
  const own = (id) => simulation.namesAfter([], id).filter((name) => !globals.includes(name));
  const properties = [...world.entities.values()].flatMap(({ id, kind }) =>
    own(id).map((name) => ({ id, kind, name })),
  );
  const pick = (list) => fc.constantFrom(...list);
  const field = fc.tuple(pick(["type", "id", "ids", "entities", "values", "action", "at", "element"]), value);
  const statement = fc.oneof(
    fc
      .tuple(pick([...members, ...globals]), fc.array(value, { maxLength: 3 }))
      .map(([name, inputs]) => `${name}(${inputs})`),
    fc.tuple(pick([...members, ...globals]), value).map(([name, given]) => `${name} = ${given}`),
    fc
      .tuple(pick(properties), value)
      .map(
        ([{ id, name }, given]) =>
          `Scene.entityByID(${id}).${name}; Scene.entityByID(${id}).${name} = ${given}`,
      ),
    fc
      .tuple(pick(properties), value)
      .map(([{ kind, name }, given]) => `Scene.add${kind} { ${name} := ${given} }`),
    fc
      .tuple(
        pick(["edit(", "act(1, ", "act(8, ", "act(20, ", "query(20, "]),
        pick(["add", "set", "move", "act", "settings"]),
        fc.array(field, { maxLength: 3 }),
      )
      .map(
        ([call, type, fields]) =>
          `Scene.${call}{ type := "${type}"; ${fields.map((each) => each.join(" := ")).join("; ")} })`,
      ),
  );
  fc.assert(
    fc.property(fc.array(statement, { minLength: 1, maxLength: 8 }), (statements) => {
      simulation.restore(start);
      simulation.run(statements.join(";\n"));
      simulation.step();
      expect(openFile(saveFile(simulation.toScene()).bytes).format).toBe("jostle");
    }),
    { seed: 9, numRuns: 200, examples: [[["Scene.addLaser { pos := [NaN, 1] }"]]] },
  );
});
