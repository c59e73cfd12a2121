import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cliPath, jostle, scratchFolder } from "../support/cli.ts";
import { hasFfmpeg, probe, start } from "./support.ts";

const ball = { id: 1, kind: "circle", name: "=ball", radius: 0.1, position: [0, 1], velocity: [3, 10] };
const folder = (world = {}) =>
  scratchFolder({ "a.jostle": JSON.stringify({ jostle: 1, world, entities: [ball] }) });
const rowsOf = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
const SMALL = ["--size", "161x120"];

test.each([9.81, 1.62])(
  "a projectile's CSV fits its parabola within half a percent when gravity is set to %f",
  (gravity) => {
    const path = folder();
    const words = [
      "--set",
      `world.gravity=[0,${-gravity}]`,
      "--set",
      "1.velocity.x=4",
      "--track",
      "1.position",
      "--track",
      "=ball.acceleration.y",
    ];
    expect(jostle("run", path("a.jostle"), "--seconds", 2, "--csv", path("a.csv"), ...words).status).toBe(0);
    const [header, ...rows] = rowsOf(path("a.csv"));
    expect(header).toEqual(["time", "1.position.x", "1.position.y", "'=ball.acceleration.y"]);
    expect(rows).toHaveLength(240);
    for (const [time, x, y, acceleration] of rows.map((row) => row.map(Number))) {
      expect(Math.abs(x / (4 * time) - 1)).toBeLessThan(0.005);
      expect(Math.abs(y - (1 + 10 * time - (gravity * time * time) / 2))).toBeLessThan(
        0.005 * Math.max(y, 4 * time),
      );
      expect(acceleration).toBeCloseTo(-gravity, 1.5);
    }
  },
);

test.each([
  [["--csv", "a.csv", "--track", "1.positon"], 1, 'did you mean "position"'],
  [["--csv", "a.csv", "--track", "7.speed"], 1, "there is no entity 7"],
  [["--track", "1.speed"], 2, "--track needs --csv"],
  [["--set", "world.gravty=[0,1]"], 1, 'did you mean "gravity"'],
  [["--set", "1.density=heavy"], 1, "density must be a number"],
  [["--set", "gravity"], 2, "Expected a change"],
])("%j is refused, and nothing is written", (words, status, message) => {
  const path = folder();
  const result = jostle(
    "run",
    path("a.jostle"),
    "--steps",
    1,
    ...words.map((word) => (word === "a.csv" ? path(word) : word)),
  );
  expect([result.status, result.stderr]).toEqual([status, expect.stringContaining(message)]);
  expect(readdirSync(path())).toEqual(["a.jostle"]);
});

test.skipIf(!hasFfmpeg && process.env.CI !== "true").each([
  ["a.mp4", ["--seconds", 1, "--fps", 25], 25, "25/1"],
  ["a.webm", [], 12, "60/1"],
  ["a.mp4", ["--steps", 50, "--lockstep", 5, "--fps", 30], 10, "30/1"],
])("%s with %j has exactly its frames and rate", (name, words, frames, rate) => {
  const path = folder({ firstFrame: 3, lastFrame: 15 });
  const { status, stderr } = jostle("render", path("a.jostle"), "-o", path(name), ...SMALL, ...words);
  expect([status, stderr]).toEqual([0, expect.stringContaining(`${frames} of ${frames} frames`)]);
  expect(probe(path(name))).toEqual({ frames, rate, size: [162, 120] });
  expect(readdirSync(path())).toEqual(["a.jostle", name]);
});

test("without ffmpeg, a video says what to install, and frames still work", () => {
  const path = folder();
  const render = (output) =>
    spawnSync(
      process.execPath,
      [cliPath, "render", path("a.jostle"), "-o", output, "--frames", "2", ...SMALL],
      { encoding: "utf8", env: { PATH: path() } },
    );
  const { status, stderr } = render(path("a.mp4"));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/install ffmpeg.*frames still work/)]);
  expect(render(`${path("frames")}/`).status).toBe(0);
  expect(readdirSync(path("frames"))).toEqual(["frame_000001.jpg", "frame_000002.jpg"]);
});

test("a film that is split into ranges has the frames of the whole, and each is the picture of its step", () => {
  const path = folder();
  const render = (output, ...words) =>
    jostle("render", path("a.jostle"), "-o", path(output), ...SMALL, "--set", "1.velocity=[1,0]", ...words);
  render("whole/frame_%06d.png", "--steps", 8);
  render("parts/frame.png", "--frames", "3-4");
  render("single.png", "--steps", 6);
  const [whole, parts] = ["whole", "parts"].map((name) =>
    readdirSync(path(name)).map((file) => [file, readFileSync(path(`${name}/${file}`))]),
  );
  expect(parts).toEqual(whole.slice(2));
  expect(parts[0][1]).toEqual(readFileSync(path("single.png")));
  expect(parts[0][1]).not.toEqual(parts[1][1]);
});

test("the command line replays a saved run to its hash", async () => {
  const { send, hash } = await start({ entities: [{ ...ball, controllerKeys: "w d s a" }] });
  await send("step", { count: 10 });
  await send("key", { key: "d", isDown: true });
  await send("step", { count: 50 });
  const path = scratchFolder();
  writeFileSync(path("a.jostlerun"), await send("saveRun"));
  expect(JSON.parse(jostle("run", path("a.jostlerun"), "--json").stdout)).toMatchObject({
    steps: 60,
    hash: hash(),
  });
});
