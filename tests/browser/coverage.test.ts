import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.ts";

describeInBrowser("the browser tests", ({ openApp }) => {
  test("use every tool and every command through its gestures", async () => {
    const page = await openApp();
    const labels = await page.evaluate(() =>
      [...jostleApp.tools, ...jostleApp.actions].map(({ label }) => label),
    );
    const promised = readdirSync(import.meta.dirname)
      .map((name) => readFileSync(join(import.meta.dirname, name), "utf8"))
      .flatMap((source) => [...source.matchAll(/^ +exercises\(([^)]*?),?\s*\);/gm)])
      .flatMap(([, list]) => JSON.parse(`[${list}]`));
    expect(labels.filter((label) => !promised.includes(label))).toEqual([]);
    expect(labels.filter((label, index) => labels.indexOf(label) !== index)).toEqual([]);
  });
});
