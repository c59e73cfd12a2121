import { expect, test } from "vitest";
import {
  chooseFile,
  describeInBrowser,
  execute,
  exercises,
  onScreen,
  untilTime,
} from "../support/browser.ts";

const PATIENCE = { timeout: 60_000 };

async function run(page, label) {
  await page.keyboard.press("Control+k");
  await page.keyboard.type(label);
  await page.keyboard.press("Enter");
}

async function openEmptyScene(page) {
  await chooseFile(page, "empty.jostle", JSON.stringify({ jostle: 2, camera: { center: [0, 3], zoom: 50 } }));
  await page.waitForFunction(
    () => jostleApp.view.value.zoom === 50 && jostleApp.client.status.value.isPlaying,
  );
  await execute(page, { type: "pause" });
  await execute(page, { type: "reset" });
}

async function drag(page, from, to = from) {
  await page.mouse.move(...(await onScreen(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, to)), { steps: 3 });
  await page.mouse.up();
}

const entities = async (page) => (await execute(page, { type: "report" })).entities;
const untilKinds = (page) =>
  expect.poll(async () => (await entities(page)).map(({ kind }) => kind), PATIENCE);
const airAt = async (page, at) => {
  const { id } = (await entities(page)).find(({ kind }) => kind === "atmosphere");
  return execute(page, { type: "query", id, question: { at } });
};

describeInBrowser("air", ({ openApp }) => {
  test("the first fan brings an atmosphere, a gauge reads its wind, and each view shows it", async () => {
    exercises(
      "Fan",
      "Gauge",
      "Air pressure view",
      "Air velocity view",
      "Air temperature view",
      "Atmosphere…",
    );
    const page = await openApp();
    await openEmptyScene(page);
    await run(page, "Fan");
    await drag(page, [0, 3], [2, 3]);
    await untilKinds(page).toEqual(["atmosphere", "fan"]);
    await page.keyboard.press("Control+z");
    await untilKinds(page).toEqual([]);
    await drag(page, [0, 3], [2, 3]);
    await run(page, "Gauge");
    await drag(page, [1, 3]);
    await untilKinds(page).toEqual(["atmosphere", "fan", "gauge"]);
    await execute(page, { type: "play" });
    await untilTime(page, 0.7);
    await execute(page, { type: "pause" });
    expect((await entities(page))[2].velocity[0]).toBeGreaterThan(5);

    for (const view of ["pressure", "temperature", "velocity"]) {
      await run(page, `Air ${view} view`);
      await page.waitForFunction(
        (wanted) => jostleApp.client.frame.value.air.atmospheres[0].view === wanted,
        view,
      );
    }
    expect((await entities(page))[2].velocity[0]).toBeGreaterThan(5);
    await execute(page, { type: "reset" });
    expect((await entities(page))[2].velocity).toEqual([0, 0]);
    await run(page, "Atmosphere…");
    await page.getByText("Spacing").first().waitFor();
  });

  test("smoke that is painted before play comes back on Reset, and the status bar reads the air", async () => {
    exercises("Air brush");
    const page = await openApp();
    await openEmptyScene(page);
    await run(page, "Air brush");
    await drag(page, [0, 3], [1, 3]);
    await untilKinds(page).toEqual(["atmosphere"]);
    await expect.poll(async () => (await airAt(page, [0.9, 3])).smoke, PATIENCE).toBe(1);
    await execute(page, { type: "play" });
    await untilTime(page, 0.2);
    await drag(page, [2, 5]);
    await expect.poll(async () => (await airAt(page, [2, 5])).smoke, PATIENCE).toBeGreaterThan(0.5);
    await page.getByText(/air 100 N\/m, 20 °C/).waitFor();
    await execute(page, { type: "pause" });
    await execute(page, { type: "reset" });
    expect([(await airAt(page, [0.5, 3])).smoke, (await airAt(page, [2, 5])).smoke]).toEqual([1, 0]);
  });

  test("a new sand grid comes with an atmosphere, and Undo takes both", async () => {
    const page = await openApp();
    await openEmptyScene(page);
    await page.keyboard.press("n");
    await drag(page, [2, 3]);
    await untilKinds(page).toEqual(["sand", "atmosphere"]);
    await page.keyboard.press("Control+z");
    await untilKinds(page).toEqual([]);
  });
});
