import { expect, test } from "vitest";
import { gallery } from "#generated/gallery";
import { describeInBrowser, untilTime } from "../support/browser.ts";

describeInBrowser("the gallery", ({ openApp }) => {
  test("opens from the first screen, shows every scene, and fetches only the chosen one", async () => {
    const page = await openApp();
    const fetched = [];
    page.on("request", (request) => request.url().endsWith(".jostle") && fetched.push(request.url()));
    await page.getByRole("button", { name: `All ${gallery.length} scenes` }).click();
    const dialog = page.getByRole("dialog", { name: "Gallery" });
    expect(await dialog.locator("img[src]").count()).toBe(gallery.length);
    await page.waitForFunction(() => document.querySelector("dialog img").naturalWidth > 0);

    await dialog.getByRole("button", { name: "Newton's cradle" }).click();
    await page.getByRole("heading", { level: 1, name: "Newton's cradle" }).waitFor();
    await untilTime(page, 0.2);
    expect(fetched).toEqual([expect.stringContaining("newtons-cradle")]);
    expect(await page.getByRole("region", { name: "Scenes to try" }).count()).toBe(0);

    await page.getByRole("button", { name: "Gallery", exact: true }).click();
    await page.getByRole("button", { name: "Prism and lens" }).click();
    await page.getByRole("heading", { level: 1, name: "Prism and lens" }).waitFor();
  });
});
