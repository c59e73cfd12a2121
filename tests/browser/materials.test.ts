import { expect, test } from "vitest";
import { describeInBrowser, exercises } from "../support/browser.ts";
import { Editor, until } from "../support/editor.ts";
import { lattice } from "../support/scenes.ts";

describeInBrowser("materials", ({ openApp }) => {
  test("the palette finds each preset, and the next drag draws with it", async () => {
    exercises("Jelly", "Rubber", "Cloth", "Clay", "Balloon", "Bomb");
    const editor = await Editor.open(openApp);
    const presets = {
      Jelly: ({ softness }) => softness > 0.8,
      Rubber: ({ softness }) => softness > 0.5 && softness < 0.8,
      Cloth: ({ rods, vertices }) => rods.length < 2 * vertices.length,
      Clay: ({ yieldForce }) => yieldForce < 100,
      Balloon: ({ pressure }) => pressure > 0,
      Bomb: ({ explosiveness }) => explosiveness > 0,
    };
    for (const [place, [name, isIt]] of Object.entries(presets).entries()) {
      const [x, y] = [-1.5 + 1.7 * (place % 3), 0.5 + 2.5 * Math.floor(place / 3)];
      await editor.command(name.toLowerCase());
      await editor.drag([x, y], [x + 1.3, y + 1.3]);
      await until(() => editor.entities("vertexObject")).toHaveLength(place + 1);
      const made = await editor.last("vertexObject");
      expect([made.skin, isIt(made)], name).toEqual([true, true]);
    }
    expect(await editor.entities("anchor")).toHaveLength(2);
  });

  test.each([2, 8])("new charges and rockets move blocks of %i vertices a side", async (side) => {
    const blocks = [-0.75, 0.75].map((x, place) => lattice(side, side, [x, 2], { id: 1 + place }));
    const editor = await Editor.openWith(openApp, blocks, { gravity: [0, 0] });
    await editor.command("Charge");
    for (const x of [-0.75, 0.75]) await editor.click([x, 2]);
    await editor.command("Thruster tool");
    await editor.click([0.75, 2]);
    await until(() => editor.entities("rocket")).toHaveLength(1);
    const [[first, second], [{ force }]] = [await editor.entities("charge"), await editor.entities("rocket")];
    const weight = 9.81 * 0.02 * side * side;
    expect((0.1 * first.charge * second.charge) / 1.5 ** 2 / weight).toBeCloseTo(1, 0.5);
    expect(force / weight).toBeCloseTo(1.5, 0.5);
  });
});
