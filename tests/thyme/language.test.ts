import { expect, test } from "vitest";
import { openFile } from "../../src/formats/index.ts";
import { parse } from "../../src/thyme/parser.ts";

const open = (source) => openFile(new TextEncoder().encode(source));

test.each([
  ["1 + 2 * 3", 7],
  ["2 ^ 3 ^ 0 - -1", 3],
  ["7 / 2", 3],
  ["7.0 / 2", 3.5],
  ["([1, 2] * 2 + [1, 1])(1)", 5],
  ["1 < 2 && !(2 == 3) ? {4} : {5}", 4],
  ["((a, b)=>{ c := a * b; c + 1 })(2, 3)", 7],
  ["MATH.Sqrt(16) /* comment */", 4],
  ["0x10 * 1e-001", 1.6],
])("a scene may compute a property as %s", (expression, value) => {
  expect(open(`Scene.addCircle { radius = ${expression} }`).scene.entities[0].radius).toBeCloseTo(value, 9);
});

test("a scene may build itself in a loop", () => {
  const { scene } = open("for(3, (i)=>{ pos := [i, 1]; Scene.addBox({ pos := pos * 2 }) })");
  expect(scene.entities.map(({ position }) => position)).toEqual([
    [0, 2],
    [2, 2],
    [4, 2],
  ]);
});

test("a failing statement warns with its line, and the next runs", () => {
  const { scene, warnings } = open("Scene.addBox {};\nnothing(1);\nScene.addBox {}");
  expect(scene.entities).toHaveLength(2);
  expect(warnings).toEqual([expect.stringMatching(/line 2: .*nothing/)]);
});

test("an endless loop, deep nesting and an open string are refused", () => {
  expect(() => open("Scene.addBox {}; for(+inf, (i)=>{})")).toThrow("limit");
  expect(() => parse(`a = ${"[".repeat(5000)}`)).toThrow("limit of 200");
  expect(() => parse('a = 1;\nb = "text')).toThrow(/^line 2/);
});
