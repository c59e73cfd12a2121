import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText, encodeText } from "../../src/base/bytes.ts";
import { Footprint } from "../../src/runtime/footprint.ts";
import { History } from "../../src/runtime/history.ts";
import { createSimulation } from "../../src/script/simulation.ts";
import { warScene } from "../vertices/war-scene.ts";
import { everything, start } from "./support.ts";

const STEPS = 360;
const HAPPENINGS = {
  20: ["key", { key: "a", isDown: true }],
  70: ["key", { key: "a", isDown: false }],
  90: ["script", { source: "Scene.addCircle({pos := [0, 5]; radius := 0.2 + 0.1 * rand.uniform01})" }],
  120: [
    "edit",
    { edit: { type: "set", ids: [1], values: { density: 5, velocity: [-0, 0], timeToLive: Infinity } } },
  ],
  130: ["grab", { point: [0, 1] }],
  140: ["drag", { point: [0.5, 2] }],
  200: ["release"],
  240: ["key", { key: "w", isDown: true }],
  250: [
    "edit",
    { edit: { type: "add", entities: [{ kind: "water", particles: new Float32Array([0, 6, 0.1, 6]) }] } },
  ],
  260: ["key", { key: "w", isDown: false }],
};

/** Runs it with a user at work, and returns the hash after every step. */
async function perform({ send, hash }) {
  const hashes = [hash()];
  for (let step = 1; step <= STEPS; step++) {
    await send("step");
    if (HAPPENINGS[step]) await send(...HAPPENINGS[step]);
    hashes.push(hash());
  }
  return hashes;
}

test("rewinding to any step of a scene with everything in it gives the original hash, and so does going on", async () => {
  const session = await start(everything());
  const { send, hash, runtime } = session;
  const hashes = await perform(session);
  expect(runtime.world.warnings).toEqual([]);
  expect(Number(runtime.simulation.find(13).scripts._hits)).toBeGreaterThan(0);
  const plotted = await send("samples", { id: 17 });
  await fc.assert(
    fc.asyncProperty(fc.nat(STEPS), fc.nat(10), async (step, more) => {
      await send("seek", { step });
      expect(hash()).toBe(hashes[step]);
      const next = Math.min(step + more, STEPS);
      await send("step", { count: next - step });
      if (!HAPPENINGS[next]) expect(hash()).toBe(hashes[next]);
      const { numbers } = await send("samples", { id: 17 });
      if (next > 0) expect(numbers).toEqual(plotted.numbers.slice(0, (next + 1) * plotted.columns.length));
    }),
    { seed: 10, numRuns: 25 },
  );
});

test("a saved run replays exactly, and can be rewound and reset", async () => {
  const first = await start(everything());
  const hashes = await perform(first);
  const { send, hash, runtime } = await start({});
  expect(await send("open", { bytes: await first.send("saveRun") })).toMatchObject({
    format: "run",
    warnings: [],
  });
  expect(runtime.status.lastStep).toBe(STEPS);
  for (const step of [STEPS, 135]) {
    await send("seek", { step });
    expect(hash()).toBe(hashes[step]);
  }
  await send("reset");
  expect(runtime.world.find(3).position).toEqual([2, 4]);
});

test("a run from another version says so, and a damaged one is refused", async () => {
  const { send } = await start({});
  const text = decodeText(await send("saveRun"));
  const open = (changed) => send("open", { bytes: encodeText(changed) });
  expect((await open(text.replace(/"jostleRun":"[^"]*"/, '"jostleRun":"0.0.1"'))).warnings[0]).toMatch(
    /version 0\.0\.1/,
  );
  await expect(open(text.slice(0, -9))).rejects.toThrow("cut short");
  await expect(open(text.replace('"steps":0', '"steps":-1'))).rejects.toThrow("steps must be 0 or more");
});

test("a snapshot in the middle of an impact resumes as the unbroken run", async () => {
  const simulation = await createSimulation(everything());
  const impacts = [];
  simulation.listen(({ type, speed }) => {
    if (type === "collision" && speed > 1 && impacts.length < 4) impacts.push(simulation.snapshot());
  });
  simulation.step(200);
  const unbroken = simulation.hash();
  expect(impacts).toHaveLength(4);
  for (const snapshot of impacts) {
    simulation.restore(snapshot);
    simulation.step(200 - snapshot.step);
    expect(simulation.hash()).toBe(unbroken);
  }
  simulation.dispose();
});

const pegs = Array.from({ length: 30 }, (_, index) => ({
  kind: "circle",
  static: true,
  radius: 0.1,
  position: [(index % 6) * 0.8 - 2 + (Math.floor(index / 6) % 2) * 0.4, 1 + Math.floor(index / 6) * 0.7],
}));
const pegBoard = { entities: [{ kind: "circle", radius: 0.15, position: [0.35, 5] }, ...pegs] };

test("displays of 30, 60 and 144 Hz give the same pace and the same hash, at any speed", async () => {
  const hashes = new Set();
  for (const rate of [30, 60, 144]) {
    for (const speed of [0.25, 1, 8]) {
      const { runtime, send, hash } = await start(pegBoard);
      await send("play");
      for (let tick = 0; tick < (4 * rate) / speed; tick++) runtime.advance(speed / rate);
      expect(Math.abs(runtime.world.stepCount - 480)).toBeLessThanOrEqual(1);
      await send("seek", { step: 400 });
      hashes.add(hash());
    }
  }
  expect(hashes.size).toBe(1);
});

test.each([1, 2, 5])(
  "in lockstep a frame gets exactly %i steps however slow it is, and never outruns the clock",
  async (lockstep) => {
    const { runtime, send, play } = await start(pegBoard);
    await send("pace", { lockstep });
    await send("play");
    expect([0.05, 3, 0.2].map((seconds) => runtime.advance(seconds, () => true))).toEqual([
      lockstep,
      lockstep,
      lockstep,
    ]);
    const before = runtime.world.time;
    play(2, 240);
    expect(runtime.world.time - before).toBeCloseTo(2, 0.7);
  },
);

test("play waits until the next frame is asked for", async () => {
  const { runtime, send, play } = await start(pegBoard);
  await send("pace", { lockstep: 5, frames: 2 });
  await send("play");
  play(1);
  expect([runtime.world.stepCount, runtime.status.playedFrames, runtime.status.isPlaying]).toEqual([
    10,
    2,
    true,
  ]);
});

test("moving the pointer in the past keeps the future", async () => {
  const { runtime, send } = await start(pegBoard);
  await send("step", { count: 50 });
  await send("seek", { step: 10 });
  await send("point", { point: [1, 1] });
  await send("release");
  expect(runtime.status.lastStep).toBe(50);
});

test("a ten-minute run stays inside its budget, and still reaches its start and middle", async () => {
  const budget = 8e6;
  const wheel = [
    { id: 1, kind: "box", position: [0, 1.2], size: [2, 0.2] },
    { id: 2, kind: "hinge", a: 1, at: [0, 1.2], motor: true },
    { id: 3, kind: "circle", position: [0.2, 3] },
    { id: 4, kind: "plot", subjects: [1], y: "angle", seconds: 60 },
  ];
  const simulation = await createSimulation({ entities: wheel });
  const history = new History(simulation, budget);
  const hashes = new Map();
  let most = 0;
  for (let step = 1; step <= 72_000; step++) {
    history.step();
    if (step % 10 === 0) {
      const isDown = step % 20 === 0;
      simulation.world.setKey("a", isDown);
      history.record({ type: "key", key: "a", isDown });
    }
    if ([7, 36_001, 71_900].includes(step)) hashes.set(step, simulation.hash());
    most = Math.max(most, history.bytes);
  }
  expect(most).toBeGreaterThan(0.9 * budget);
  expect(most).toBeLessThanOrEqual(budget);
  for (const [step, hash] of hashes) {
    history.goTo(history.momentAt(step));
    expect(simulation.hash()).toBe(hash);
  }
  simulation.dispose();
});

test("what lies in maps is weighed once, and cycles there are let go of", () => {
  const record = { numbers: new Float64Array(1e5), trail: Array(1e5).fill(0.5) };
  record.parts = [{ record }];
  const [first, second] = [1, 2].map((id) => ({ records: new Map([[id, record]]) }));
  const footprint = new Footprint();
  for (const snapshot of [first, second]) footprint.add(snapshot);
  expect(footprint.bytes).toBeGreaterThan(1.6e6);
  expect(footprint.bytes).toBeLessThan(2.4e6);
  for (const snapshot of [first, second]) footprint.remove(snapshot);
  expect(footprint.bytes).toBe(0);
});

test("impacts are heard only when asked for, louder when harder, and hearing changes nothing", async () => {
  const balls = [0.3, 4].map((height, index) => ({
    kind: "circle",
    radius: 0.1,
    restitution: 0,
    position: [index, height],
  }));
  const [deaf, hearing] = [await start({ entities: balls }), await start({ entities: balls })];
  await hearing.send("hear", { isOn: true });
  const heard = [];
  for (const { send, runtime } of [deaf, hearing]) {
    await send("play");
    for (let tick = 0; tick < 90; tick++) if (runtime.advance(1 / 60)) heard.push(...runtime.status.noises);
  }
  expect(heard.map(({ type }) => type)).toEqual(["impact", "impact"]);
  expect(heard[1].loudness).toBeGreaterThan(3 * heard[0].loudness);
  expect(hearing.hash()).toBe(deaf.hash());
});

test("a battle is heard as explosions and snaps, and only its loudest few in each frame", async () => {
  const { send, runtime } = await start(warScene());
  await send("hear", { isOn: true });
  await send("play");
  const types = new Set();
  for (let tick = 0; tick < 16; tick++) {
    runtime.advance(1 / 60);
    expect(runtime.status.noises.length).toBeLessThanOrEqual(4);
    for (const { type } of runtime.status.noises) types.add(type);
  }
  expect([...types]).toEqual(expect.arrayContaining(["explosion", "snap"]));
});
