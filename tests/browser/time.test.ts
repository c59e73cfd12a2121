import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { decode } from "fast-png";
import { unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { MEGABYTE, mostTextIn } from "../../src/base/limits.ts";
import { filesIn } from "../../src/cli/server.ts";
import { describeInBrowser, execute, exercises, onScreen, untilTime } from "../support/browser.ts";
import { root } from "../support/cli.ts";
import { hasFfmpeg, probe } from "../time/support.ts";

const ball = { id: 1, kind: "circle", position: [0, 3], color: "#ff0000", cake: false };
const SMALL = { viewport: { width: 800, height: 560 } };

async function load(page, scene) {
  await execute(page, { type: "pause" });
  await execute(page, { type: "load", scene });
  await page.evaluate(() => {
    jostleApp.view.value = { ...jostleApp.view.value, center: [0, 3], zoom: 50 };
  });
}

async function command(page, label) {
  await page.keyboard.press("Control+k");
  await page.keyboard.type(label);
  await page.keyboard.press("Enter");
}

async function downloadOf(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return download.path();
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const stepOf = (page) => page.evaluate(() => jostleApp.client.frame.value.step);
const untilStep = (page, step) =>
  page.waitForFunction((each) => jostleApp.client.frame.value.step === each, step);
const untilCount = (page, count) =>
  page.waitForFunction((each) => jostleApp.client.frame.value.instruments.layout.length === each, count);

async function fill(page, name, value) {
  await page.getByRole("textbox", { name, exact: true }).fill(String(value));
  await page.keyboard.press("Enter");
}

async function drag(page, from, to) {
  await page.mouse.move(...(await onScreen(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, to)), { steps: 3 });
  await page.mouse.up();
}

/** A plain static host, with the app in a folder and none of Jostle's own headers. */
async function host() {
  const files = filesIn(join(root, "dist/app"));
  const types = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
  };
  const server = createServer(({ url }, response) => {
    const name = url.replace(/^\/school\/physics\//, "/").replace(/^\/$/, "/index.html");
    if (!url.startsWith("/school/physics/") || !files.has(name)) response.writeHead(404).end();
    else
      response
        .writeHead(200, {
          "Content-Type": types[extname(name)] ?? "application/json",
          "Cache-Control": "no-store",
        })
        .end(files.get(name));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}/school/physics/`, stop };
}

describeInBrowser("time and results", ({ openApp, newPage }) => {
  test("the timeline rewinds and steps, and keyframes are set from the inspector", async () => {
    exercises("Step back");
    const page = await openApp(SMALL);
    await load(page, { entities: [ball] });
    await execute(page, { type: "step", count: 40 });
    const { hash } = await execute(page, { type: "report" });
    await execute(page, { type: "step", count: 200 });
    await untilStep(page, 240);
    await page.getByRole("slider", { name: "Timeline" }).fill("41");
    await untilStep(page, 41);
    await page.keyboard.press(",");
    await untilStep(page, 40);
    expect((await execute(page, { type: "report" })).hash).toBe(hash);

    await page.getByRole("slider", { name: "Timeline" }).fill("0");
    await untilStep(page, 0);
    await page.mouse.click(...(await onScreen(page, [0, 3])));
    await button(page, "Inspector").click();
    await page.getByText("Keyframes", { exact: true }).click();
    await button(page, "Add a keyframe").click();
    await button(page, "Remove the keyframe at 0").waitFor();
    await execute(page, { type: "edit", edit: { type: "move", ids: [1], offset: [-2, 0] } });
    await button(page, "Add a keyframe").click();
    await button(page, "Remove the keyframe at 60").waitFor();
    await execute(page, { type: "step", count: 60 });
    expect((await execute(page, { type: "read", ids: [1] }))[0].position).toEqual([
      expect.closeTo(-1, 2),
      expect.closeTo(3, 2),
    ]);
  });

  test("the tools make a plot, a ruler and a slider, and the plot is saved as CSV and PNG", async () => {
    exercises("Plot", "Ruler", "Property slider");
    const page = await openApp({ viewport: { width: 1280, height: 720 } });
    await load(page, { entities: [ball] });
    await command(page, "Plot tool");
    await page.mouse.click(...(await onScreen(page, [0, 3])));
    await page.getByRole("combobox", { name: "Plot", exact: true }).selectOption("velocity");
    await execute(page, { type: "step", count: 12 });
    const rows = readFileSync(await downloadOf(page, () => button(page, "Save as CSV").click()), "utf8")
      .trim()
      .split("\n");
    expect(rows[0]).toBe("time (s),circle 1 velocity x (m/s),circle 1 velocity y (m/s)");
    expect(rows[13].split(",").map(Number)).toEqual([0.1, 0, expect.closeTo(-0.981, 3)]);
    expect(
      decode(readFileSync(await downloadOf(page, () => button(page, "Save as PNG").click()))).width,
    ).toBe(1600);

    await command(page, "Ruler tool");
    await drag(page, [-3, -1], [0, -1]);
    await untilCount(page, 2);
    await command(page, "Property slider tool");
    await page.mouse.click(...(await onScreen(page, [-2, 1])));
    await untilCount(page, 3);
    await command(page, "Drag tool");
    await drag(page, [-2, 1], [-5, 1]);
    await page.waitForFunction(() => jostleApp.client.frame.value.scene.layout.settings.gravity[1] === -20);
  });

  test.skipIf(!hasFfmpeg && process.env.CI !== "true").each([".mp4", ".webm"])(
    "a %s recording has exactly its frames and rate",
    async (ending) => {
      const page = await openApp(SMALL);
      await load(page, { world: { frameRate: 25, substeps: 4, lastFrame: 12 }, entities: [ball] });
      await button(page, "Record…").click();
      await page.getByRole("combobox", { name: "Format" }).selectOption(ending);
      const path = await downloadOf(page, () => button(page, "Start recording").click());
      expect(probe(path)).toEqual({ frames: 12, rate: "25/1", size: [800, 560] });
      expect(await stepOf(page)).toBe(60);
    },
  );

  test("a slow machine drops no frame, the pace comes back, and a cancelled recording saves nothing", async () => {
    exercises("Start or stop recording");
    const page = await openApp(SMALL);
    await load(page, { world: { gravity: [0, 0] }, entities: [{ ...ball, velocity: [12, 0] }] });
    await page.evaluate(() => {
      const { toBlob } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.toBlob = function (...given) {
        setTimeout(() => toBlob.apply(this, given), 150);
      };
    });
    await button(page, "Record…").click();
    await page.getByRole("combobox", { name: "Format" }).selectOption(".png");
    await fill(page, "Frames", 5);
    const files = unzipSync(
      readFileSync(await downloadOf(page, () => button(page, "Start recording").click())),
    );
    expect(Object.keys(files)).toEqual([1, 2, 3, 4, 5].map((frame) => `frame_00000${frame}.png`));
    const leftEdges = Object.values(files).map((file) => {
      const { data, channels } = decode(file);
      return Array.from({ length: 800 }, (_, x) => data[channels * (280 * 800 + x) + 1]).findIndex(
        (green) => green < 100,
      );
    });
    expect(leftEdges.map((x) => x - leftEdges[0])).toEqual([0, 10, 20, 30, 40]);

    let downloads = 0;
    page.on("download", () => downloads++);
    await button(page, "Record…").click();
    await fill(page, "Frames", "");
    await page.keyboard.press("Escape");
    await page.keyboard.press("F11");
    await page.getByText(/Recording: [2-9]/).waitFor();
    await button(page, "Cancel").click();
    await button(page, "Play").click();
    await untilTime(page, 1);
    expect(downloads).toBe(0);
  });

  test("sound is made only when it is on, by no more than twelve voices", async () => {
    exercises("Sound");
    const page = await openApp(SMALL);
    const hail = Array.from({ length: 60 }, (_, index) => ({
      kind: "circle",
      radius: 2,
      position: [5 * index, 2.2 + index / 30],
    }));
    await page.evaluate(() => {
      const voices = { now: 0, most: 0 };
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (time) {
        voices.most = Math.max(voices.most, ++voices.now);
        this.addEventListener("ended", () => voices.now--);
        start.call(this, time);
      };
      globalThis.voices = voices;
    });
    const mostVoices = async () => {
      await load(page, { entities: hail });
      await execute(page, { type: "play" });
      await untilTime(page, 0.8);
      return page.evaluate(() => voices.most);
    };
    expect(await mostVoices()).toBe(0);
    await command(page, "Sound");
    const most = await mostVoices();
    expect(most).toBeGreaterThan(3);
    expect(most).toBeLessThanOrEqual(12);
  });

  test("a link opens the same scene in a fresh profile on another host, which then works with no server", async () => {
    exercises("Share as a link…");
    const [page, { url, stop }] = [await openApp(SMALL), await host()];
    await load(page, JSON.parse(readFileSync(join(root, "examples/slope-lesson.jostle"), "utf8")));
    const sceneIn = async (each) => ({ ...(await execute(each, { type: "scene" })), camera: null });
    const scene = await sceneIn(page);
    await execute(page, { type: "step", count: 30 });
    await command(page, "Share as a link");
    await page.getByText("others cannot open this link").waitFor();
    await fill(page, "Public address", "https://example.org/jostle/");
    await page.getByText("others cannot open this link").waitFor({ state: "detached" });
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    expect(link).toMatch(/^https:\/\/example\.org\/jostle\/#scene=/);

    const other = await newPage("about:blank", SMALL);
    const requests = [];
    other.context().on("request", (request) => requests.push(request.url()));
    const expectScene = async () => {
      await other.waitForFunction(() => globalThis.jostleApp?.client.status.value?.isPlaying);
      await execute(other, { type: "reset" });
      expect(await sceneIn(other)).toEqual(scene);
    };
    await other.goto(url + new URL(link).hash);
    await expectScene();
    await other.waitForFunction(() => navigator.serviceWorker.controller);
    const devtools = await other.context().newCDPSession(other);
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito")).toEqual(
      [],
    );
    stop();
    await other.goto("about:blank");
    await other.goto(url + new URL(link).hash);
    await expectScene();
    expect(
      readFileSync(await downloadOf(other, () => command(other, "Pack as a web page")), "utf8"),
    ).toContain("Forces on a slope");
    expect(requests.filter((each) => !each.startsWith(url) && !/^(blob|data):/.test(each))).toEqual([]);
  });

  test("a scene too large for a link is offered as a file, and a bad link is refused", async () => {
    const page = await openApp(SMALL);
    const text = Array.from({ length: 12_000 }, (_, index) => Math.sin(index)).join("");
    await load(page, { world: { description: text } });
    await command(page, "Share as a link");
    await page.getByText("too large for a link").waitFor();
    expect(
      readFileSync(await downloadOf(page, () => button(page, "Save the file").click()), "utf8"),
    ).toContain(text);
    await page.keyboard.press("Escape");
    const packed = gzipSync(Buffer.alloc(1e8));
    await page.evaluate((hash) => location.assign(hash), `#scene=${packed.toString("base64url")}`);
    await page.getByText(`larger than the limit of ${mostTextIn(packed.length) / MEGABYTE} MB`).waitFor();
    expect((await execute(page, { type: "scene" })).world.description).toBe(text);
  });
});
