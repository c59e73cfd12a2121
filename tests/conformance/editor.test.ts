import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { encodeText } from "../../src/base/bytes.ts";
import { rigidMarks } from "../../src/runtime/editing/picking.ts";
import { Runtime } from "../../src/runtime/runtime.ts";
import { isShape } from "../../src/scene/kinds/shapes.ts";
import { massOf } from "../../src/scene/shape-geometry.ts";
import { corpusNames, corpusPath, describeCorpus } from "../support/corpus.ts";

/** Every fourth scene keeps the suite short. */
const STRIDE = 4;

describeCorpus("editing real scenes", () => {
  test("a whole scene can be mirrored and scaled, cut, copied and undone", async () => {
    const runtime = await Runtime.create();
    const run = (type, fields = {}) => runtime.execute({ type, ...fields });
    const shapes = () =>
      runtime.world.toScene().entities.filter((each) => isShape(each) && each.kind !== "plane");
    const area = () => shapes().reduce((sum, shape) => sum + massOf({ ...shape, density: 1 }), 0);
    const anchors = () => rigidMarks(runtime.world.frame().rigid).flatMap(({ path }) => path);
    for (const name of corpusNames("phun", /\.phz$/).filter((_, index) => index % STRIDE === 0)) {
      await run("open", { bytes: readFileSync(corpusPath("phun", name)) });
      const [hash, areaBefore, anchorsBefore] = [runtime.world.hash(), area(), anchors()];
      const all = await run("thingsWithin");
      await run("transform", { ...all, scale: [-2, 2] });
      const strays = anchors().filter(([x, y], index) => {
        const [oldX, oldY] = anchorsBefore[index];
        return Math.hypot(x + 2 * oldX, y - 2 * oldY) > 1e-4 * (1 + Math.hypot(x, y));
      });
      expect(strays, name).toEqual([]);
      if (areaBefore > 0) {
        const [x, y] = shapes()[0].position;
        await run("cut", {
          path: [
            [x - 1000, y - 10],
            [x + 1000, y + 10],
          ],
        });
        expect(area() / areaBefore, name).toBeCloseTo(4, 1);
        const count = shapes().length;
        await run("insert", {
          bytes: encodeText(await run("copy", await run("thingsWithin"))),
          at: [0, 500],
        });
        expect(shapes(), name).toHaveLength(2 * count);
      }
      while (runtime.status.canUndo) await run("undo");
      expect(runtime.world.hash(), name).toBe(hash);
    }
    runtime.dispose();
  });
});
