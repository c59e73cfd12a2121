import { expect } from "vitest";
import { openFile, saveFile } from "../../src/formats/index.ts";
import { saveScene } from "../../src/scene/scene.ts";

export const openText = (source) => openFile(Buffer.from(source));

function differences(a, b, path) {
  if (typeof a === "number" && typeof b === "number")
    return Math.abs(a - b) <= 1e-9 * (1 + Math.abs(a)) ? [] : [`${path}: ${a}, ${b}`];
  if (typeof a !== "object" || typeof b !== "object" || !a || !b)
    return a === b ? [] : [`${path}: ${a}, ${b}`];
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].flatMap((key) =>
    differences(a[key], b[key], `${path}.${key}`),
  );
}

/** Exports and imports again, and expects the same scene to within rounding. */
export function expectRoundTrip(scene, ending) {
  const { bytes, warnings } = saveFile(scene, ending);
  const comparable = (each) => {
    const file = saveScene(each);
    // These two are saved as a strength and an angle, so rounding can move them off their defaults.
    const world = {
      ...file.world,
      gravity: each.world.gravity,
      wind: each.world.wind,
      imported: { ...each.world.imported, "FileInfo.version": "" },
    };
    return { ...file, world };
  };
  expect(differences(comparable(scene), comparable(openFile(bytes).scene), "scene").slice(0, 5)).toEqual([]);
  expect(warnings).toEqual([]);
}
