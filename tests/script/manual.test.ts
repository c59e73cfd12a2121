// Runs the code samples of the manual's pages on programming. The browser's tests run those in HTML.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync } from "node:fs";
import { expect, test } from "vitest";
import { cliPath, jostle } from "../support/cli.ts";
import { projectWith, samplesIn } from "../support/samples.ts";
import { examplePath, simulationOf } from "../support/scripts.ts";

const LANGUAGES = {
  "scripts.md": ["thyme", "json"],
  "logic.md": ["json"],
  "remote.md": ["text"],
  "library.md": ["js", "html", "sh"],
};

/** A sample says what it prints in comments that start with an arrow. */
const promisedIn = (sample) => [...sample.matchAll(/\/\/ → (.*)/g)].map((match) => match[1]);

test.each(Object.entries(LANGUAGES))("%s has only samples that are run", (page, languages) => {
  expect(new Set(samplesIn(page))).toEqual(new Set(languages));
});

test.each(samplesIn("scripts.md", "thyme"))("Thyme sample %#", async (sample) => {
  const { simulation, world, evaluate, printed } = await simulationOf();
  evaluate(sample);
  simulation.step(240);
  expect([printed, world.warnings]).toEqual([promisedIn(sample), []]);
});

test("the scene with scripts counts its bounces", async () => {
  const { simulation, world } = await simulationOf(JSON.parse(samplesIn("scripts.md", "json")[0]));
  simulation.step(90);
  expect([world.find(1).text, world.warnings]).toEqual(["1", []]);
});

test("the circuit runs a motor while its key is down", async () => {
  const { simulation, world } = await simulationOf(JSON.parse(samplesIn("logic.md", "json")[0]));
  simulation.step(30);
  expect(world.find(1).spin).toBeCloseTo(0, 3);
  world.setKey("d", true);
  simulation.step(30);
  expect(world.find(1).spin).toBeCloseTo(-6, 2);
});

test("the conversation goes as it is printed", () => {
  const lines = samplesIn("remote.md", "text")[0].split("\n");
  const after = (arrow) =>
    lines
      .filter((line) => line.startsWith(arrow))
      .map((line) => `${line.slice(2)}\n`)
      .join("");
  expect(spawnSync(process.execPath, [cliPath, "rpc"], { input: after("→"), encoding: "utf8" }).stdout).toBe(
    after("←"),
  );
});

test.each(samplesIn("library.md", "js"))("library sample %#", (sample) => {
  const path = projectWith({ "main.js": sample });
  const { stdout, stderr } = spawnSync(process.execPath, ["main.js"], { cwd: path(), encoding: "utf8" });
  expect([stdout.trim().split("\n"), stderr]).toEqual([promisedIn(sample), ""]);
});

test("the command that packs a game does", () => {
  const path = projectWith({});
  copyFileSync(examplePath("pong.jostle"), path("pong.jostle"));
  const [, ...words] = samplesIn("library.md", "sh")[0].trim().split(" ");
  expect(jostle(...words.map((word) => (word.includes(".") ? path(word) : word))).status).toBe(0);
  expect(existsSync(path("pong.html"))).toBe(true);
});
