// What a user would build first, by pointer and keys alone.
import { expect, test } from "vitest";
import { describeInBrowser, execute, exercises } from "../support/browser.ts";
import { Editor, near, until } from "../support/editor.ts";

const GRAVITY = 9.81;
const CORNERS_PER_TOOTH = 8;

/** A reload brings the work back. Loading rounds a pose or a velocity to the solver's 32 bits again. */
async function expectSameAfterReload(editor) {
  await editor.save();
  const before = await editor.entities();
  await editor.reload();
  const loosen = (value) =>
    Array.isArray(value)
      ? value.map(loosen)
      : value && typeof value === "object"
        ? Object.fromEntries(Object.entries(value).map(([name, each]) => [name, loosen(each)]))
        : typeof value === "number"
          ? expect.closeTo(value, 4)
          : value;
  expect(await editor.entities()).toEqual(loosen(before));
}

describeInBrowser("machines", ({ openApp }) => {
  test("a car drives by the arrow keys, which win over nudging while it runs", async () => {
    exercises("Circle", "Motor", "New scene");
    const editor = await Editor.open(openApp);
    await editor.press("Rectangle");
    await editor.drag([0, 0.7], [3, 1.3]);
    await editor.press("Circle");
    // The hubs lie below the body, as a child draws them.
    for (const x of [0.4, 2.6]) await editor.drag([x, 0.55], [x + 0.5, 0.55]);
    await editor.press("Motor");
    for (const x of [0.45, 2.55]) await editor.click([x, 0.5]);
    await editor.run(1, async (wait) => {
      await editor.page.getByRole("region", { name: "The scene's keys" }).getByText("→").waitFor();
      await editor.holding("ArrowRight", wait);
    });
    const body = await editor.last("box");
    expect(body.position[0]).toBeGreaterThan(2);
    expect(body.velocity[0]).toBeGreaterThan(1);
    expect(Math.abs(body.angle)).toBeLessThan(0.1);
    await expectSameAfterReload(editor);

    await editor.newScene();
    await editor.keys("r", "Space");
    await editor.drag([0, 0.02], [3, 1]);
    await editor.keys("c");
    await editor.drag([0.5, 0.6], [1, 0.6]);
    await editor.button("Play").waitFor();
    expect((await editor.last()).position).toEqual(near([0.5, 0.6], 3));
  });

  test("gears mesh and turn in the ratio of their teeth, and an Atwood machine obeys its formula", async () => {
    exercises("Gear", "Pulley", "Step");
    const editor = await Editor.open(openApp);
    await editor.keys("g");
    await editor.drag([-0.5, 4], [0.4, 4]);
    await editor.drag([1, 4], [1.75, 4]);
    await editor.keys("o");
    await editor.page.getByRole("checkbox", { name: "Driven by keys" }).uncheck();
    await editor.type("Speed", "-1.5");
    await editor.click([-0.45, 4]);
    expect(await editor.entities("hinge")).toHaveLength(2);
    const before = await editor.entities("polygon");
    await editor.run(1);
    const gears = await editor.entities("polygon");
    const teeth = gears.map(({ rings }) => rings[0].length / CORNERS_PER_TOOTH);
    const { time } = await execute(editor.page, { type: "report" });
    // As many teeth pass on one as on the other, apart from the backlash. Angles are the same after whole turns.
    for (const [index, sign] of [1, -1].entries()) {
      const expected = (sign * 1.5 * time * teeth[0]) / teeth[index];
      expect(Math.cos(gears[index].angle - before[index].angle - expected)).toBeGreaterThan(
        Math.cos(2 / teeth[index]),
      );
    }
    await expectSameAfterReload(editor);

    await editor.newScene();
    await editor.press("Inspector");
    for (const [x, mass] of [
      [-1.5, "3"],
      [0, "2"],
    ]) {
      await editor.keys("r");
      await editor.drag([x, 2], [x + 0.5, 2.5]);
      await editor.type("Mass", mass);
    }
    await editor.command("Pulley tool");
    await editor.drag([-1.25, 2.25], [-1.25, 4.8], [0.25, 4.8], [0.25, 2.25]);
    for (let step = 0; step < 30; step++) await editor.page.keyboard.press(".");
    await until(async () => (await execute(editor.page, { type: "report" })).steps).toBe(30);
    // a = g·(m₁ − m₂)/(m₁ + m₂)
    const speeds = (await editor.entities("box")).map(({ velocity }) => velocity[1] / (0.25 * (GRAVITY / 5)));
    for (const [index, share] of speeds.entries())
      expect(Math.abs(share - [-1, 1][index])).toBeLessThan(0.02);
  });

  test("a pendulum is built by touch on a phone, and two fingers zoom", async () => {
    exercises("Rope");
    const editor = await Editor.open(openApp, {
      viewport: { width: 390, height: 780 },
      hasTouch: true,
      isMobile: true,
    });
    const swipe = async (...points) => editor.touch(await editor.onScreen(points));
    await editor.button("Circle").tap();
    await swipe([2, 4], [2.3, 4], [2.5, 4]);
    await editor.button("Spring").tap();
    await editor.button("Rope").tap();
    await swipe([2, 4], [1, 5], [0, 6]);
    await editor.button("Play").tap();
    await until(async () => (await editor.last("circle")).position[0]).toBeLessThan(-1);
    await editor.button("Pause").tap();
    const [x, y] = (await editor.last("circle")).position;
    expect(Math.hypot(x, y - 6)).toBeCloseTo(Math.hypot(2, 2), 1);

    await editor.button("Select").tap();
    const finger = await editor.page.context().newCDPSession(editor.page);
    const [[left, top]] = await editor.onScreen([[x, y - 0.3]]);
    await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: left, y: top }] });
    await editor.page.getByRole("menuitem", { name: "Duplicate" }).waitFor();
    await finger.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    await editor.keys("Escape");

    const { zoom } = await editor.view();
    await editor.touch(
      [
        [150, 300],
        [130, 300],
        [110, 300],
      ],
      [
        [230, 300],
        [250, 300],
        [270, 300],
      ],
    );
    expect((await editor.view()).zoom / zoom).toBeCloseTo(2, 1);
    expect(await editor.entities()).toHaveLength(2);
    await expectSameAfterReload(editor);
  });

  test("a bomb of sticks goes off, and undo brings all of it back", async () => {
    exercises("Replace rods with sticks");
    const editor = await Editor.open(openApp);
    await editor.keys("e");
    await editor.press("Vertex object");
    await editor.drag([0, 1.5], [0.8, 2.3]);
    await editor.keys("Control+a");
    await editor.menu("Selection", "Replace rods with sticks");
    await editor.press("Inspector");
    await editor.type("Strength", "0,002");
    await expectSameAfterReload(editor);
    await editor.keys("Control+a");
    await editor.press("Inspector");
    const whole = await execute(editor.page, { type: "report" });
    await editor.type("Explosiveness", "30");
    await editor.run(0.9);
    const blown = await execute(editor.page, { type: "report" });
    expect(blown.entities.length).toBeGreaterThan(1);
    expect(blown.energy.total).toBeGreaterThan(2 * whole.energy.total);
    await editor.keys("Control+z");
    expect(await execute(editor.page, { type: "report" })).toEqual(whole);
  });

  test("a tank holds its water", async () => {
    const editor = await Editor.open(openApp);
    await editor.keys("l");
    await editor.page.getByRole("checkbox", { name: "Fixed in place" }).check();
    // The splash is chaotic: a micrometre decides whether the highest drop flies 1 m or 2 m. No drop reaches this rim.
    await editor.drag([0, 5.3], [0, 1], "Control", [2, 1], "Control", [2, 5.3]);
    await editor.keys("r");
    await editor.press("Water");
    await editor.drag([0.3, 1.3], [1.3, 2.3]);
    await editor.run(1);
    const { particles } = await editor.last("water");
    const [xs, ys] = [0, 1].map((axis) => particles.filter((_, index) => index % 2 === axis));
    expect(xs.length).toBeGreaterThan(80);
    expect([Math.min(...xs), Math.max(...xs), Math.min(...ys)]).toEqual(near([0.15, 1.85, 1.15]));
    await expectSameAfterReload(editor);
  });
});
