// A user's hands on the app. Everything goes in by real pointer and key events; the protocol is only read.
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { execute } from "./browser.ts";

/** Too narrow for the inspector to open unasked. A new scene then shows x from −1.8 to 5.5 and y from 0 to 5.5 free of bars. */
export const WINDOW = { viewport: { width: 900, height: 600 } };

export const until = (read) => expect.poll(read, { timeout: 60_000, interval: 25 });

export const near = (values, digits = 1) =>
  values.map((value) => (Array.isArray(value) ? near(value, digits) : expect.closeTo(value, digits)));

export class Editor {
  constructor(readonly page) {}

  /** On an empty scene, paused. */
  static async open(openApp, options = WINDOW) {
    const editor = new Editor(await openApp(options));
    await editor.newScene();
    return editor;
  }

  /** On a paused scene without gravity that is set up beforehand, and is no part of what is tested. */
  static async openWith(openApp, entities, world = {}) {
    const editor = await Editor.open(openApp);
    await execute(editor.page, { type: "load", scene: { world: { gravity: [0, 0], ...world }, entities } });
    await editor.settle();
    return editor;
  }

  async newScene() {
    await this.press("New scene");
    await this.page.waitForFunction(() => {
      const { frame, status } = jostleApp.client;
      return frame.value.step === 0 && !status.value.isPlaying && jostleApp.view.value.center[1] === 2.25;
    });
    await this.settle();
  }

  /** Waits until the tool has had its answers from the worker, and the page has the frame that follows. */
  settle() {
    return this.page.evaluate(async () => {
      const { client, isToolBusy } = jostleApp;
      do await client.execute({ type: "groups" });
      while (isToolBusy());
      if (!client.status.value.isPlaying) await client.execute({ type: "pause" });
      await client.execute({ type: "groups" });
    });
  }

  view() {
    return this.page.evaluate(() => jostleApp.view.value);
  }

  async onScreen(points) {
    const { center, zoom, width, height } = await this.view();
    return points.map(([x, y]) => [width / 2 + (x - center[0]) * zoom, height / 2 - (y - center[1]) * zoom]);
  }

  async hover(point) {
    await this.page.mouse.move(...(await this.onScreen([point]))[0]);
  }

  /** Presses at the first point and lets go at the last. A text among the points is a key to tap on the way. */
  async drag(...steps) {
    const { mouse, keyboard } = this.page;
    const places = await this.onScreen(steps.filter(Array.isArray));
    for (const [index, step] of steps.entries()) {
      await (Array.isArray(step) ? mouse.move(...places.shift()) : keyboard.press(step));
      if (index === 0) await mouse.down();
    }
    await mouse.up();
    await this.settle();
  }

  async doubleClick(point) {
    await this.page.mouse.dblclick(...(await this.onScreen([point]))[0]);
    await this.settle();
  }

  click(point) {
    return this.drag(point);
  }

  /** Each finger is a list of points on the screen. */
  async touch(...fingers) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const step of fingers[0].keys()) {
      const touchPoints = fingers.map((path, id) => ({ id, x: path[step][0], y: path[step][1] }));
      await session.send("Input.dispatchTouchEvent", {
        type: step === 0 ? "touchStart" : "touchMove",
        touchPoints,
      });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await session.detach();
    await this.settle();
  }

  async holding(key, gesture) {
    await this.page.keyboard.down(key);
    await gesture();
    await this.page.keyboard.up(key);
  }

  async keys(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  async press(name) {
    await this.button(name).click();
    await this.settle();
  }

  /** Through the command palette. */
  async command(name) {
    await this.page.keyboard.press("Control+k");
    await this.page.keyboard.insertText(name);
    await this.keys("Enter");
  }

  async menu(title, item) {
    await this.button(title).click();
    await this.page.getByRole("menu").getByLabel(item, { exact: true }).click();
    await this.settle();
  }

  field(label) {
    return this.page.getByRole("textbox", { name: label, exact: true });
  }

  async type(label, text) {
    await this.field(label).fill(text);
    await this.field(label).press("Enter");
    await this.field(label).blur();
    await this.settle();
  }

  /** Typed arrays come as lists. */
  entities(kind) {
    return this.page.evaluate(async (wanted) => {
      const { entities } = await jostleApp.client.execute({ type: "scene" });
      const plain = (entity) =>
        Object.fromEntries(
          Object.entries(entity).map(([name, value]) => [
            name,
            ArrayBuffer.isView(value) ? [...value] : value,
          ]),
        );
      return entities.filter((entity) => !wanted || entity.kind === wanted).map(plain);
    }, kind);
  }

  async find(id) {
    return (await this.entities()).find((entity) => entity.id === id);
  }

  async last(kind) {
    return (await this.entities(kind)).at(-1);
  }

  selection() {
    return this.page.evaluate(() => jostleApp.selection.value);
  }

  /** Plays for at least this much world time, and pauses. `during` runs while it plays. */
  async run(seconds, during = (wait) => wait()) {
    const { time } = await execute(this.page, { type: "report" });
    await this.keys("F5");
    await during(() =>
      this.page.waitForFunction((end) => jostleApp.client.frame.value.time >= end, time + seconds),
    );
    await this.keys("F5");
  }

  async downloaded(gesture, encoding = "utf8") {
    const [download] = await Promise.all([this.page.waitForEvent("download"), gesture()]);
    return readFileSync(await download.path(), encoding);
  }

  async upload(gesture, contents) {
    // The browser must have been told to hand over its file chooser before the gesture opens one.
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.settle().then(gesture)]);
    await chooser.setFiles({
      name: "model.jostle",
      mimeType: "application/json",
      buffer: Buffer.from(contents),
    });
  }

  save() {
    return this.downloaded(() => this.page.keyboard.press("Control+s"));
  }

  async reload() {
    await this.page.reload();
    await this.page.getByText("This is where you left off.").waitFor();
    await this.settle();
  }
}
