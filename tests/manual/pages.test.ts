import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createWorld, saveFile } from "../../src/index.ts";
import { readScene } from "../../src/scene/scene.ts";
import { referencePages } from "../../tools/reference.ts";
import { cliPath, jostle, root, scratchFolder } from "../support/cli.ts";
import { png } from "../support/pictures.ts";
import { samplesIn } from "../support/samples.ts";

const read = (path) => readFileSync(join(root, path), "utf8");
const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`),
].filter((path) => path.endsWith(".md"));

test.each(Object.entries(referencePages()))("%s is current", (path, text) => {
  // The formatter pads the cells of a table.
  const unpadded = (page) => page.replace(/ +/g, " ").replace(/-{3,}/g, "---");
  expect(unpadded(read(path)), "run `npm run reference`").toBe(unpadded(text));
});

test("every link leads to a file, and to a heading in it", () => {
  const anchorsOf = (path) =>
    read(path)
      .match(/^#+ .*/gm)
      .map((line) =>
        line
          .toLowerCase()
          .replace(/^#+ |[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
  const broken = pages.flatMap((page) =>
    [
      ...read(page)
        .replace(/```[\s\S]*?```|`.*?`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the command line's page names every option", () => {
  const helps = [[], ["run"], ["render"]].map((words) => jostle(...words, "--help").stdout).join("");
  const unnamed = helps
    .match(/^ {2}--[a-z-]+/gm)
    .filter((flag) => !read("docs/command-line.md").includes(flag.trim()));
  expect(unnamed).toEqual([]);
});

function runSamples(page, files) {
  const path = scratchFolder(files);
  for (const line of samplesIn(page, "sh").join("").trim().split("\n")) {
    const words = line
      .replace(/["']| +#.*/g, "")
      .split(" ")
      .slice(1);
    expect(spawnSync(process.execPath, [cliPath, ...words], { cwd: path() }).status, line).toBe(0);
  }
  return path;
}

test("the command line's examples work", () => {
  expect(readdirSync(runSamples("command-line.md", {})())).toEqual([
    "dominoes.phz",
    "moon.jostle",
    "moon.png",
  ]);
});

test("the first scene throws its box", () => {
  const path = runSamples("first-scene.md", { "see-saw.jostle": samplesIn("first-scene.md", "json")[0] });
  const rows = readFileSync(path("flight.csv"), "utf8").trim().split("\n").slice(1);
  expect(Math.max(...rows.map((row) => Number(row.split(",")[2])))).toBeGreaterThan(3);
});

const SHAPES = [
  { id: 1, kind: "box", position: [0, 1] },
  { id: 2, kind: "circle", position: [3, 2] },
];
const SCENE = JSON.stringify({ jostle: 1, entities: SHAPES });
const hasFfmpeg = process.env.CI === "true" || spawnSync("ffmpeg", ["-version"]).status === 0;

test.each([
  ["measuring.md", { "a.jostle": SCENE }, ["a.csv", "moon.csv"]],
  [
    "phun.md",
    { "machine.phz": saveFile(readScene({ entities: SHAPES }), ".phz").bytes, "mine.jostle": SCENE },
    ["machine.jostle", "mine.phz"],
  ],
  [
    "sand.md",
    { "mod.txt": read("examples/sand/built-in.txt"), "castle.png": png(8, 8, () => [200, 180, 120]) },
    ["after.png"],
  ],
])("the commands in %s write their files", (page, files, written) => {
  expect(readdirSync(runSamples(page, files)())).toEqual(expect.arrayContaining(written));
});

test.runIf(hasFfmpeg)("the commands in time.md make two videos and sixty frames", () => {
  const path = runSamples("time.md", { "a.jostle": SCENE });
  expect(readdirSync(path())).toEqual(["a.jostle", "a.mp4", "film", "slow.webm"]);
  expect(readdirSync(path("film"))).toHaveLength(60);
});

async function worldWith(entities) {
  const world = await createWorld({ entities });
  onTestFinished(() => world.dispose());
  return world;
}

test("the animation in time.md carries its shape to the last keyframe", async () => {
  const world = await worldWith([...SHAPES, JSON.parse(samplesIn("time.md", "json")[0])]);
  world.step(120);
  expect(world.find(1)).toMatchObject({
    position: [expect.closeTo(2), expect.closeTo(1)],
    angle: expect.closeTo(3.14),
  });
});

test("the spring in one-world.md holds its mass above the ground", async () => {
  const model = { id: 1, kind: "springModel", positions: [[0, 300]], massIds: [3] };
  const hook = { id: 2, kind: "box", position: [0, 5], static: true };
  const world = await worldWith([model, hook, JSON.parse(samplesIn("one-world.md", "json")[0])]);
  world.step(240);
  const [[, , height]] = world.report().entities[0].masses;
  expect(height).toBeGreaterThan(150);
  expect(height).toBeLessThan(301);
});

test("the program in sand.md paints water, and finds it", async () => {
  const world = await worldWith([{ id: 1, kind: "sand", size: [160, 160] }]);
  const program = samplesIn("sand.md", "js")[0].replace("world.query", "return world.query");
  expect(new Function("world", "id", program)(world, 1)).toMatchObject({ element: "Water", heat: 0 });
});

test("the program in air.md paints pressure, and finds it", async () => {
  const program = samplesIn("air.md", "js")[0].replace("world.query", "return world.query");
  const reading = new Function("world", program)(await worldWith([]));
  expect(reading).toEqual({ pressure: 250, velocity: [0, 0], temperature: 20, smoke: 0 });
});
