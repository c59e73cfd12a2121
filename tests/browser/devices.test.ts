import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { impactIn } from "../film/support.ts";
import { chooseFile, describeInBrowser, execute, exercises } from "../support/browser.ts";
import { jostle, scratchFolder } from "../support/cli.ts";
import { Editor, near, until } from "../support/editor.ts";
import { hasFfmpeg } from "../time/support.ts";

describeInBrowser("parts that need no script", ({ newPage, openApp }) => {
  test("a ball rolls through a drawn sensor", async () => {
    exercises("Sensor");
    const editor = await Editor.openWith(openApp, [
      { id: 1, kind: "circle", position: [0, 2], radius: 0.2, velocity: [4, 0] },
    ]);
    await editor.command("Sensor");
    await editor.drag([1, 1], [2, 3]);
    expect(await editor.last()).toMatchObject({ sensor: true, position: near([1.5, 2]), size: near([1, 2]) });
    await editor.run(0.7);
    expect((await editor.find(1)).velocity).toEqual(near([4, 0]));
  });

  test("a race of eight named marbles is built with no script, and filmed with its sound", async () => {
    exercises("Leaderboard", "Counter", "Timer");
    const marbles = [..."ABCDEFGH"].map((name, lane) => ({
      kind: "circle",
      name,
      radius: 0.1,
      position: [lane / 4, 3],
      velocity: [0, -3 - lane / 2],
      restitution: 0,
      color: name === "H" ? "#ff0000" : "#0000ff",
      cake: false,
    }));
    const editor = await Editor.openWith(openApp, marbles);
    await editor.command("Leaderboard");
    await editor.drag([-0.6, 2], [2.2, 1.6]);
    for (const tool of ["Counter", "Timer"]) {
      await editor.command(tool);
      await editor.click([-0.4, 1.8]);
    }
    await editor.command("Record…");
    const dialog = editor.page.getByRole("dialog", { name: "Record" });
    for (const [name, value] of Object.entries({ "Frames a second": "20", Seconds: "0.6" })) {
      await dialog.getByRole("textbox", { name, exact: true }).fill(value);
      await editor.keys("Enter");
    }
    const [film] = await Promise.all([editor.page.waitForEvent("download"), editor.press("Start recording")]);
    expect(await editor.entities("box")).toHaveLength(1);
    expect((await editor.last("leaderboard")).results.map(({ name }) => name).join("")).toBe("HGFEDCBA");
    expect((await editor.last("counter")).count).toBe(8);
    expect((await editor.last("timer")).seconds).toBeCloseTo(0.9 / 6.5, 2);

    if (!hasFfmpeg && process.env.CI !== "true") return;
    // The red winner is the first to strike the ground.
    const { width, height } = editor.page.viewportSize();
    const { seen, heard } = impactIn(await film.path(), [width, height], 20);
    expect(Math.abs(seen - 2.9 / 6.5)).toBeLessThan(1 / 20);
    expect(Math.abs(heard - seen)).toBeLessThan(1 / 20);
  });

  test("an emitter copies the selection into a teleporter, and a driver sways gravity", async () => {
    exercises("Emitter", "Teleporter", "Driver");
    const editor = await Editor.openWith(openApp, [
      { kind: "box", name: "crate", size: [0.2, 0.2], position: [0, 4] },
    ]);
    await editor.keys("Control+a");
    await editor.command("Emitter");
    await editor.drag([0, 1], [1, 1]);
    await editor.command("Teleporter");
    await editor.drag([1, 1], [1, 3]);
    await editor.command("Driver");
    await editor.click([0, 2.5]);
    await editor.run(0.6);
    expect(await editor.last("driver")).toMatchObject({ subject: null, property: "gravity.x" });
    const [original, copy] = (await editor.entities("box")).filter(({ name }) => name === "crate");
    expect(copy.position[1]).toBeCloseTo(3, 1);
    expect(original.position[0]).toBeGreaterThan(0.01);
  });

  test("a lesson opens paused, and its slider on the screen sets the start", async () => {
    const editor = await Editor.open(openApp);
    const slider = {
      kind: "control",
      subject: 1,
      property: "velocity.x",
      highest: 10,
      setsStart: true,
      screen: "bottom",
    };
    const scene = {
      jostle: 2,
      world: { opensPaused: true },
      entities: [{ id: 1, kind: "circle", position: [0, 3] }, slider],
    };
    await chooseFile(editor.page, "lesson.jostle", JSON.stringify(scene));
    await until(async () => (await editor.entities()).length).toBe(2);
    await editor.settle();
    expect(await execute(editor.page, { type: "status" })).toMatchObject({ isPlaying: false, step: 0 });
    await editor.run(0.2);
    await editor.command("Drag");
    const bar = await editor.page.locator(".time-bar").boundingBox();
    await editor.page.mouse.click(bar.x + bar.width / 2, bar.y - 30);
    await editor.settle();
    expect(await editor.find(1)).toMatchObject({
      position: [0, 3],
      velocity: [expect.toSatisfy((speed) => speed > 0), 0],
    });
  });

  test("a packed page on a phone waits for Play, and has buttons for the scene's keys", async () => {
    const entities = [{ id: 1, kind: "emitter", name: "drop", key: "d", position: [0, 3] }];
    const path = scratchFolder({
      "a.jostle": JSON.stringify({ jostle: 2, world: { opensPaused: true }, entities }),
    });
    expect(jostle("pack", path("a.jostle"), "-o", path("a.html")).status).toBe(0);
    const page = await newPage(pathToFileURL(path("a.html")).href, {
      viewport: { width: 390, height: 700 },
      hasTouch: true,
    });
    const report = () => page.locator("jostle-player").evaluate((player) => player.report());
    const key = page.getByRole("button", { name: "D: drop" });
    await key.waitFor();
    expect((await report()).steps).toBe(0);
    await page.getByRole("button", { name: "Play" }).tap();
    await key.tap();
    await until(async () => (await report()).entities[0].emitted).toBeGreaterThan(0);
    const { steps, entities: before } = await report();
    await until(async () => (await report()).steps).toBeGreaterThan(steps + 150);
    expect((await report()).entities.length).toBeLessThanOrEqual(before.length + 1);
  });
});
