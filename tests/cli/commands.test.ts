import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { decode } from "fast-png";
import { strToU8, zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { cliPath, jostle, scratchFolder } from "../support/cli.ts";
import { logo } from "../support/pictures.ts";

const BALL = JSON.stringify({
  jostle: 1,
  entities: [{ id: 1, kind: "circle", position: [0, 5], color: "#ff0000" }],
});
const PHUN =
  "Scene.addCircle { geomID = 4; radius = 2; pos = [1, 3] }; Scene.addHinge { geom0 = 4; geom1 = 0; geom1pos = [1, 3] }";
const PHZ = zipSync({ "scene.phn": strToU8(PHUN) });

test("a picture's body and scale can be chosen", () => {
  const path = scratchFolder({ "logo.png": logo(64) })("logo.png");
  const countsWith = (...options) => JSON.parse(jostle("info", path, "--json", ...options).stdout).counts;
  expect(countsWith("--picture-body", "rigid")).toEqual({ polygon: 1 });
  expect(countsWith("--picture-scale", "0.5").vertex / countsWith().vertex).toBeCloseTo(0.25, 1);
});

test("info recognises a file by its content", () => {
  const path = scratchFolder({ "wrong.txt": PHZ });
  expect(JSON.parse(jostle("info", path("wrong.txt"), "--json").stdout)).toEqual({
    format: "phun",
    counts: { circle: 1, hinge: 1 },
    warnings: [],
  });
});

test("run prints totals and state, and saves", () => {
  const path = scratchFolder({ "ball.jostle": BALL });
  const result = JSON.parse(
    jostle("run", path("ball.jostle"), "--seconds", 0.501, "--json", "--save", path("end.jostle")).stdout,
  );
  const mass = Math.PI / 2;
  expect(result).toMatchObject({
    steps: 60,
    time: 0.5,
    threads: 1,
    warnings: [],
    momentum: [0, expect.closeTo(-mass * 9.81 * 0.5)],
  });
  expect(result.energy.total).toBeCloseTo(mass * 9.81 * 5, 0);
  expect(result.entities).toMatchObject([
    { id: 1, kind: "circle", angle: 0, spin: 0, mass: expect.closeTo(mass) },
  ]);
  const resumed = JSON.parse(jostle("run", path("end.jostle"), "--steps", 0, "--json").stdout);
  expect(resumed.entities).toEqual(result.entities);
});

test("a converted scene runs exactly as its source", () => {
  const path = scratchFolder({ "a.phn": PHUN });
  expect(jostle("convert", path("a.phn"), path("a.jostle")).status).toBe(0);
  const [source, converted] = ["a.phn", "a.jostle"].map((name) =>
    JSON.parse(jostle("run", path(name), "--steps", 50, "--json").stdout),
  );
  expect(converted.hash).toBe(source.hash);
  expect(converted.time).toBe(0.5);
});

test("render draws the scene at the size asked for", () => {
  const path = scratchFolder({ "ball.jostle": BALL });
  const rowOfBall = (steps) => {
    jostle("render", path("ball.jostle"), "-o", path("out.png"), "--size", "160x120", "--steps", steps);
    const { width, height, data, channels } = decode(readFileSync(path("out.png")));
    expect([width, height]).toEqual([160, 120]);
    return [...Array(height).keys()].findIndex((y) => data[(y * width + 78) * channels] === 255);
  };
  const [start, later] = [rowOfBall(0), rowOfBall(80)];
  expect(start).toBeGreaterThan(0);
  expect(later).toBeGreaterThan(start + 20);
});

test.each([
  ["empty", "", "the file is empty"],
  ["unknown", "Dear diary, today it rained.", "the file is not"],
  ["cut.jostle", BALL.slice(0, 50), "line 1: the JSON is not valid: it is cut short"],
  ["cut.phn", PHUN.slice(0, 40), "cut short"],
  ["cut.phz", PHZ.subarray(0, 90), "cut short"],
  ["other.json", '{"name": "x"}', "not a Jostle scene"],
])("the file %s gets one message, and the output is untouched", (name, contents, cause) => {
  const path = scratchFolder({ [name]: contents, "out.jostle": "precious" });
  const { status, stdout, stderr } = jostle("convert", path(name), path("out.jostle"));
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr.trim().split("\n")).toEqual([expect.stringContaining(cause)]);
  expect(stderr).toContain(name);
  expect(readFileSync(path("out.jostle"), "utf8")).toBe("precious");
  expect(readdirSync(path())).toHaveLength(2);
});

test("bad usage exits with 2, and a missing file or folder with 1", () => {
  const path = scratchFolder({ "ball.jostle": BALL });
  const ball = path("ball.jostle");
  const usages = [
    ["run", ball],
    ["run", ball, "--steps", "many"],
    ["render", ball],
    ["convert", ball, path("x.doc")],
    ["--frobnicate"],
  ];
  expect(usages.map((words) => jostle(...words).status)).toEqual([2, 2, 2, 2, 2]);
  expect(jostle("info", path("missing")).stderr).toContain("no such file");
  expect(jostle("convert", ball, path("missing/x.jostle")).status).toBe(1);
});

test("a slip in a command or a scene's name gets the nearest one", () => {
  expect(jostle("rnu", "orbits")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('did you mean "run"?'),
  });
  expect(jostle("info", "orbit")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('mean "orbits"?'),
  });
  expect(jostle("orbits", "pong")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("only one file"),
  });
  expect(jostle("help", "run")).toMatchObject({ status: 0, stdout: expect.stringContaining("--seconds") });
});

test("--set takes a text without quotes, and a decimal comma", () => {
  const path = scratchFolder({ ball: BALL });
  jostle("convert", path("ball"), path("b.jostle"), "--set", "1.name=5", "--set", "1.radius=0,25");
  expect(JSON.parse(readFileSync(path("b.jostle"))).entities).toMatchObject([{ name: "5", radius: 0.25 }]);
});

test.skipIf(process.platform === "win32")("pipes and links serve as files, and stay what they are", () => {
  const path = scratchFolder({ ball: BALL, "real.jostle": "" });
  symlinkSync(path("real.jostle"), path("link.jostle"));
  const line = `mkfifo table; cat table & cat ball | "$0" "$1" run /dev/stdin --steps 1 --csv table --save link.jostle; wait`;
  const shell = (script) =>
    spawnSync("sh", ["-c", script, process.execPath, cliPath], {
      cwd: path(),
      encoding: "utf8",
      timeout: 60_000,
    });
  expect(shell(line).stdout).toContain("time,world.energy");
  expect([lstatSync(path("table")).isFIFO(), lstatSync(path("link.jostle")).isSymbolicLink()]).toEqual([
    true,
    true,
  ]);
  expect(readFileSync(path("real.jostle"), "utf8")).toContain("circle");
  expect(shell('yes | "$0" "$1" info /dev/stdin').stderr).toContain("limit of 128 MB");
});

test("the server gives the app, isolated, and the one file that it was given", async () => {
  const path = scratchFolder({ "ball.jostle": BALL });
  const server = spawn(process.execPath, [cliPath, path("ball.jostle"), "--port", "0", "--no-open"]);
  onTestFinished(() => server.kill());
  const [url] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);
  const page = await fetch(url);
  expect(page.headers.get("cross-origin-embedder-policy")).toBe("require-corp");
  expect(await page.text()).toContain("ball.jostle");
  expect(await (await fetch(`${url}file`)).text()).toBe(BALL);
  expect((await fetch(`${url}..%2fcli.js`)).status).toBe(404);
});
