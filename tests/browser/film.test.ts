import { describe, expect, test } from "vitest";
import { DROP, impactIn, picturesOf, soundOf, strengthAt, tone } from "../film/support.ts";
import { describeInBrowser, execute } from "../support/browser.ts";
import { hasFfmpeg, probe } from "../time/support.ts";

const SIZE = [800, 560];

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function command(page, label) {
  await page.keyboard.press("Control+k");
  await page.keyboard.type(label);
  await page.keyboard.press("Enter");
}

async function openDialog(page, fields) {
  await command(page, "Record…");
  for (const [name, value] of Object.entries(fields)) {
    await page.getByRole("textbox", { name, exact: true }).fill(String(value));
    await page.keyboard.press("Enter");
  }
}

async function record(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Start recording").click(),
  ]);
  return download.path();
}

const stepOf = (page) => page.evaluate(() => jostleApp.client.frame.value.step);

describeInBrowser("films", ({ openApp }) => {
  async function openDrop() {
    const page = await openApp({ viewport: { width: SIZE[0], height: SIZE[1] } });
    await execute(page, { type: "pause" });
    await execute(page, { type: "load", scene: DROP });
    await page.evaluate(() => {
      jostleApp.view.value = { ...jostleApp.view.value, center: [0, 2], zoom: 50 };
    });
    return page;
  }

  describe.skipIf(!hasFfmpeg && process.env.CI !== "true")("recorded", () => {
    test.each([".mp4", ".webm"])(
      "a %s at 50 frames a second has true speed, and its impact is heard when seen",
      async (ending) => {
        const page = await openDrop();
        await openDialog(page, { "Frames a second": 50, Seconds: 0.6 });
        await page.getByRole("combobox", { name: "Format" }).selectOption(ending);
        const path = await record(page);
        expect([probe(path).frames, await stepOf(page)]).toEqual([30, 72]);
        const { seen, heard } = impactIn(path, SIZE, 50);
        expect(Math.abs(seen - 0.41)).toBeLessThan(1 / 50);
        expect(Math.abs(heard - seen)).toBeLessThan(1 / 50);
      },
    );

    test("a film with more frames than steps has true speed in any lockstep, and takes music", async () => {
      const page = await openDrop();
      await command(page, "Lockstep: 5");
      await page.waitForFunction(() =>
        jostleApp.actions.some((each) => each.section === "lockstep" && each.isChecked()),
      );
      await openDialog(page, { "Frames a second": 200, Seconds: 0.1 });
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        button(page, "Add music…").click(),
      ]);
      await chooser.setFiles({ name: "a.wav", mimeType: "audio/wav", buffer: tone(440) });
      await button(page, "Remove a.wav").waitFor();
      const path = await record(page);
      expect([probe(path).frames, await stepOf(page)]).toEqual([20, 12]);
      expect(strengthAt(soundOf(path), 440)).toBeGreaterThan(0.03);
    });

    test("the 3D view is what is filmed while it is open", async () => {
      const page = await openDrop();
      await command(page, "3D view");
      await page.getByText(/^At \(.*\d/).waitFor();
      await openDialog(page, { Frames: 2 });
      const [picture] = picturesOf(await record(page), SIZE);
      // The flat view shows the ball with a radius of 25 pixels, and the 3D view comes much nearer.
      const reds = picture.filter((red, at) => at % 4 === 0 && red > 2 * picture[at + 1] + 40);
      expect(reds.length).toBeGreaterThan(3 * Math.PI * 25 ** 2);
    });
  });
});
