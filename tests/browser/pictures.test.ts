import { expect, test } from "vitest";
import { boundsOf } from "../../src/base/bounds.ts";
import { describeInBrowser, dropFile, execute, onScreen } from "../support/browser.ts";
import { Editor, until } from "../support/editor.ts";
import { logo, photo, png } from "../support/pictures.ts";
import { pointsIn } from "../vertices/support.ts";

/** Which of red, green and blue are strong at a point of the world. */
async function hueAt(page, point) {
  const color = await page.evaluate(
    ([x, y]) => [...document.querySelector("canvas.stage").getContext("2d").getImageData(x, y, 1, 1).data],
    await onScreen(page, point),
  );
  const most = Math.max(...color.slice(0, 3));
  return [..."rgb"].filter((_, channel) => color[channel] > 0.75 * most).join("");
}

const LANDSCAPE = [
  [0.25, 0.25, "b"],
  [0.75, 0.25, "r"],
  [0.5, 0.8, "g"],
];
const LOGO = [
  [0.5, 0.1, "b"],
  [0.5, 0.33, "rg"],
  [0.5, 0.52, "r"],
];

describeInBrowser("pictures", ({ openApp }) => {
  test.each([
    ["a 256 × 256 logo", () => logo(256), 3, LOGO],
    ["a 640 × 480 JPEG", () => photo(640, 480), 1, LANDSCAPE],
    ["a 12-megapixel photo", () => photo(4000, 3000), 1, LANDSCAPE],
  ])("%s, dropped on the ground, lands whole and in view", async (name, make, count, marks) => {
    const editor = await Editor.open(openApp);
    const { page } = editor;
    const view = await page.evaluate(() => jostleApp.view.value);
    await dropFile(page, "picture", make(), await onScreen(page, [0, -0.5]));
    if (name.includes("megapixel")) await page.getByRole("progressbar").waitFor();
    await expect.poll(() => editor.entities(), { timeout: 60_000 }).toHaveLength(count);
    await execute(page, { type: "step", count: 60 });
    const entities = await editor.entities();
    const [left, bottom, right, top] = boundsOf(entities.flatMap(({ vertices }) => pointsIn(vertices)));
    const [[x0, y0], [x1, y1]] = [await onScreen(page, [left, top]), await onScreen(page, [right, bottom])];
    expect(await page.evaluate(() => jostleApp.view.value)).toEqual(view);
    expect(Math.min(x0, y0, view.width - x1, view.height - y1, bottom)).toBeGreaterThan(0);
    expect(y1 - y0).toBeGreaterThan(0.35 * view.height);
    expect(entities).toHaveLength(count);
    for (const [x, y, hue] of marks)
      await until(() => hueAt(page, [left + x * (right - left), top - y * (top - bottom)])).toBe(hue);
  });

  test("the dialog makes a rigid shape by Phyz's rule, and the view widens for one that is too large", async () => {
    const editor = await Editor.open(openApp);
    await editor.menu("File", "Insert a picture as vertices…");
    await editor.page.getByLabel("Make it").selectOption("rigid");
    await editor.page.getByLabel("Phyz scale").check();
    await editor.type("Line width", "4");
    await editor.upload(() => editor.button("Choose a picture…").click(), photo(400, 300));
    // Four vertices for every ten pixels, 0.125 m apart.
    await until(async () => (await editor.last("box"))?.size).toEqual([20, 15]);
    await until(async () => (await onScreen(editor.page, [0, 15.2]))[1]).toBeGreaterThan(0);
  });

  test("a PNG that is dropped on a sand grid can become its drawing", async () => {
    const editor = await Editor.open(openApp);
    await execute(editor.page, {
      type: "edit",
      edit: { type: "add", entities: [{ kind: "sand", origin: [-4, 0] }] },
    });
    await until(() => editor.page.evaluate(() => jostleApp.client.frame.value.sand.layout.grids.length)).toBe(
      1,
    );
    const heap = png(40, 30, (x, y) => (y > 20 && x > 5 && x < 30 ? [230, 200, 120] : [0, 0, 0]));
    await dropFile(editor.page, "heap.png", heap, await onScreen(editor.page, [0, 2]));
    await editor.button("Load as its drawing").click();
    await until(async () => (await editor.entities()).map(({ kind, size }) => [kind, size])).toEqual([
      ["sand", [40, 30]],
    ]);
  });
});
