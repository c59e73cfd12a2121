import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openFile } from "../../src/formats/index.ts";
import { FORMAT_VERSION, migrate } from "../../src/scene/migrations.ts";

const versions = Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1);

// Every version's sample passes through all later migrations, so none goes untested.
test.each(versions)("the sample of format version %i opens whole", (version) => {
  const bytes = readFileSync(new URL(`versions/${version}.jostle`, import.meta.url));
  const { scene, warnings } = openFile(bytes);
  expect(warnings).toEqual([]);
  expect(scene.entities.map(({ id }) => id)).toEqual(JSON.parse(bytes).entities.map(({ id }) => id));
  expect(scene.entities[3]).toMatchObject({
    kind: "hinge",
    anchorA: [0.75, 0],
    anchorB: [1.75, 3],
    motorTorque: Infinity,
  });
});

test("migrations run in order from the file's version", () => {
  const steps = ["first", "second"].map((name) => (file) => ({ ...file, trail: [...file.trail, name] }));
  expect(migrate({ jostle: 1, trail: [] }, steps)).toEqual({ jostle: 3, trail: ["first", "second"] });
  expect(migrate({ jostle: 2, trail: [] }, steps)).toEqual({ jostle: 3, trail: ["second"] });
});

test("a newer version is refused by name", () => {
  expect(() => migrate({ jostle: FORMAT_VERSION + 1 })).toThrow(`format version ${FORMAT_VERSION + 1}`);
});
