import { expect, test } from "vitest";
import {
  chooseFile,
  describeInBrowser,
  dropFile,
  execute,
  exercises,
  onScreen,
  untilTime,
} from "../support/browser.ts";
import { ovalPicture } from "../support/pictures.ts";

const SMALL = { viewport: { width: 900, height: 600 } };
const report = (page) => execute(page, { type: "report" });
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const untilPlaying = (page, isPlaying) =>
  page.waitForFunction((wanted) => jostleApp.client.status.value.isPlaying === wanted, isPlaying);

async function openScene(page, title, camera, entities) {
  await chooseFile(page, "scene.jostle", JSON.stringify({ jostle: 1, world: { title }, camera, entities }));
  await page.waitForFunction(
    ([name, zoom]) =>
      jostleApp.client.frame.value.scene.layout.settings.title === name && jostleApp.view.value.zoom === zoom,
    [title, camera.zoom],
  );
}

describeInBrowser("the app", ({ openApp }) => {
  test("plays, pauses, steps and resets, and a bad file changes nothing", async () => {
    exercises("Play or pause", "Reset");
    const page = await openApp(SMALL);
    await untilTime(page, 0.2);
    await press(page, "Pause");
    await untilPlaying(page, false);
    const paused = await report(page);
    await chooseFile(page, "cut.phn", "Scene.addBox { size = [1,");
    expect(await page.getByRole("alert").first().textContent()).toMatch(/cut\.phn.*cut short/);
    expect((await report(page)).hash).toBe(paused.hash);
    await press(page, "Step");
    await expect.poll(async () => (await report(page)).steps, { timeout: 60_000 }).toBe(paused.steps + 1);
    await press(page, "Reset");
    await expect.poll(async () => (await report(page)).steps, { timeout: 60_000 }).toBe(0);
  });

  test("drags a moving thing, pans and zooms", async () => {
    exercises("Drag");
    const page = await openApp(SMALL);
    await openScene(page, "Ball", { center: [0, 2], zoom: 50 }, [
      { id: 1, kind: "circle", position: [0, 1], radius: 1 },
    ]);
    await page.mouse.move(...(await onScreen(page, [0, 1])));
    await page.mouse.down();
    await page.mouse.move(...(await onScreen(page, [-1, 4])), { steps: 4 });
    const ball = async () => (await report(page)).entities[0].position;
    await expect.poll(ball, { timeout: 60_000 }).toEqual([expect.closeTo(-1, 1), expect.closeTo(4, 1)]);
    await page.mouse.up();

    const view = () => page.evaluate(() => jostleApp.view.value);
    const [x, y] = await onScreen(page, [1.5, 4]);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 50, y, { steps: 2 });
    await expect.poll(async () => (await view()).center[0], { timeout: 60_000 }).toBeCloseTo(1, 1);
    await page.mouse.up();
    await page.mouse.wheel(0, -400);
    await expect.poll(async () => (await view()).zoom, { timeout: 60_000 }).toBeGreaterThan(60);
  });

  test("a picture of 5,000 vertices, dropped on a see-saw, tips it and keeps its shape", async () => {
    const page = await openApp(SMALL);
    await openScene(page, "See-saw", { center: [0, 6], zoom: 12 }, [
      { id: 1, kind: "box", position: [0, 2], size: [30, 0.4], friction: 2 },
      { id: 2, kind: "hinge", a: 1, at: [0, 2] },
    ]);
    await dropFile(page, "oval.png", ovalPicture(), await onScreen(page, [7, 7]));
    await page.waitForFunction(() => jostleApp.client.frame.value.vertices.positions.length > 0);
    await untilTime(page, (await report(page)).time + 3);
    await press(page, "Pause");
    const { angle, count, strain } = await page.evaluate(async () => {
      const [plank, , { vertices, rods, rodLengths }] = (await jostleApp.client.execute({ type: "scene" }))
        .entities;
      const span = (a, b) =>
        Math.hypot(vertices[2 * a] - vertices[2 * b], vertices[2 * a + 1] - vertices[2 * b + 1]);
      const strains = rodLengths
        .map((length, rod) => Math.abs(span(rods[2 * rod], rods[2 * rod + 1]) / length - 1))
        .sort();
      return {
        angle: plank.angle,
        count: vertices.length / 2,
        strain: strains[Math.floor(0.99 * strains.length)],
      };
    });
    expect(count).toBeGreaterThan(4900);
    // The plank's end meets the ground at asin(1.8/15).
    expect(angle).toBeCloseTo(-0.12, 1);
    expect(strain).toBeLessThan(0.05);
  });
});
