import { expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { createWorld } from "../../src/world/world.ts";
import { describeInBrowser, execute, untilTime } from "../support/browser.ts";
import { lattice } from "../support/scenes.ts";

const STEPS = 2;

/** Loose and rod-joined charges of every sign; and shapes of both laws, some fixed, some on a layer of their own. */
function sceneWith(hardwareAcceleration) {
  const random = new Random(3);
  const nudge = () => random.between(-0.1, 0.1);
  const clouds = [-2, 0, 1].map((charge, cloud) => ({
    kind: "vertexObject",
    charge,
    // Collisions would magnify the smallest difference.
    layers: 0,
    vertices: Array.from({ length: 100 }, (_, index) => [
      (index % 10) + cloud / 3 + nudge() / 2,
      5 + index / 10 + nudge(),
    ]),
  }));
  const shapes = Array.from({ length: 90 }, (_, index) => ({
    kind: "circle",
    position: [20 + (index % 10) + nudge(), 5 + Math.floor(index / 10) + nudge()],
    radius: random.between(0.1, 0.3),
    attraction: index % 3 === 0 ? 0 : random.between(-1, 4),
    attractionPower: 1 + (index % 2),
    static: index % 11 === 0,
    layers: index % 7 === 0 ? 2 : 1,
  }));
  const floor = { kind: "plane", position: [0, 0], attraction: 3 };
  const entities = [...clouds, lattice(5, 5, [-2, 8], { charge: 1 }), ...shapes, floor];
  return { world: { gravity: [0, 0], groundPlane: false, hardwareAcceleration }, entities };
}

/** Everything starts at rest, so velocities measure the forces. */
const velocitiesIn = ({ entities }, kind) =>
  entities
    .filter((entity) => entity.kind === kind)
    .flatMap(({ velocity, velocities = velocity.map(() => 0) }) =>
      Array.from(velocities, (own, index) => own + velocity[index & 1]),
    );

async function expectLikeCpu(page, steps) {
  const world = await createWorld(sceneWith(false));
  world.step(steps);
  const scene = await execute(page, { type: "scene" });
  for (const kind of ["vertexObject", "circle"]) {
    const [expected, actual] = [world.toScene(), scene].map((each) => velocitiesIn(each, kind));
    const error = Math.hypot(...expected.map((value, index) => value - actual[index]));
    expect(error / Math.hypot(...expected), kind).toBeLessThan(0.01);
  }
  return world.hash();
}

async function load(page, hardwareAcceleration) {
  await execute(page, { type: "pause" });
  await execute(page, { type: "load", scene: sceneWith(hardwareAcceleration) });
}

/** Counts the sums that reach the GPU, and keeps its device at hand. */
const watchGpu = (page) =>
  page.workers()[0].evaluate(() => {
    globalThis.sums = 0;
    const { createCommandEncoder } = GPUDevice.prototype;
    GPUDevice.prototype.createCommandEncoder = function () {
      [globalThis.device, globalThis.sums] = [this, globalThis.sums + 1];
      return createCommandEncoder.call(this);
    };
  });

const sumsOn = (page) => page.workers()[0].evaluate(() => globalThis.sums);

describeInBrowser("hardware acceleration", ({ openApp }) => {
  test("is off until asked for, then gives the CPU's forces within 1%, and carries on when the GPU is lost", async () => {
    const page = await openApp();
    await watchGpu(page);
    await load(page, undefined);
    await execute(page, { type: "step" });
    expect(await sumsOn(page)).toBe(0);

    await load(page, true);
    await execute(page, { type: "step", count: STEPS });
    expect(await sumsOn(page)).toBe(2 * STEPS);
    const hashOnCpu = await expectLikeCpu(page, STEPS);
    expect((await execute(page, { type: "report" })).hash).not.toBe(hashOnCpu);
    expect((await execute(page, { type: "status" })).acceleration).toBe("on");

    await page.workers()[0].evaluate(() => globalThis.device.destroy());
    await execute(page, { type: "step", count: STEPS });
    await expectLikeCpu(page, 2 * STEPS);
    await page.getByText("The GPU was lost").waitFor();

    for (const hardwareAcceleration of [false, true]) {
      await execute(page, { type: "edit", edit: { type: "settings", values: { hardwareAcceleration } } });
      await execute(page, { type: "step" });
    }
    const sums = await sumsOn(page);
    await execute(page, { type: "play" });
    await untilTime(page, 0.2);
    expect(await sumsOn(page)).toBeGreaterThan(sums);
    expect((await execute(page, { type: "status" })).acceleration).toBe("on");
  });

  test("with no adapter, the world runs on the CPU and says so", async () => {
    const page = await openApp();
    await page.workers()[0].evaluate(() => {
      navigator.gpu.requestAdapter = async () => null;
    });
    await load(page, true);
    await execute(page, { type: "step", count: STEPS });
    expect((await execute(page, { type: "report" })).hash).toBe(await expectLikeCpu(page, STEPS));
    await page.getByText("offers no GPU").waitFor();
  });
});

test("a world that is stepped directly warns that it has no GPU", async () => {
  for (const isOn of [false, true]) {
    const world = await createWorld(sceneWith(isOn));
    world.step();
    expect(world.warnings.some((warning) => warning.includes("runs on the CPU"))).toBe(isOn);
  }
});
