import { expect, test } from "vitest";
import { circlesIn, faultsIn } from "../../tools/check-imports.js";

test.each([
  ["src/scene/a.ts", 'import { x } from "../world/world.ts";'],
  ["src/solvers/rigid/a.ts", 'import { x } from "../vertices/solver.ts";'],
  ["src/world/a.ts", 'const x = await import("../app/state.ts");'],
  ["src/world/a.ts", 'import { x } from "../../bench/harness.ts";'],
  ["src/formats/a.ts", 'import { readFileSync } from "node:fs";'],
  ["src/world/a.ts", "const x = Math.random();"],
  ["src/world/a.ts", "const x = Math.sin(1);"],
  ["src/world/a.ts", "const x = y ** 1.5;"],
  ["src/runtime/a.ts", "const x = performance.now();"],
  ["src/runtime/a.ts", "document.title = x;"],
  ["src/runtime/a.ts", 'import { x } from "../solvers/rigid/solver.ts";'],
  ["src/app/a.ts", "world.subsystems.rigid.solver.step();"],
  ["src/misc/a.ts", ""],
])("%s may not hold: %s", (path, source) => {
  expect(faultsIn(path, source)).toHaveLength(1);
});

test("lower layers, the host in the app, and comments are allowed", () => {
  expect(
    faultsIn("src/world/a.ts", 'import { x } from "../solvers/rigid/solver.ts"; // not Math.random()'),
  ).toEqual([]);
  expect(faultsIn("src/app/a.ts", "document.title = String(performance.now());")).toEqual([]);
});

test("a circle of imports is refused, even one of types alone, and a diamond is not", () => {
  const sources = new Map([
    ["src/world/a.ts", 'import { b } from "./b.ts";\nimport { c } from "./c.ts";'],
    ["src/world/b.ts", 'import { c } from "./c.ts";'],
    ["src/world/c.ts", ""],
  ]);
  expect(circlesIn(sources)).toEqual([]);
  sources.set("src/world/c.ts", 'import type { A } from "./a.ts";');
  expect(circlesIn(sources)).toEqual([
    "imports run in a circle: src/world/a.ts → src/world/b.ts → src/world/c.ts → src/world/a.ts",
  ]);
});
