import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { root } from "../support/cli.ts";

const program = (autoConnect) => `
  import { buildVertexRectangle, createWorld } from "${pathToFileURL(join(root, "dist/jostle.js"))}";
  const block = buildVertexRectangle([0, 50.05], [100, 100], { spacing: 0.1, autoConnect: ${autoConnect} });
  const world = await createWorld({ world: { universeSize: 400 }, entities: [block] });
  world.step(3);
  console.log(JSON.stringify([world.frame().vertices.positions.length / 2, process.resourceUsage().maxRSS]));`;

test.each([
  ["loose", 0],
  ["braced", 1],
])(
  "a million %s vertices load and step in under 1 GB",
  (_, autoConnect) => {
    const { stdout, stderr } = spawnSync(
      process.execPath,
      ["--input-type=module", "-e", program(autoConnect)],
      { encoding: "utf8" },
    );
    expect(stderr).toBe("");
    const [count, kilobytes] = JSON.parse(stdout);
    expect(count).toBe(1_000_000);
    expect(kilobytes * 1024).toBeLessThan(1e9);
  },
  120_000,
);
