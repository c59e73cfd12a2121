import { test } from "vitest";
import { summaryOfFile, useAtRandom } from "../support/work-model.ts";
import { start } from "../time/support.ts";

// tests/browser/work.test.ts runs the same model against the app and its store.
test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])("random use with seed %i loses nothing", async (seed) => {
  const { send } = await start({});
  const earlier = [];
  const leave = async (type, fields) => {
    earlier.push(await send("saveWork"));
    await send(type, fields);
  };
  const app = {
    send,
    reset: () => send("reset"),
    undo: () => send("undo"),
    redo: () => send("redo"),
    newScene: () => leave("load", { scene: {} }),
    open: (bytes) => leave("open", { bytes }),
    async reopen() {
      const { present, start } = await send("saveWork");
      await send("open", { bytes: present, start });
    },
    storedStarts: async () =>
      [...earlier, await send("saveWork")].map(({ present, start }) => summaryOfFile(start ?? present)),
  };
  await useAtRandom(app, seed, 150);
});
