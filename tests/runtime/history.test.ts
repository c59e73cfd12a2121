import { expect, onTestFinished, test } from "vitest";
import { Runtime } from "../../src/runtime/runtime.ts";
import { mixedScene } from "../support/scenes.ts";

async function start(options = {}) {
  const runtime = await Runtime.create(mixedScene(), options);
  onTestFinished(() => runtime.dispose());
  return {
    runtime,
    send: (type, rest = {}) => runtime.execute({ type, ...rest }),
    hash: async () => (await runtime.execute({ type: "report" })).hash,
  };
}

const addBall = {
  edit: { type: "add", entities: [{ kind: "circle", position: [-2, 5], velocity: [0, -9] }] },
};

test("undo returns the whole world to before the edit, and redo to after it", async () => {
  const { send, hash } = await start();
  await send("step", { count: 150 });
  const before = await hash();
  await send("edit", addBall);
  const after = await hash();
  await send("step", { count: 100 });
  await send("undo");
  expect(await hash()).toBe(before);
  await send("redo");
  expect(await hash()).toBe(after);
});

test("what was undone stays undone when time runs on", async () => {
  const { send } = await start();
  const [id] = await send("edit", addBall);
  await send("undo");
  await send("step", { count: 5 });
  expect(await send("read", { ids: [id] })).toEqual([]);
});

test.each([undefined, 3e6])(
  "seeking replays edits and drags exactly, with a budget of %s bytes",
  async (historyBytes) => {
    const { send, hash } = await start({ historyBytes });
    const hashes = new Map();
    const inputs = {
      50: ["grab", { point: [0, 1] }],
      100: ["drag", { point: [1, 3] }],
      200: ["release"],
      350: ["edit", addBall],
    };
    for (let step = 50; step <= 900; step += 50) {
      await send("step", { count: 50 });
      if (inputs[step]) await send(...inputs[step]);
      hashes.set(step, await hash());
    }
    for (const step of [400, 100, 900, 350, 150]) {
      await send("seek", { step });
      expect(await hash()).toBe(hashes.get(step));
    }
  },
);

test("editing in the past drops the future", async () => {
  const { runtime, send } = await start();
  await send("step", { count: 300 });
  await send("seek", { step: 100 });
  await send("edit", addBall);
  expect(runtime.status.lastStep).toBe(100);
});

test("rewind turns off, and says so, when one snapshot is over the budget", async () => {
  const { runtime, send } = await start({ historyBytes: 1000 });
  expect((await send("load", { scene: mixedScene() })).warnings.join()).toContain("rewind are off");
  await send("step", { count: 5 });
  await expect(send("seek", { step: 1 })).rejects.toThrow("rewind is off");
  expect(runtime.status.canRewind).toBe(false);
});

test("reset returns to the authored start and keeps property changes", async () => {
  const { send } = await start();
  await send("edit", { edit: { type: "set", ids: [3], values: { position: [2, 5] } } });
  await send("step", { count: 50 });
  await send("edit", { edit: { type: "set", ids: [3], values: { friction: 0.9 } } });
  await send("reset");
  expect((await send("read", { ids: [3] }))[0]).toMatchObject({ position: [2, 5], friction: 0.9 });
  expect((await send("report")).steps).toBe(0);
});

test("a file that is refused leaves the world as it was", async () => {
  const { send, hash } = await start();
  await send("step", { count: 10 });
  const before = await hash();
  await expect(
    send("open", { bytes: new TextEncoder().encode("Scene.addBox { size = [1,") }),
  ).rejects.toThrow("cut short");
  expect(await hash()).toBe(before);
});

test.each([30, 60, 144])("a display of %i Hz runs the world at the same pace", async (rate) => {
  const { runtime, send } = await start();
  await send("play");
  for (let frame = 0; frame < rate; frame++) runtime.advance(1 / rate);
  expect((await send("report")).steps).toBe(120);
});
