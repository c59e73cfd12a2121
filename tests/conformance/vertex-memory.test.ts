import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { root } from "../support/cli.ts";

const program = (isBraced) => `
  import { createWorld } from "${pathToFileURL(join(root, "dist/jostle.js"))}";
  const vertices = new Float64Array(2e6).map((_, at) => 0.1 * (at % 2 ? 0.5 + Math.floor(at / 2000) : (at / 2) % 1000));
  const rods = new Uint32Array(${isBraced} ? 8 * 999 * 999 : 0);
  for (let cell = 0; cell < rods.length / 8; cell++) {
    const first = cell + Math.floor(cell / 999);
    rods.set([first, first + 1, first, first + 1000, first, first + 1001, first + 1, first + 1000], 8 * cell);
  }
  const block = { kind: "vertexObject", vertices, rods };
  const world = await createWorld({ world: { universeSize: 400 }, entities: [block] });
  world.step(3);
  console.log(JSON.stringify([world.points().length / 2, process.resourceUsage().maxRSS]));`;

test.each([
  ["loose", false],
  ["braced", true],
])(
  "a million %s vertices load and step in under 1 GB",
  (_, isBraced) => {
    const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", program(isBraced)], {
      encoding: "utf8",
    });
    expect(stderr).toBe("");
    const [count, kilobytes] = JSON.parse(stdout);
    expect(count).toBe(1_000_000);
    expect(kilobytes * 1024).toBeLessThan(1e9);
  },
  120_000,
);
