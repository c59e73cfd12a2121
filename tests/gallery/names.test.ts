import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { gallery } from "#generated/gallery";
import { cliPath, jostle, scratchFolder } from "../support/cli.ts";

test("the command line lists the scenes, and opens one by name", () => {
  const list = jostle("gallery").stdout;
  for (const { name } of gallery) expect(list).toContain(`  ${name} `);
  expect(jostle("info", "orbits").stdout).toContain("title: Orbits");
});

test("a file of the same name comes first", () => {
  const cwd = scratchFolder({ orbits: '{ "jostle": 1, "world": { "title": "Mine" } }' })();
  const { stdout } = spawnSync(process.execPath, [cliPath, "info", "orbits"], { cwd, encoding: "utf8" });
  expect(stdout).toContain("title: Mine");
});
