// What a release has promised to programs. Add to these tests freely; never change or remove what they use.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/cli.ts";
import { projectWith } from "../support/samples.ts";

const PROGRAM = `
import { createWorld, InputError, openFile, saveFile } from "jostle";
import type { Edit, Entity, OpenedFile, RayHit, Report, SavedFile, Scene, Settings } from "jostle";
import type { Snapshot, Vector, World, WorldEvent, WorldOptions } from "jostle";

const seen: Record<string, unknown> = {};
const options: WorldOptions = { threads: 2, onPrint: (text: string) => void (seen.printed = text) };
const entities = [
  { id: 1, kind: "vertexObject", vertices: [[4, 1]] },
  { id: 2, kind: "sand", origin: [9, 0], size: [8, 8], fill: [{ element: "Wall", rect: [9, 0, 10, 1] }] },
];
const world: World = await createWorld({ entities }, options);
const [ball, spare] = world.edit({ type: "add", entities: [{ kind: "circle" }, { kind: "box" }] });
const edits: Edit[] = [
  { type: "set", ids: [ball], values: { radius: 1, density: 1 / Math.PI } },
  { type: "move", ids: [ball], offset: [0, 3], angle: 0.5, pivot: [0, 0] },
  { type: "remove", ids: [spare] },
  { type: "settings", values: { gravity: [0, -10] } },
  { type: "act", id: 1, action: { type: "relax" } },
];
for (const edit of edits) world.edit(edit);
const { ids, values } = world.poses();
seen.poses = [ids[0] === ball, ...values];
seen.points = [...world.points()];
const hit: RayHit | undefined = world.castRay([0, 9], [0, 0]);
seen.hit = { ...hit, id: hit?.id === ball };
seen.ground = world.castRay([-5, 9], [-5, -1])?.id;
seen.cell = world.query(2, { at: [9.1, 0.1] });
const settings: Settings = world.settings;
const gravity: Vector = settings.gravity;
seen.gravity = gravity;

const snapshot: Snapshot = world.snapshot();
const before: string = world.hash();
world.applyForce(ball, [120, 0], [0, 3]);
world.step();
const found: Entity | undefined = world.find(ball);
seen.speed = found?.kind === "circle" && found.velocity[0];
const stop = world.on("collision", (event: WorldEvent) => void (seen.event = event.type));
world.step(119);
stop();
const { steps, time, hash, momentum, energy, entities: states }: Report = world.report();
seen.report = [steps, time, hash === world.hash(), momentum.length, Object.keys(energy), states.length];
seen.status = [world.stepCount, world.time, world.threads, world.warnings];
world.restore(snapshot);
seen.restored = [snapshot.step, world.hash() === before];

world.setKey("a", true);
seen.script = world.runScript('print("hello"); Keys.isDown("a")');
const scene: Scene = world.toScene();
const saved: SavedFile = saveFile(scene, "mine.jostle");
const opened: OpenedFile = openFile(saved.bytes);
seen.file = [opened.format, opened.scene.entities.length, opened.warnings, saved.warnings];
world.dispose();
try {
  world.step();
} catch (error) {
  seen.refused = error instanceof InputError;
}
console.log(JSON.stringify(seen));
`;

test("a program that uses all of the library compiles, and gets its answers", () => {
  const cwd = projectWith({ "program.ts": PROGRAM })();
  const node = (...words) => spawnSync(process.execPath, words, { cwd, encoding: "utf8" });
  const flags = "--strict --module nodenext --target esnext program.ts".split(" ");
  expect(node(join(root, "node_modules/typescript/bin/tsc"), ...flags)).toMatchObject({
    stdout: "",
    status: 0,
  });
  const { stdout, stderr } = node("program.js");
  expect(stderr).toBe("");
  const near = (number) => expect.closeTo(number, 3);
  expect(JSON.parse(stdout)).toMatchObject({
    poses: [true, 0, 3, near(0.5)],
    points: [4, 1],
    hit: { id: true, point: [near(0), near(4)], normal: [near(0), near(1)], distance: near(5) },
    ground: null,
    cell: { element: "Wall" },
    gravity: [0, -10],
    speed: near(1),
    event: "collision",
    report: [120, near(1), true, 2, expect.arrayContaining(["kinetic", "potential", "total"]), 3],
    status: [120, near(1), 2, []],
    restored: [0, true],
    printed: "hello",
    script: "true",
    file: ["jostle", 3, [], []],
    refused: true,
  });
});

test("the player and the plain script keep their names", () => {
  const code =
    'for (const name of ["player", "global"]) fs.statSync(new URL(import.meta.resolve("jostle/" + name)))';
  const words = ["--input-type=module", "-e", `import fs from "node:fs"; ${code}`];
  expect(spawnSync(process.execPath, words, { cwd: projectWith({})() }).status).toBe(0);
});
