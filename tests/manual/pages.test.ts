import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { referencePages } from "../../tools/reference.ts";
import { cliPath, jostle, root, scratchFolder } from "../support/cli.ts";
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
    const words = line.replaceAll('"', "").split(" ").slice(1);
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
