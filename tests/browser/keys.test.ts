// Who gets a key, and when.
import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.ts";
import { Editor, near } from "../support/editor.ts";

const BOX = { id: 1, kind: "box", position: [0, 2], size: [1, 1] };

/** A browser or a system keeps these, or a laptop hides them behind Fn. */
const RESERVED = /^(F\d+|Ctrl\+(Shift\+)?([EKLNQTW]|Tab|Left|Right|Up|Down)|Alt\+(Tab|F4))$/;

const isPlaying = ({ page }) => page.evaluate(() => jostleApp.client.status.value.isPlaying);

describeInBrowser("the keyboard", ({ openApp }) => {
  test("every reserved shortcut has another, and the palette finds a tool by what it does", async () => {
    const editor = await Editor.open(openApp);
    const lists = await editor.page.evaluate(() =>
      [...jostleApp.actions, ...jostleApp.tools]
        .filter(({ shortcut }) => shortcut)
        .map(({ shortcut, otherShortcuts = [] }) => [shortcut, ...otherShortcuts]),
    );
    expect(lists.filter((list) => list.every((shortcut) => RESERVED.test(shortcut)))).toEqual([]);
    await editor.command("weighs nothing");
    expect(await editor.button("Rope").getAttribute("aria-pressed")).toBe("true");
  });

  test("a held arrow nudges on, and a held Space plays once", async () => {
    const editor = await Editor.openWith(openApp, [BOX]);
    const hold = async (key, times) => {
      for (let count = 0; count < times; count++) {
        await editor.page.keyboard.down(key);
        await editor.settle();
      }
      await editor.page.keyboard.up(key);
    };
    await editor.keys("Control+a");
    await hold("ArrowRight", 4);
    expect((await editor.find(1)).position).toEqual(near([0.05, 2], 4));
    await hold("Space", 2);
    expect(await isPlaying(editor)).toBe(true);
  });

  test("Enter or Esc gives the keys back from a field, but Enter keeps the place of someone who came by Tab", async () => {
    const editor = await Editor.openWith(openApp, [BOX]);
    await editor.keys("Control+a", "i");
    await editor.field("Position x").click();
    await editor.keys("3", "Enter");
    expect((await editor.find(1)).position).toEqual([3, 2]);
    await editor.keys("Control+z");
    expect((await editor.find(1)).position).toEqual([0, 2]);

    await editor.field("Position x").click();
    await editor.keys("Tab", "4", "Enter", "Space");
    expect([(await editor.find(1)).position, await isPlaying(editor)]).toEqual([[0, 4], false]);
    await editor.keys("Escape", "Space");
    expect([await editor.selection(), await isPlaying(editor)]).toEqual([[1], true]);
  });

  test("Undo and Delete wait for the end of a drag, so that Esc takes back the drag and no more", async () => {
    const editor = await Editor.open(openApp);
    await editor.keys("r");
    await editor.drag([0, 1], [1, 2]);
    await editor.keys("F1");
    const before = await editor.entities();
    await editor.drag([0.5, 1.5], [1.5, 1.5], "Control+z", "Delete", [2.5, 1.5], "Escape");
    expect(await editor.entities()).toEqual(before);
  });
});
