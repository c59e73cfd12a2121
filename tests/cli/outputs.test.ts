// The command line never destroys a file, or a long run's results, by accident.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { cliPath, jostle, scratchFolder } from "../support/cli.ts";
import { hasFfmpeg } from "../time/support.ts";

const postStep = '(e)=>{ Sim.tick == 20 ? print("running") : {} }';
const SCENE = JSON.stringify({
  jostle: 2,
  entities: [{ kind: "circle", position: [0, 5], scripts: { postStep } }],
});
/** No test could wait for this, so a refusal must come first. */
const FOR_EVER = ["--steps", "1000000000"];

function started(...words) {
  const child = spawn(process.execPath, [cliPath, ...words]);
  onTestFinished(() => child.kill("SIGKILL"));
  return child;
}

test.each([
  ["run", ["--csv", "a.jostle"], "this is an input"],
  ["run", ["--csv", "link.csv"], "this is an input"],
  ["run", ["--script", "b.thyme", "--csv", "b.thyme"], "this is an input"],
  ["run", ["--csv", "new.jostle", "--save", "new.jostle"], "two outputs"],
  ["run", ["--save", "locked.jostle"], "read-only"],
  ["run", ["--csv", "missing/a.csv"], "no such file or folder"],
  ["run", ["--save", "missing/a.jostle"], "no such file or folder"],
  ["render", ["--output", "missing/a.png"], "no such file or folder"],
])("%s %j is refused at once, and changes nothing", (command, words, cause) => {
  const files = { "a.jostle": SCENE, "b.thyme": "1", "locked.jostle": "kept" };
  const path = scratchFolder(files);
  chmodSync(path("locked.jostle"), 0o444);
  symlinkSync(path("a.jostle"), path("link.csv"));
  const given = words.map((word) => (word.startsWith("--") ? word : path(word)));
  expect(jostle(command, path("a.jostle"), ...FOR_EVER, ...given)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
  expect(readdirSync(path())).toHaveLength(4);
  for (const [name, text] of Object.entries(files)) expect(readFileSync(path(name), "utf8")).toBe(text);
});

test.each(["SIGINT", "SIGTERM"])("%s keeps the rows so far", async (signal) => {
  const path = scratchFolder({ "a.jostle": SCENE });
  const child = started("run", path("a.jostle"), ...FOR_EVER, "--csv", path("a.csv"));
  await once(child.stdout, "data");
  child.kill(signal);
  expect(await once(child, "exit")).toEqual([null, signal]);
  expect(readFileSync(path("a.csv"), "utf8")).toMatch(/^time,world.energy\n(.+,.+\n){20}/);
  expect(readdirSync(path()).sort()).toEqual(["a.csv", "a.jostle"]);
});

test.skipIf(!hasFfmpeg)("SIGTERM leaves no part of a video behind", async () => {
  const path = scratchFolder({ "a.jostle": SCENE });
  const child = started("render", path("a.jostle"), ...FOR_EVER, "--size", "64x64", "-o", path("a.mp4"));
  await once(child.stderr, "data");
  // The scene, the pictures so far and the sound so far.
  expect(readdirSync(path())).toHaveLength(3);
  child.kill("SIGTERM");
  await once(child, "exit");
  expect(readdirSync(path())).toEqual(["a.jostle"]);
});

test("run --save reports what it cannot save, in the JSON too", () => {
  const script = "wrap := (g)=>{ ()=>{ g() } }; f := ()=>{ 1 }; for(100, (i)=>{ f = wrap(f) })";
  const path = scratchFolder({ "a.jostle": SCENE, "a.thyme": script });
  const { stdout, stderr } = jostle(
    "run",
    path("a.jostle"),
    "--steps",
    1,
    "--json",
    "--save",
    path("b.jostle"),
  );
  expect(stderr).toContain("f cannot be saved");
  expect(JSON.parse(stdout).warnings).toEqual([expect.stringContaining("f cannot be saved")]);
});

test("serving on another port says that its saved work is separate", async () => {
  const [text] = await once(started("--port", "0", "--no-open").stderr, "data");
  expect(String(text)).toContain("separate from what is saved at 127.0.0.1:5678");
});
