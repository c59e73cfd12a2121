import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.ts";
import { Editor } from "../support/editor.ts";

describeInBrowser("shattering", ({ openApp }) => {
  test("a pane that is made of Glass shatters, and Reset brings it back", async () => {
    const editor = await Editor.openWith(openApp, [
      { id: 1, kind: "box", size: [0.15, 2.5], position: [0, 1.25] },
      { id: 2, kind: "circle", radius: 0.2, density: 40, position: [-3, 1.5], velocity: [40, 0] },
    ]);
    await editor.keys("v");
    await editor.click([0, 2]);
    await editor.press("Inspector");
    await editor.page.getByRole("combobox", { name: "Material" }).selectOption("Glass");
    await editor.run(0.3);
    expect((await editor.last()).kind).toBe("polygon");
    await editor.press("Reset");
    expect(JSON.parse(await editor.save()).entities).toMatchObject([{ id: 1, toughness: 20 }, { id: 2 }]);
  });
});
