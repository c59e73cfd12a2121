import { decode } from "fast-png";
import { expect, test } from "vitest";
import { describeInBrowser, execute, exercises } from "../support/browser.ts";

/** Eight loose masses in a row, half a metre apart, that drift to the right at 1 m/s. */
const SCENE = {
  world: { groundPlane: false },
  entities: [
    {
      id: 1,
      kind: "springModel",
      positions: Array.from({ length: 8 }, (_, mass) => [100 + 50 * mass, 200]),
      velocities: Array(8).fill([10, 0]),
      mass: 200,
      color: "#ff0000",
      gravity: "off",
      wallLeft: true,
      wallRight: true,
      wallBottom: true,
    },
  ],
};

const patiently = (read) => expect.poll(read, { timeout: 30_000 });
const near = (...values) => values.map((value) => expect.closeTo(value, 1));

async function cameraOf(page) {
  const numbers = (await page.locator(".view3d-place").textContent()).match(/-?\d+\.\d+/g)?.map(Number) ?? [];
  const [position, target] = [numbers.slice(0, 3), numbers.slice(3)];
  const offset = position.map((part, axis) => part - target[axis]);
  return {
    position,
    target,
    offset,
    distance: Math.hypot(...offset),
    azimuth: Math.atan2(offset[0], offset[2]),
  };
}

const modelOf = (page) =>
  page.evaluate(async () => {
    const [model] = await jostleApp.client.execute({ type: "read", ids: [1] });
    // A pause is answered with a frame, so the page has then caught up with what was read.
    await jostleApp.client.execute({ type: "pause" });
    return model && { ...model, velocities: [...model.velocities] };
  });

/** How many pixels are mostly of one primary colour: 0 is red, 1 green and 2 blue. */
async function pixelsOf(page, primary) {
  const { data, channels } = decode(
    await page.screenshot({ clip: { x: 0, y: 70, width: 420, height: 380 } }),
  );
  let count = 0;
  for (let at = 0; at < data.length; at += channels)
    if ([1, 2].every((other) => data[at + primary] > 70 + data[at + ((primary + other) % 3)])) count++;
  return count;
}

describeInBrowser("the 3D view", ({ openApp }) => {
  async function openView(scene: object = SCENE) {
    const page = await openApp({ viewport: { width: 800, height: 540 } });
    await execute(page, { type: "load", scene });
    await execute(page, { type: "pause" });
    await execute(page, { type: "reset" });
    const hasThree = () => page.evaluate(() => "__THREE__" in globalThis);
    expect(await hasThree()).toBe(false);
    await page.keyboard.press("3");
    await patiently(async () => (await cameraOf(page)).position).toHaveLength(3);
    expect(await hasThree()).toBe(true);
    return page;
  }

  test("each camera mode and camera key does what it says", async () => {
    const page = await openView();
    const camera = (name) => patiently(async () => (await cameraOf(page))[name]);
    const start = await cameraOf(page);

    await page.keyboard.press("d");
    await camera("target").toEqual(near(1, 2, 0));
    await execute(page, { type: "step", count: 120 });
    await camera("target").toEqual(near(2, 2, 0));
    const fixed = await cameraOf(page);
    expect(fixed.position).toEqual(start.position);

    await page.keyboard.press("f");
    await execute(page, { type: "step", count: 60 });
    await camera("target").toEqual(near(2.5, 2, 0));
    await camera("offset").toEqual(near(...fixed.offset));

    await page.keyboard.press("h");
    await camera("distance").toBeCloseTo(fixed.distance / 1.15, 1);
    await page.keyboard.press("n");
    await camera("distance").toBeCloseTo(fixed.distance, 1);

    for (const [index, key] of [..."k,l.;/"].entries()) {
      const { offset, distance } = await cameraOf(page);
      offset[index >> 1] += (index % 2 === 0 ? 0.06 : -0.06) * distance;
      await page.keyboard.press(key);
      await camera("offset").toEqual(near(...offset));
    }

    await page.keyboard.press("v");
    const before = await cameraOf(page);
    await page.mouse.move(300, 200);
    await page.mouse.down();
    await page.mouse.move(410, 200);
    await page.mouse.up();
    await camera("azimuth").toBeCloseTo(before.azimuth - 0.5, 1);
    await page.keyboard.press("b");
    await camera("azimuth").toBeGreaterThan(before.azimuth - 0.2);
    await page.keyboard.press("b");
    await camera("distance").toBeCloseTo(before.distance, 1);

    await page.keyboard.press("Home");
    await camera("target").toEqual(start.target);
  });

  test("the keys select and push masses, and change the world", async () => {
    const page = await openView();
    const model = () => patiently(() => modelOf(page));
    const velocities = () => patiently(async () => (await modelOf(page)).velocities.slice(0, 4));
    for (const [key, mass] of Object.entries({ PageUp: 1, Insert: 6, PageDown: 5, Delete: 8 })) {
      await page.keyboard.press(key);
      await page.getByText(`Selected: mass ${mass} of`).waitFor();
    }
    await page.keyboard.press("PageUp");
    await page.keyboard.press("Numpad6");
    await page.keyboard.press("Numpad8");
    await velocities().toEqual([60, 50, 10, 0]);
    await page.keyboard.press("Numpad5");
    await page.keyboard.press("Numpad4");
    await page.keyboard.press("2");
    await velocities().toEqual([50, 40, 0, -10]);
    await page.getByRole("button", { name: "Push up" }).click();
    await velocities().toEqual([50, 50, 0, 0]);

    // A held drag of 100 pixels gives a tap of 1 m/s, and then 20 m/s² for as long as the world runs.
    await page.mouse.move(200, 300);
    await page.mouse.down({ button: "right" });
    await page.mouse.move(200, 200);
    await velocities().toEqual([50, 60, 0, 10]);
    await execute(page, { type: "step", count: 6 });
    await velocities().toEqual(near(50, 70, 0, 20));
    await page.mouse.up({ button: "right" });

    for (const key of "g'[]") await page.keyboard.press(key);
    await model().toMatchObject({ gravity: "own", wallBottom: false, wallLeft: false, wallRight: false });
    await page.getByLabel("Strength slider").fill("25");
    await model().toMatchObject({ gravityStrength: expect.closeTo(25) });
    await page.getByLabel("Direction slider").fill("90");
    await model().toMatchObject({ gravityStrength: expect.closeTo(25), gravityDirection: 90 });
    await page.keyboard.press("t");
    expect(await page.evaluate(() => jostleApp.client.speed.value)).toBe(4);

    exercises("Delete all");
    await page.keyboard.press("Control+Alt+Shift+X");
    await model().toBeUndefined();
    await page.keyboard.press("Control+z");
    await model().toMatchObject({ gravityDirection: 90 });

    await page.keyboard.press("Escape");
    await patiently(() =>
      page.evaluate(() => jostleApp.actions.find(({ label }) => label === "3D view").isChecked()),
    ).toBe(false);
    await model().toMatchObject({ gravityDirection: 90 });
  });

  test("poly mode and the sliders change the picture, and the flat view comes back", async () => {
    exercises("3D view");
    const page = await openView();
    const red = () => patiently(() => pixelsOf(page, 0));
    await red().toBeGreaterThan(200);
    const spheres = await pixelsOf(page, 0);
    await page.keyboard.press("p");
    await red().toBeGreaterThan(2 * spheres);
    await page.keyboard.press("p");
    await page.getByText("Rotate, translate, scale").click();
    await page.getByLabel("Scale y slider").fill("0.5");
    await red().toBeLessThan(0.7 * spheres);
    await page.getByLabel("Translate y slider").fill("10");
    await red().toBe(0);
    await page.keyboard.press("Home");
    await page.keyboard.press("d");
    await page.getByLabel("Rotate z slider").fill("180");
    await patiently(async () => (await cameraOf(page)).target).toEqual(near(5.42, 3.5, 0));
    await page.keyboard.press("3");
    await page.locator(".view3d").waitFor({ state: "detached" });
    await red().toBeGreaterThan(0);
  });

  test("shapes, vertices and sand all show, with layers at different depths", async () => {
    const page = await openView({
      entities: [
        { id: 1, kind: "box", position: [0, 1], color: "#ff0000" },
        {
          id: 2,
          kind: "vertexObject",
          vertices: [
            [1, 1],
            [1.1, 1],
            [1, 1.1],
            [1.1, 1.1],
          ],
          color: "#00ff00",
          layers: 2,
        },
        {
          id: 3,
          kind: "sand",
          origin: [1.5, 0],
          size: [40, 40],
          fill: [{ element: "Water", rect: [1.5, 0, 2.5, 1] }],
        },
      ],
    });
    for (const primary of [0, 1, 2]) await patiently(() => pixelsOf(page, primary)).toBeGreaterThan(50);
    await page.keyboard.press("PageUp");
    await patiently(async () => (await cameraOf(page)).target).toEqual(near(0, 1, 0.1));
    await page.keyboard.press("PageUp");
    await patiently(async () => (await cameraOf(page)).target).toEqual(near(1, 1.1, -0.1));
  });
});
