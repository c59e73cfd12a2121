// A saved scene goes on as the unsaved one would.
import { expect, test } from "vitest";
import { openFile, saveFile } from "../../src/formats/index.ts";
import { simulationOf } from "../support/scripts.ts";

function reopened({ simulation }) {
  const { bytes, warnings } = saveFile(simulation.toScene());
  expect(warnings).toEqual([]);
  return simulationOf(openFile(bytes).scene);
}

test("an actuator goes on in phase, and the clock goes on", async () => {
  const first = await simulationOf({
    world: { gravityEnabled: false },
    entities: [
      {
        id: 1,
        kind: "vertexObject",
        vertices: [
          [0, 5],
          [1, 5],
        ],
      },
      { id: 2, kind: "spring", a: 1, b: 1, vertexB: 1, drive: "sine", stiffness: 200 },
    ],
  });
  first.simulation.step(60);
  const second = await reopened(first);
  for (const { simulation } of [first, second]) simulation.step(2);
  expect(second.world.stateOf(2).length).toBeCloseTo(first.world.stateOf(2).length, 2);
  expect([second.world.time, second.evaluate("Sim.tick")]).toEqual([expect.closeTo(62 / 120, 9), "62"]);
});

test("a toggled key stays on", async () => {
  const first = await simulationOf({
    entities: [{ id: 1, kind: "logic", operation: "key", key: "toggle a" }],
  });
  for (const isDown of [true, false]) first.world.setKey("a", isDown);
  first.simulation.step();
  const { simulation, world } = await reopened(first);
  simulation.step();
  expect(world.find(1).v).toBe(1);
});

test.each([
  ["a linked list", "for(30, (i)=>{ o := alloc; o.v = i; o.next = x; x = o })", "x.next.next.v", "27"],
  [
    "a long ring with functions and a second name",
    "x = alloc; y := x; for(5000, (i)=>{ o := alloc; o -> { v := i; f := ()=>{ v * 2 } }; o.next = [x]; x = o }); y.next = [x]",
    "x.v = 4; y.next(0).f()",
    "8",
  ],
  [
    "lists that share their items",
    "x = [1]; for(60, (i)=>{ x = [x, x] })",
    "for(60, (i)=>{ x = x(1) }); x",
    "[1]",
  ],
  ["a list of half a million", "x = [0.123456789]; for(19, (i)=>{ x = x ++ x })", "x(524287)", "0.123456789"],
])("%s is saved, and saved again", async (_, source, question, answer) => {
  const first = await simulationOf();
  first.evaluate(`x := null; ${source}`);
  const third = await reopened(await reopened(first));
  expect([third.evaluate(question), third.world.warnings]).toEqual([answer, []]);
});

test("the comments around a script and a variable stay", async () => {
  const scripts = {
    _count: '/* so far */ 0 // "steps"',
    _site: '"http://a" // where',
    postStep: "// Counts.\n(e)=>{ _count = _count + 1 }\n// The end",
  };
  const first = await simulationOf({
    world: { scripts: { n: "// Mine\n1" } },
    entities: [{ id: 1, kind: "box", scripts }],
  });
  first.simulation.step(3);
  const { entities, world } = (await reopened(first)).simulation.toScene();
  expect(entities[0].scripts).toEqual({ ...scripts, _count: '/* so far */ 3 // "steps"' });
  expect(world.scripts).toEqual({ n: "// Mine\n1" });
});

test("saving names a value that it cannot keep", async () => {
  const { simulation, evaluate } = await simulationOf();
  evaluate("wrap := (g)=>{ ()=>{ g() } }; f := ()=>{ 1 }; for(100, (i)=>{ f = wrap(f) })");
  expect(saveFile(simulation.toScene()).warnings).toEqual([expect.stringMatching(/^f cannot be saved/)]);
});
